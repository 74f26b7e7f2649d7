// The table before the game: giving a name, who is here, and how the others get in.

import { byId, el, icon, svg, update } from "./dom.js";
import { plate } from "./seats.js";

export function drawLobby(state, send) {
  const stage = byId("stage");
  update(byId("moves"));
  if (state.naming) {
    if (!byId("naming")) update(stage, namingForm(state, send));
    byId("name").focus();
    return;
  }
  const { invitation, disclosure, removals } = state.lobby;
  const waiting = state.links.filter(({ seat }) => !state.seats[seat].name);
  const seats = state.seats.map(({ name, browser }, seat) =>
    el("li", {}, name ? plate(state, seat) : emptySeat(seat, browser), remover(removals[seat])),
  );
  const invite = invitation.map((line) => el(line.startsWith(" ") ? "code" : "p", {}, line.trim()));
  update(
    stage,
    el(
      "div.lobby",
      {},
      el(
        "section.sheet",
        {},
        el("h2", {}, "At the table"),
        el("ol", {}, seats),
        invite,
        disclosure.map(smallPrint),
      ),
      waiting.map(linkSheet),
    ),
  );
}

export function linkSheet({ owner, url, code }) {
  const dark = code.flatMap((row, y) =>
    [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const picture = svg(
    "svg",
    {
      class: "qr",
      viewBox: `-2 -2 ${code.length + 4} ${code.length + 4}`,
      role: "img",
      "aria-label": `QR code for ${owner}`,
    },
    svg("path", { d: dark.join("") }),
  );
  return el(
    "section.sheet.invite",
    {},
    el("h2", {}, `${owner}: scan to play`),
    picture,
    el("code", {}, url),
  );
}

const smallPrint = (text) => el("p.small", {}, text);

function remover(offer) {
  if (!offer) return null;
  const [label, line] = offer;
  return el(
    "button",
    { "data-line": line, "data-key": line, "aria-label": label, title: label },
    "×",
  );
}

function emptySeat(seat, isKept) {
  const words = isKept ? `Seat ${seat + 1}, for a browser` : "Free seat";
  return el("div.plate.empty", {}, el("span.badge", {}, icon(isKept ? "phone" : "person")), words);
}

function namingForm(state, send) {
  const sit = (event) => {
    event.preventDefault();
    send({ type: "sit", name: byId("name").value });
  };
  const form = el(
    "form.sheet",
    { id: "naming", onsubmit: sit },
    el("h2", {}, `You are invited to ${state.title}`),
    el("label", { for: "name" }, "Your name"),
    el("input", {
      id: "name",
      name: "name",
      maxlength: 24,
      required: true,
      autocomplete: "nickname",
    }),
    el("button.primary", { type: "submit" }, "Sit down"),
    smallPrint(`${state.caveat} This link opens your seat, so keep it to yourself.`),
  );
  return el("div.lobby", {}, form);
}
