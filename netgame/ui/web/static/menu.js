// The menu: it draws the form that the program describes, and sends back what is done to it.

import { cardElement, loadRanks } from "./card-art.js";
import { byId, el, options, say, update } from "./dom.js";
import { message, speakAs } from "./language.js";
import { Link } from "./link.js";
import { listenToPresses } from "./presses.js";
import { followForm, listenToBack } from "./trail.js";
import { nameOrPhrase, paragraphs } from "./words.js";

const BANNER = ["AS", "KH", "QC", "JD", "10S"];
/** Stands for a password that the program has. It never sends one back. */
const KEPT = "••••••••";

let state = {};
/** Each control's element outlives a redraw, with its focus and what has been typed in it. */
const made = new Map();
/** What each field held when the program last heard of it. */
const agreed = new Map();

loadRanks();
for (const [n, card] of BANNER.entries()) {
  byId("banner")
    .appendChild(cardElement(card))
    .style.setProperty("--n", n - 2);
}

const link = new Link({
  opened() {},
  heard({ changes, reply }) {
    const [was, html] = [state, changes.findLast((change) => change.html)?.html];
    if (html) {
      speakAs(html);
      loadRanks();
      made.clear();
    }
    state = Object.assign({}, state, ...changes);
    if (changes.length || reply) draw(was.seq !== state.seq, Boolean(reply));
    if (reply?.download) download(reply.download);
  },
  lost: (cause) =>
    say(byId("message"), cause || message("netgame is not answering. Trying again ...")),
  ended(reason) {
    say(byId("heading"), message("Goodbye"));
    say(byId("message"), reason);
    byId("form").removeAttribute("aria-busy");
    byId("items").replaceChildren();
  },
});

const isEdited = (input) => input.value !== (agreed.get(input) ?? "");

function act(control, more = {}) {
  const texts = {};
  for (const input of [...byId("items").querySelectorAll("input")].filter(isEdited)) {
    agreed.set(input, input.value);
    texts[input.dataset.id] = input.value;
  }
  link.send({ type: "act", form: state.seq, control, texts, ...more });
}

function draw(isNew, isAnswer) {
  if (isNew) made.clear();
  followForm(state);
  document.title = `${state.title} - netgame`;
  document.body.toggleAttribute("data-home", state.home);
  byId("form").setAttribute("aria-busy", String(state.busy));
  say(byId("heading"), state.title);
  say(byId("user"), state.user);
  say(byId("message"), state.busy ? message("One moment ...") : state.message);
  const elements = state.items.map(elementFor);
  const [items, focused] = [byId("items"), document.activeElement];
  for (const stale of [...items.children].filter((each) => !elements.includes(each)))
    stale.remove();
  for (const [n, element] of elements.entries()) {
    if (items.children[n] !== element) items.insertBefore(element, items.children[n] ?? null);
  }
  const asked = isAnswer && byId(`control-${state.focus}`);
  if (asked) asked.focus();
  else if (isNew) (items.querySelector(".field:first-child input") ?? byId("heading")).focus();
  else (focused.isConnected ? focused : byId(focused.id))?.focus();
}

function elementFor(item, n) {
  const key = item.id ?? `${n} ${JSON.stringify(item)}`;
  if (!made.has(key)) made.set(key, KINDS[item.kind](item, n));
  const element = made.get(key);
  if (item.kind === "button") say(element.firstChild, item.label);
  if (item.kind === "field" || item.kind === "choice") refresh(element, item);
  return element;
}

function refresh(element, { options: choices, value, secret, note, error }) {
  const control = element.querySelector("input, select");
  if (choices) {
    update(control, options(choices));
    control.value = value;
  } else if (!isEdited(control) && (secret || control !== document.activeElement)) {
    control.value = value ?? (control.value || KEPT);
    agreed.set(control, control.value);
  }
  control.setAttribute("aria-invalid", String(Boolean(error)));
  say(element.querySelector(".small"), note);
  say(element.querySelector(".error"), error);
}

function button({ id, label, note }, isPrimary) {
  return el(
    isPrimary ? "button.primary" : "button",
    { "data-key": id, "data-once": true, onclick: () => act(id) },
    el("span", {}, label),
    note && [" ", el("small", {}, note)],
  );
}

function field({ id, label }, tag, attributes) {
  const common = {
    id: `control-${id}`,
    "data-id": id,
    "aria-describedby": `note-${id} error-${id}`,
  };
  return el(
    "div.field",
    {},
    el("label", { for: common.id }, label),
    el(tag, { ...common, ...attributes }),
    el("p.small", { id: `note-${id}` }),
    el("p.error", { id: `error-${id}`, role: "alert" }),
  );
}

/** On a home page, those before the first gap. On a form, the one that submits it. */
function isPrimary(n) {
  const before = state.items.slice(0, n).map((item) => item.kind);
  if (state.home) return !before.includes("gap") && (state.user || !n);
  return state.submits && before.at(-1) === "gap" && state.items[n + 1]?.kind === "button";
}

const KINDS = {
  gap: () => el("div"),
  text: ({ text }) => el("div.text", {}, paragraphs(text)),
  button: (item, n) => button(item, isPrimary(n)),
  choice: (item) =>
    field(item, "select", { onchange: ({ target }) => act(item.id, { value: target.value }) }),
  field: (item) =>
    field(item, "input", {
      type: item.secret ? "password" : "text",
      maxlength: 200,
      autocomplete: "off",
      oninput: !item.secret && (() => act(0)),
      onbeforeinput({ target }) {
        if (target.value === KEPT) target.value = "";
      },
    }),
  row: ({ id, title, note, buttons }) =>
    el(
      "div.row",
      { role: "group", "aria-labelledby": `title-${id} note-${id}` },
      el(
        "div",
        {},
        el("h3", { id: `title-${id}` }, title),
        el("p.small", { id: `note-${id}` }, note),
      ),
      buttons.map((each, n) => button(each, !n)),
    ),
  grid: ({ headings, rows }) =>
    el(
      "table.scores",
      {},
      el(
        "thead",
        {},
        el(
          "tr",
          {},
          headings.map((text) => el("th", { scope: "col" }, text)),
        ),
      ),
      el("tbody", {}, rows.map(gridRow)),
    ),
};

function gridRow([name, ...cells]) {
  const numbers = cells.map((cell) => el("td", {}, String(cell)));
  return el("tr", {}, el("th", { scope: "row" }, nameOrPhrase(String(name))), numbers);
}

function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  el("a", { href, download: name }).click();
}

byId("form").addEventListener("submit", (event) => event.preventDefault());
byId("form").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.repeat && event.target.matches("input")) act(state.seq);
});
// A password that has been typed outlasts a reload, as all the rest of the form does.
addEventListener("pagehide", () => {
  if ([...byId("items").querySelectorAll("input")].some(isEdited)) act(0);
});
listenToBack(() => act(0, { is_back: true }));
listenToPresses();
