// A player's name plate, the same at every kind of table.

import { el, icon } from "./dom.js";
import { listed, message } from "./language.js";
import { sentence } from "./words.js";

/** A terminal stresses a word with capitals, where a plate has colour. */
const quiet = (words) => words.replace(/\p{Lu}{3,}/gu, (word) => word.toLowerCase());

/** This is how the program names a seat that is to be explained. */
export const seatTopic = (seat) => `seat ${seat + 1}`;

export function plate(state, seat) {
  const { name, bot, browser, due, away, winner, loser } = state.seats[seat];
  const { side, partner, part, note } = state.layout?.seats?.[seat] ?? {};
  const isYou = state.people?.length === 1 && state.people[0] === seat;
  const facts = [
    isYou && message("you"),
    bot && message("{level} bot", { level: bot }),
    browser && !isYou && !away && message("in a browser"),
    away && message("away"),
  ];
  const kind = winner ? "crown" : bot ? "bot" : browser ? "phone" : "person";
  return el(
    "div.plate",
    {
      "data-place": `plate ${seat}`,
      "data-topic": Boolean(state.layout) && seatTopic(seat),
      "data-loser": loser,
      "data-bot": Boolean(bot),
      "data-due": due,
      "data-away": away,
      "data-winner": winner,
      "data-side": side?.toString(),
    },
    el("span.badge", {}, icon(kind)),
    el("bdi.name", {}, name),
    el("span.facts", {}, listed(facts)),
    partner && el("span.note.partner", {}, message("partner")),
    part && el("span.note.part", {}, quiet(part)),
    note && el("span.note", {}, sentence(quiet(note), state.seats)),
    (due || winner) && el("span.unseen", {}, due ? message("to move") : message("winner")),
  );
}
