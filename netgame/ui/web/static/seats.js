// A player's name plate, the same at every kind of table.

import { el, icon } from "./dom.js";

export function plate(state, seat, note = "") {
  const { name, bot, browser, due, away, winner } = state.seats[seat];
  const { side, partner } = state.layout?.seats?.[seat] ?? {};
  const isYou = state.people?.length === 1 && state.people[0] === seat;
  const facts = [
    isYou && "you",
    bot && `${bot} bot`,
    browser && !isYou && "in a browser",
    away && "away",
  ];
  const kind = winner ? "crown" : bot ? "bot" : browser ? "phone" : "person";
  return el(
    "div.plate",
    {
      "data-fool": note === "THE FOOL",
      "data-bot": Boolean(bot),
      "data-due": due,
      "data-away": away,
      "data-winner": winner,
      "data-side": side?.toString(),
    },
    el("span.badge", {}, icon(kind)),
    el("bdi.name", {}, name),
    el("span.facts", {}, facts.filter(Boolean).join(", ")),
    partner && el("span.note.partner", {}, "partner"),
    note && el("span.note", {}, note.toLowerCase()),
    (due || winner) && el("span.unseen", {}, due ? "to move" : "winner"),
  );
}
