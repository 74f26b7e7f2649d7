// A trick, with each card in front of whoever played it, and a second look at the last one.

import { cardElement } from "./card-art.js";
import { open } from "./dialogs.js";
import { el, icon } from "./dom.js";
import { listed, message } from "./language.js";
import { cardName } from "./words.js";

export const NO_TRICK = { cards: [], winner: null };

export const isFinished = (trick) => Boolean(trick) && trick.winner !== null;
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** `edges` has the seats at each edge of the table. Each seat keeps a place, played to or not. */
export function trickArea(trick, edges, seats) {
  const placeOf = (seat) => {
    const at = trick.cards.findIndex(([player]) => player === seat);
    return at < 0 ? el("span.slot", {}, el("span.card.gap")) : laid(trick, at, seats, true);
  };
  return el(
    "div.trick",
    {
      role: "group",
      "aria-label": message("The trick"),
      "data-finished": isFinished(trick),
      "data-topic": "trick",
    },
    Object.entries(edges).map(([edge, sitting]) => el(`div.${edge}`, {}, sitting.map(placeOf))),
    el("span.middle", { "data-place": "centre trick" }),
  );
}

/** `current` gives the state when the button is pressed, which may be several drawings later. */
export function lastTrickButton(current) {
  return el(
    "button",
    {
      id: "last-trick",
      "data-key": "last trick",
      "data-keys": "t T",
      "aria-haspopup": "dialog",
      onclick: () => openLastTrick(current()),
    },
    message("Last trick"),
  );
}

export function openLastTrick({ layout: { last_trick: trick }, seats }) {
  const item = ([seat], at) =>
    el("li", {}, laid(trick, at, seats), el("bdi", { "aria-hidden": "true" }, seats[seat].name));
  const name = el("bdi", {}, seats[trick.winner].name);
  open(message("Last trick"), [
    el("ol.last-trick", {}, trick.cards.map(item)),
    el("p", {}, message("Taken by {name}.", { name })),
  ]);
}

function laid({ cards, winner }, at, seats, isOnTable) {
  const [seat, card] = cards[at];
  const label = listed([
    message("{name}: {card}", { name: seats[seat].name, card: cardName(card) }),
    at === 0 && message("led"),
    seat === winner && message("takes the trick"),
  ]);
  const face = cardElement(card);
  // The marks are part of the card, so that they fly with it.
  if (at === 0) face.append(el("span.led", {}, message("led")));
  if (seat === winner) face.append(el("span.crown", {}, icon("crown")));
  return el(
    "span.slot.laid",
    {
      role: "img",
      "aria-label": label,
      "data-seat": String(seat),
      "data-won": seat === winner,
      "data-topic": isOnTable && card,
    },
    face,
  );
}
