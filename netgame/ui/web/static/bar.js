// The header, and the bar under the table that says how things stand and what can be done.

import { byId, el, say, update } from "./dom.js";
import { capitalised, sentence } from "./words.js";

/** `trouble` is the page's own, and comes before whatever the program last said. */
export function drawHeader(state, trouble) {
  const link = trouble ? { mood: "trouble", text: trouble.brief } : state.link;
  say(byId("link"), link.text);
  byId("link").dataset.mood = link.mood;
  if (!state.title) return;
  say(byId("title"), state.title);
  say(byId("variant"), state.variant);
  say(byId("standing"), capitalised(state.standing));
  for (const name of ["undo", "redo", "hint"]) {
    byId(name).disabled =
      Boolean(trouble) || !(state.can?.[name] || (name === "hint" && state.hints));
    byId(name).hidden = Boolean(state.replay);
  }
  byId("hint").setAttribute("aria-pressed", String(Boolean(state.hints)));
  const isDue = !trouble && state.status.mood === "act";
  document.title = `${isDue ? "Your move - " : ""}${state.title} - netgame`;
}

export function drawBar(state, trouble) {
  let { mood, text } = state.status ?? {};
  if (trouble && mood === "over") text = `${text} ${trouble.text}`;
  else if (trouble) [mood, text] = ["trouble", trouble.text];
  byId("bar").dataset.mood = mood;
  const [, call, rest] = text.match(/^(YOUR MOVE)?(.*)$/s);
  say(byId("status"), call && el("strong", {}, "Your move"), sentence(rest, state.seats));
  say(byId("tally"), sentence(state.layout?.tally?.join("\n") ?? "", state.seats));
  const button = ([label, line], n) =>
    el(
      n ? "button.pick" : "button.pick.primary",
      { "data-line": line, "data-key": line, "data-about": ["yes", "no"].includes(line) && text },
      label,
    );
  update(
    byId("replies"),
    !trouble && [state.replay && stepper(state.replay), state.replies.map(button)],
  );
}

export function showRefusal(reason, seats) {
  say(byId("refusal"), sentence(reason, seats));
}

function stepper({ at, count }) {
  const step = (label, isPossible) =>
    el(
      "button",
      { "data-line": label.toLowerCase(), "data-key": label, "aria-disabled": String(!isPossible) },
      label,
    );
  return [
    step("Start", at > 1),
    step("Back", at > 1),
    el("span.nudge", {}, `${at} of ${count}`),
    step("Next", at < count),
    step("End", at < count),
  ];
}
