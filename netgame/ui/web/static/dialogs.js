// What opens on top of the table: a page to read, the menu, and the links for friends.

import { byId, el, refill } from "./dom.js";
import { drawKnock, knockLine } from "./knock.js";
import { linkSheet } from "./lobby.js";
import { eveningSheet } from "./room.js";
import { settingFields } from "./settings.js";
import { paragraphs } from "./words.js";

export const close = () => byId("dialog").close();

function open(title, ...body) {
  const dialog = byId("dialog");
  const heading = el("h2", { id: "dialog-title" }, title);
  const content = el("div.content", { tabindex: 0 }, body);
  const top = el("div.top", {}, heading, el("button", { onclick: close }, "Close"));
  refill(dialog, top, knockLine(), content);
  drawKnock();
  if (!dialog.open) dialog.showModal();
  (content.querySelector("button") ?? content).focus();
}

export function openReading({ title, text, keys }) {
  const hasKeyboard = matchMedia("(any-hover: hover)").matches;
  open(title, paragraphs(keys && hasKeyboard ? `${text}\n${keys}` : text));
}

export const openLinks = ({ links }) => open("Links", links.map(linkSheet));
export const openEvening = () => open("Tonight", eveningSheet());

export function openMenu(state, send, mirror) {
  const item = (label, attributes) => el("button", { onclick: close, ...attributes }, label);
  const items = (lines) => lines?.map(([label, line]) => item(label, { "data-line": line }));
  const remove = () => open("Remove someone", el("div.menu", {}, items(state.removals)));
  const flip = () => {
    close();
    mirror();
  };
  open(
    "Menu",
    el(
      "div.menu",
      {},
      !state.replay && item("Help", { "data-line": "help" }),
      item("Settings", { onclick: () => open("Settings", settingFields(send)) }),
      state.links?.length > 0 && item("Links for phones", { onclick: () => openLinks(state) }),
      state.layout?.kind === "board" && item("Mirror the board", { onclick: flip }),
      state.removals?.length > 0 && item("Remove someone", { onclick: remove }),
      items(state.menu),
    ),
    state.caveat && el("p.small", {}, state.caveat),
  );
}
