// What is written on a card table: its facts, such as trumps, and the score at the end of a deal.

import { el, svg, use } from "./dom.js";
import { message } from "./language.js";
import { isRed, sentence } from "./words.js";

export function factList(facts, seats) {
  const item = ({ text, stressed, suit, topic }) =>
    el(
      "li",
      { "data-stressed": stressed, "data-topic": topic },
      suit && symbol(suit),
      sentence(text, seats),
    );
  return facts.length > 0 && el("ul", { id: "facts" }, facts.map(item));
}

function symbol(suit) {
  return el(
    isRed(suit) ? "span.chip.red" : "span.chip",
    { "data-suit": suit, "aria-hidden": "true" },
    svg("svg", { viewBox: "0 0 100 100" }, use(suit)),
  );
}

/** A line that starts with spaces goes with the one before. */
export function tallyLines(tally, seats) {
  const line = (text) =>
    el(text.startsWith(" ") ? "p.detail" : "p", {}, sentence(text.trim(), seats));
  return el(
    "div",
    { id: "tally", role: "group", "aria-label": message("The score") },
    tally.map(line),
  );
}
