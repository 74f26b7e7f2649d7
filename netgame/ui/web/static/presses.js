// A tap, click or key does what its button meant when it went down, once, or it does nothing.
// Buttons are made anew at each drawing, so they are known by their meaning.

import { el } from "./dom.js";

const BUTTON = "button:enabled:not([aria-disabled=true])";
/** Nobody means to make the same move twice as fast as this. */
const BOUNCE_MS = 300;
/** Nor has anyone looked at what took a button's place as soon as this. */
const DOUBLE_MS = 500;
const LONGEST_OWED_MS = 2000;
const SAME_SPOT_PX = 30;

// It lies where a finger has just been. Taps go through it, but a program that drives the browser
// waits for it to go, and so is never taken for a double tap.
const shield = el("div.shield", { "--radius": `${SAME_SPOT_PX + 1}px` });
let shieldTimer = 0;
let press = null;
/** The last press that did something. */
let last = null;
/** Presses of a button that repeats, made while it was away for the sake of the one before. */
let owed = [];

function meaningOf(button) {
  if (!button) return null;
  const { move, line, key } = button.dataset;
  // The same move in a later turn is another, once the clock has ended this one.
  const turn = move && document.body.dataset.timeouts;
  return JSON.stringify([move, turn, line, key ?? (button.id || button.textContent)]);
}

const buttons = () => [...document.querySelectorAll(BUTTON)];
const buttonFor = ({ meaning }) => buttons().find((button) => meaningOf(button) === meaning);
const endOf = ({ downAt, upAt }) => upAt ?? downAt;
const isActing = ({ key }) => key === "Enter" || key === " ";
const holds = (box, { x, y }) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;

function isSameSpot(one, other) {
  if (one.key || other.key) return Boolean(one.key && other.key);
  return Math.hypot(one.x - other.x, one.y - other.y) <= SAME_SPOT_PX;
}

function buttonUnder({ target, x, y }) {
  return (target === shield ? document.elementsFromPoint(x, y)[1] : target)?.closest?.(BUTTON);
}

function begin(event) {
  const { target, x, y, key, timeStamp } = event;
  const button = buttonUnder(event);
  press = {
    target,
    x,
    y,
    key,
    downAt: timeStamp,
    meaning: meaningOf(button),
    isChoice: button?.matches(
      ".pick, [data-line]:not([data-steps]), [data-once], .source, #hint, button.hint",
    ),
    repeats: button?.matches("[data-repeats]"),
    offered: buttons().map((node) => ({
      node,
      meaning: meaningOf(node),
      box: node.getBoundingClientRect(),
    })),
  };
  if (!last || !isSameSpot(last, press)) return;
  const isAwaited = last.repeats && timeStamp - last.downAt < LONGEST_OWED_MS && !buttonFor(last);
  if (!button && isAwaited) {
    Object.assign(press, { meaning: last.meaning, isChoice: true, repeats: true, isEarly: true });
  }
  press.isEcho = isEcho();
}

/** Whether a press at the spot of the last is only the second half of it. */
function isEcho() {
  if (press.meaning === last.meaning)
    return press.isChoice && press.downAt - last.downAt < BOUNCE_MS;
  const wasThere = ({ meaning, box }) => meaning === press.meaning && holds(box, press);
  return press.downAt - endOf(last) < DOUBLE_MS && !last.offered.some(wasThere);
}

function end(event) {
  if (!press || press.upAt || press.key !== event.key) return;
  press.upAt = event.timeStamp;
  if (press.isEcho || !press.meaning) return;
  // The browser sends no click to what is gone, and Enter has sent its own already.
  const isLost = press.isEarly || press.target === shield || !press.target.isConnected;
  if (isLost && !press.isDone) redirect(event);
}

/** Give the press to whichever button has its meaning now, unless the finger has slid away. */
function redirect(event) {
  press.isDone = true;
  const isHeld = press.key || isSameSpot(press, event);
  if (!isHeld && meaningOf(buttonUnder(event)) !== press.meaning) return;
  const button = buttonFor(press);
  if (button || press.repeats) remember();
  if (button) button.click();
  else if (press.repeats) owed.push(press);
}

function remember() {
  last = press;
  if (press.key || press.isMouse) return;
  shield.style.translate = `${press.x}px ${press.y}px`;
  document.body.append(shield);
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => shield.remove(), DOUBLE_MS);
}

/** A script's click, or a screen reader's, comes with no press and is always let through. */
function judge(event) {
  if (!event.isTrusted || !press || event.timeStamp - endOf(press) > DOUBLE_MS) return;
  const button = event.target.closest(BUTTON);
  const isAsOffered = ({ node, meaning }) => node === button && meaning === meaningOf(button);
  // A finger that just misses a button is given to it by the browser.
  const isMeant = press.meaning
    ? press.meaning === meaningOf(button)
    : !button || press.offered.some(isAsOffered);
  const isOpen = !press.isEcho && !press.isDone;
  if (isOpen && isMeant) {
    press.isDone = true;
    press.meaning = meaningOf(button);
    if (button) remember();
    return;
  }
  event.preventDefault();
  event.stopPropagation();
  if (isOpen && press.meaning) redirect(event);
}

/** Call this once a new table is drawn. `isOver` if the player has gone on to something else. */
export function payOwed(isOver) {
  owed = owed.filter(({ downAt }) => performance.now() - downAt < LONGEST_OWED_MS);
  const button = owed.length > 0 && buttonFor(owed[0]);
  if (button) {
    owed.shift();
    button.click();
  } else if (isOver) owed = [];
}

export function listenToPresses() {
  const listen = (type, listener) => addEventListener(type, listener, { capture: true });
  listen("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    begin(event);
    press.isMouse = event.pointerType === "mouse";
  });
  // With a mouse the system tells double clicks from single ones, however fast a program is.
  listen("mousedown", ({ detail }) => {
    if (press?.isMouse && detail < 2) press.isEcho = false;
  });
  listen("keydown", (event) => {
    const isTyping = event.target.matches("input");
    if (!isActing(event)) [press, last] = [null, null];
    else if (!event.repeat) begin(event);
    else if (event.key === "Enter" || event.target.matches("button")) event.preventDefault();
    if (isTyping) press = null;
  });
  listen("pointercancel", () => {
    press = null;
  });
  listen("pointerup", end);
  listen("keyup", end);
  listen("click", judge);
}
