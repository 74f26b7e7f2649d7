// Choosing among moves that differ only by a number, as bids do: less, more, and one button.

import { byId, el } from "./dom.js";
import { message } from "./language.js";
import { capitalised, sentence } from "./words.js";

export class Stepper {
  #stepper = null;
  #choices = [];
  #seat = null;
  #at = 0;
  #redraw;

  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** The number stays as it was set for as long as the same seat has the same ones on offer. */
  offer({ stepper, choices, viewer }) {
    const isNew = viewer !== this.#seat || String(stepper?.moves) !== String(this.#stepper?.moves);
    [this.#stepper, this.#choices, this.#seat] = [stepper, choices, viewer];
    if (isNew) this.reset();
  }

  reset() {
    this.#at = this.#stepper?.start ?? 0;
  }

  has({ move }) {
    return Boolean(this.#stepper?.moves.includes(move));
  }

  draw() {
    const { moves = [], captions } = this.#stepper ?? {};
    const choice = this.#choices.find(({ move }) => move === moves[this.#at]);
    if (!choice) return null;
    const step = (by, label, keys) =>
      el("button.step", {
        "data-step": by,
        "data-key": `step ${by}`,
        "data-keys": keys,
        "aria-label": label,
        "aria-disabled": !moves[this.#at + by] && "true",
        onclick: (event) => this.#step(by, event),
      });
    return el(
      "div.stepper",
      { role: "group", "aria-label": message("Choose a number") },
      choice.meaning && el("div.meaning", {}, sentence(choice.meaning)),
      step(-1, message("Lower"), "ArrowDown ArrowLeft -"),
      el("div.chosen", { role: "status" }, captions[this.#at]),
      step(1, message("Higher"), "ArrowUp ArrowRight + ="),
      el(
        "button.pick.primary",
        {
          id: "stepped",
          "data-key": "stepped",
          "data-move": choice.move,
          "data-about": String(this.#seat),
        },
        sentence(capitalised(choice.summary)),
      ),
    );
  }

  #step(by, { isTrusted }) {
    if (this.#stepper?.moves[this.#at + by]) this.#at += by;
    this.#redraw();
    // After an arrow key, Enter makes the move.
    if (!isTrusted) byId("stepped")?.focus({ preventScroll: true });
  }
}
