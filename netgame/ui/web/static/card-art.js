// Drawing one card, 100 units wide and 140 high.

import { el, svg, use } from "./dom.js";
import { isRed, rankOf, suitOf } from "./words.js";

const [LEFT, MIDDLE, RIGHT] = [36, 50, 64];
const pairs = (...rows) =>
  rows.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
const singles = (...rows) => rows.map((y) => [MIDDLE, y]);
const PIPS = {
  2: singles(36, 104),
  3: singles(34, 70, 106),
  4: pairs(38, 102),
  5: [...pairs(38, 102), ...singles(70)],
  6: pairs(36, 70, 104),
  7: [...pairs(34, 72, 106), ...singles(53)],
  8: [...pairs(34, 70, 106), ...singles(52, 88)],
  9: [...pairs(31, 56, 84, 109), ...singles(70)],
  10: [...pairs(31, 58, 82, 109), ...singles(44.5, 95.5)],
};
const UPSIDE_DOWN = "rotate(180 50 70)";

/** With no card, a back. */
export function cardElement(card) {
  if (!card) return el("span.card.back");
  const art = svg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" }, face(card));
  return el(isRed(card) ? "span.card.red" : "span.card", { "data-card": card }, art);
}

function face(card) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const corner = () => (rank === "X" ? jokerIndex() : index(rank, suit));
  const farCorner = svg("g", { transform: UPSIDE_DOWN }, corner());
  return [corner(), svg("g", { class: "middle" }, farCorner, middle(rank, suit))];
}

function middle(rank, suit) {
  if (rank === "X") return [use("joker", box(50, 70, 70))];
  if (rank === "A") return [use(suit, box(50, 70, 52))];
  if (rank in PIPS) {
    const size = rank < 4 ? 26 : rank < 7 ? 21 : 17;
    return PIPS[rank].map(([x, y]) =>
      use(suit, { ...box(x, y, size), transform: y > 70 && `rotate(180 ${x} ${y})` }),
    );
  }
  const half = (transform) => use(rank, { x: 26, y: 14, width: 48, height: 56, transform });
  const frame = { x: 26, y: 14, width: 48, height: 112, rx: 3 };
  return [svg("rect", { ...frame, class: "portrait" }), half(null), half(UPSIDE_DOWN)];
}

function index(rank, suit) {
  const squeeze = rank === "10" ? { textLength: 25, lengthAdjust: "spacingAndGlyphs" } : {};
  const letter = svg("text", { x: 14.5, y: 27, ...squeeze }, rank);
  return svg("g", { class: "index" }, letter, use(suit, box(14, 42, 20)));
}

function jokerIndex() {
  const letters = [..."JOKER"].map((letter, n) => svg("text", { x: 11, y: 18 + 14 * n }, letter));
  return svg("g", { class: "joker" }, letters);
}

const box = (x, y, size) => ({ x: x - size / 2, y: y - size / 2, width: size, height: size });
