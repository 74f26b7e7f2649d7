// How the table looks and sounds. The player's own program keeps this, and a friend's browser its own.

import { el, options } from "./dom.js";
import { message } from "./language.js";

/** Each has its label, and the labels of its values with the default first. */
const SETTINGS = {
  sound: [message("Sound"), { on: message("on"), off: message("off") }],
  speed: [
    message("Speed"),
    {
      normal: message("normal"),
      fast: message("fast"),
      slow: message("slow"),
      "no animation": message("no animation"),
    },
  ],
  suits: [
    message("Suits"),
    { "two colours": message("two colours"), "four colours": message("four colours") },
  ],
  mancala: [message("Mancala board"), { usual: message("usual"), mirrored: message("mirrored") }],
};

let chosen = {};
try {
  chosen = JSON.parse(localStorage.settings);
} catch {} // There are none yet, or storage is blocked.

export const setting = (name) => chosen[name] ?? Object.keys(SETTINGS[name][1])[0];

export function adopt(settings) {
  chosen = { ...chosen, ...settings };
  document.body.toggleAttribute("data-four-colours", setting("suits") === "four colours");
}

export function keep(name, value) {
  adopt({ [name]: value });
  try {
    localStorage.settings = JSON.stringify(chosen);
  } catch {} // Then they last until a reload.
}

export function settingFields(choose) {
  return Object.entries(SETTINGS).map(([name, [label, labels]]) =>
    el(
      "div.field",
      {},
      el("label", { for: `setting-${name}` }, label),
      el(
        "select",
        { id: `setting-${name}`, onchange: ({ target }) => choose(name, target.value) },
        options(
          Object.keys(labels).map((value) => [labels[value], value]),
          setting(name),
        ),
      ),
    ),
  );
}
