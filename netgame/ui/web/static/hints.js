// The hints: a list of chances in a card game, or a tree that unfolds where nothing is hidden.

import { byId, el, say, update } from "./dom.js";
import { openTab } from "./side.js";
import { capitalised, counted, sentence } from "./words.js";

export function drawHints({ hints }, send) {
  const pane = byId("hints-pane");
  if (pane.hidden === Boolean(hints)) openTab(hints ? "hints" : "history");
  pane.hidden = byId("tabs").lastElementChild.hidden = !hints;
  if (!hints) return update(byId("hints"));
  const { rows, told, unfolds, excuse } = hints;
  say(
    byId("hints-title"),
    "Hints",
    told.length > 0 && ` (${told.join(", ")} ${told.length > 1 ? "are" : "is"} told)`,
  );
  update(byId("look"), unfolds && depthControl(send));
  update(
    byId("hints"),
    !rows.length && el("p.small", {}, excuse),
    rows.map((row) => (unfolds ? branch(row, send) : scored(row, hints.chances))),
    rows.length > 0 && (unfolds ? depth(hints) : el("p.small", {}, hints.note)),
  );
}

function branch({ path, who, score, exact, best, reason, makeup, open }, send) {
  return el(
    "button.hint",
    {
      "data-key": path.join(" "),
      "data-best": best,
      "--indent": Math.min(path.length - 1, 5),
      "aria-expanded": String(open),
      title: makeup,
      onclick: () => send({ type: "fold", path }),
    },
    el("span.what", {}, who && el("bdi", {}, `${who}:`), ` Cup ${path.at(-1)}`),
    el("span.why", {}, reason),
    el("span.score", {}, `${exact ? "= " : ""}${score > 0 ? "+" : ""}${score}`),
  );
}

function scored({ path, score, best, reason }, isChance) {
  const figure = isChance ? `${Math.round(100 * score)}%` : `${score > 0 ? "+" : ""}${score}`;
  const move = isChance ? sentence(capitalised(path[0])) : `Cup ${path[0]}`;
  return el(
    "p.hint",
    { "data-best": best, "--chance": isChance && figure },
    el("span", {}, el("span.what", {}, move), el("span.why", {}, sentence(reason))),
    el("span.score", {}, figure),
  );
}

function depthControl(send) {
  const look = (label, name, further) =>
    el(
      "button",
      { "data-key": name, title: name, onclick: () => send({ type: "look", further }) },
      el("span", { "aria-hidden": "true" }, label),
      el("span.unseen", {}, name),
    );
  return [look("−", "Look less far", -1), look("+", "Look further", 1)];
}

const depth = ({ depth, busy }) =>
  el(
    "p.small",
    {},
    busy ? "Thinking ..." : `The lead, ${counted(depth, "move")} ahead. = is proved.`,
  );
