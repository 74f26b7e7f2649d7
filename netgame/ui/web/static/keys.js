// Playing by keyboard alone. Everything is a button, so this adds only short cuts between them.

import { byId } from "./dom.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
let isInUse = false;

/** What can be chosen now. Cups go in the order in which they are drawn. */
function picks() {
  const corner = (pick) => pick.getBoundingClientRect().left + pick.getBoundingClientRect().top;
  const all = [...document.querySelectorAll("main .pick")];
  const cups = all.filter((pick) => pick.matches(".cup")).sort((a, b) => corner(a) - corner(b));
  return [...cups, ...all.filter((pick) => !cups.includes(pick))];
}

/** After a move the focused card is gone, and Tab should not have to start from the top again. */
export function keepFocus() {
  const focused = document.activeElement;
  if (isInUse && (focused === document.body || focused.matches(".cup:not(.pick)"))) {
    picks()[0]?.focus({ preventScroll: true });
  }
}

/** Someone who was typing must not find the rest of their sentence pressing a button. */
export function dropFocus() {
  if (document.activeElement.matches("input")) byId("stage").focus({ preventScroll: true });
  else document.activeElement.blur();
}

export function listenToKeys(putBack) {
  addEventListener("pointerdown", () => {
    isInUse = false;
  });
  addEventListener("keydown", (event) => {
    isInUse = true;
    if (event.target.matches("input, [role=log]") || byId("dialog").open || event.altKey) return;
    const step = STEPS[event.key];
    if (event.ctrlKey || event.metaKey) {
      const name = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
      if (!name) return;
      byId(name).click();
    } else if (step) {
      const stepper = byId("replies").querySelector(`[data-key="${step > 0 ? "Next" : "Back"}"]`);
      if (stepper) stepper.click();
      else moveFocus(step);
    } else if (event.key === "Escape") {
      putBack();
    } else {
      return;
    }
    event.preventDefault();
  });
}

function moveFocus(step) {
  const all = picks();
  const at = all.indexOf(document.activeElement);
  all.at(at < 0 ? Math.min(step, 0) : (at + step) % all.length)?.focus();
}
