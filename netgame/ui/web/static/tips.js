// Asking what a thing on the table means, and showing the program's answer beside it.
// A thing that makes no move answers any tap. While Explain is on, so does every move.

import { byId, say } from "./dom.js";
import { message } from "./language.js";
import { sentence } from "./words.js";

const THING = "[data-topic], [data-move], main [data-line], nav [data-line], #hint";
const GAP_PX = 8;

let send = null;
let seats = [];
/** What is being explained: its topic, and where it lay. */
let asked = null;

const isAsking = () => byId("explain").getAttribute("aria-pressed") === "true";
const topicOf = ({ dataset, id }) => dataset.topic ?? dataset.move ?? dataset.line ?? id;

export function explain(thing) {
  // A hand may have two rows, and the answer must cover neither.
  const place = thing.closest(".own .hand") ?? thing;
  asked = { topic: topicOf(thing), box: place.getBoundingClientRect() };
  if (thing.dataset.off) show(thing.dataset.off);
  else ask();
}

function ask() {
  const question = asked;
  send({ type: "why", text: asked.topic }, ({ tip }) => question === asked && show(tip));
}

/** An answer that is on show must stay true of the table, so it is asked for again. */
export function followTable(state, hasChanged) {
  seats = state.seats;
  byId("explain").hidden = !state.layout || Boolean(state.curtain) || Boolean(state.replay);
  if (byId("explain").hidden && (isAsking() || !state.replay)) stopExplaining();
  else if (asked && hasChanged) ask();
}

export function stopExplaining() {
  setAsking(false);
}

function setAsking(isOn) {
  byId("explain").setAttribute("aria-pressed", String(isOn));
  document.body.toggleAttribute("data-asking", isOn);
  say(
    byId("asking"),
    isOn && message("Pick anything to learn what it does. Turn Explain off to play on."),
  );
  show("");
}

/** It goes above the thing if there is room, since a finger hides what is below. */
function show(words) {
  const tip = byId("tip");
  say(tip, sentence(words ?? "", seats));
  if (!words) {
    asked = null;
    return;
  }
  const { top, bottom, left, width } = asked.box;
  tip.style.left = "0";
  const within = (at, room) => `${Math.max(GAP_PX, Math.min(at, room - GAP_PX))}px`;
  const above = top - tip.offsetHeight - GAP_PX;
  tip.style.top = within(above > GAP_PX ? above : bottom + GAP_PX, innerHeight - tip.offsetHeight);
  tip.style.left = within(left + (width - tip.offsetWidth) / 2, innerWidth - tip.offsetWidth);
}

/** It must listen after the presses do, and so hears only of clicks that were meant. */
export function listenForQuestions(sender) {
  send = sender;
  const onClick = (event) => {
    if (event.defaultPrevented) return;
    const thing = isAsking() && event.target.closest(THING);
    if (event.target.closest("#explain")) setAsking(!isAsking());
    else if (thing) {
      event.stopPropagation();
      explain(thing);
    } else show("");
  };
  addEventListener("click", onClick, { capture: true });
  addEventListener("resize", () => show(""));
  addEventListener("scroll", () => show(""));
}

/** The ? key explains what has the focus, or else works the button. */
export function explainFocus() {
  const thing = document.activeElement.closest(THING);
  if (thing) explain(thing);
  else if (!byId("explain").hidden) setAsking(!isAsking());
}
