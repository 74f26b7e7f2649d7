// Sound, speed and suits. The player's own program keeps them, and a friend's browser its own.

import { el } from "./dom.js";

const OPTIONS = {
  sound: ["Sound", ["on", "off"]],
  speed: ["Speed", ["normal", "fast", "slow", "no animation"]],
  suits: ["Suits", ["two colours", "four colours"]],
};

let chosen = {};
try {
  chosen = JSON.parse(localStorage.settings);
} catch {} // There are none yet, or storage is blocked.

export const setting = (name) => chosen[name] ?? OPTIONS[name][1][0];

export function adopt(settings) {
  chosen = { ...chosen, ...settings };
  document.body.toggleAttribute("data-four-colours", setting("suits") === "four colours");
}

export function settingFields(send) {
  const choose = (name, value) => {
    adopt({ [name]: value });
    send({ type: "setting", name, value });
    try {
      localStorage.settings = JSON.stringify(chosen);
    } catch {} // Then they last until a reload.
  };
  return Object.entries(OPTIONS).map(([name, [label, options]]) =>
    el(
      "div.field",
      {},
      el("label", { for: `setting-${name}` }, label),
      el(
        "select",
        { id: `setting-${name}`, onchange: ({ target }) => choose(name, target.value) },
        options.map((value) => el("option", { value, selected: value === setting(name) }, value)),
      ),
    ),
  );
}
