// How the table looks and sounds. The player's own program keeps this, and a friend's browser its own.

import { byId, el, options, update } from "./dom.js";
import { language, message } from "./language.js";
import { brought, store, stored } from "./memory.js";
import { capitalised } from "./words.js";

/** Each has its label, and the labels of its values with the default first. */
const described = () => ({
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
});

const DEFAULTS = Object.fromEntries(
  Object.entries(described()).map(([name, [, labels]]) => [name, Object.keys(labels)[0]]),
);

let chosen = { ...stored("settings"), ...brought("settings") };
if (Object.keys(brought("settings")).length) store("settings", chosen);

export const setting = (name) => chosen[name] ?? DEFAULTS[name];

export function adopt(settings) {
  chosen = { ...chosen, ...settings };
  document.body.toggleAttribute("data-four-colours", setting("suits") === "four colours");
}

export function keep(name, value) {
  if (name === "language") return; // It is kept once the program has answered in it.
  adopt({ [name]: value });
  store("settings", chosen);
}

export function settingFields(choose) {
  const field = (name, label, choices) =>
    el(
      "div.field",
      {},
      el("label", { for: `setting-${name}` }, label),
      el(
        "select",
        { id: `setting-${name}`, onchange: ({ target }) => choose(name, target.value) },
        choices,
      ),
    );
  const others = Object.entries(described()).map(([name, [label, labels]]) => {
    const choices = Object.keys(labels).map((value) => [labels[value], value]);
    return field(name, label, options(choices, setting(name)));
  });
  return [field("language", message("Language"), languageOptions()), ...others];
}

/** Someone who has yet to be let in has no menu, and so chooses in the header. */
export function offerLanguages() {
  update(byId("language"), languageOptions());
}

/** The browser knows each one's name for itself, so the program need not load them all. */
function languageOptions() {
  return document.documentElement.dataset.languages.split(" ").map((code) => {
    const name = capitalised(new Intl.DisplayNames([code], { type: "language" }).of(code));
    return el("option", { value: code, lang: code, selected: code === language() }, name);
  });
}
