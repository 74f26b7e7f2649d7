// A card table: the other seats along the top, the centre's piles, and the viewer's own cards.

import { cardElement } from "./card-art.js";
import { byId, el, refill, update } from "./dom.js";
import { fly, MOST_BACKS, survey } from "./flights.js";
import * as motion from "./motion.js";
import { plate } from "./seats.js";
import { Staging } from "./staging.js";
import { capitalised, cardName, counted, sentence, spoken } from "./words.js";

const LAST_LOOK_MS = 450;
const FITS = [1, 0.92, 0.85, 0.78, 0.7];
const NARROWEST_CARD_PX = 27;

export class Cards {
  #staging = new Staging();
  #root = el("div.felt");
  #state = null;
  #width = 0;

  async show(state, plays, pace) {
    const [before, seen] = [this.#state?.layout, motion.isWanted() && survey(this.#root)];
    const wasCovered = before && !this.#root.isConnected;
    this.draw(state);
    if (seen && !wasCovered) await fly(this.#root, seen, before, state.layout, plays, pace);
  }

  /** Show a move whose maker's hand has already been turned over, before the curtain falls. */
  async showLastMove(state, plays, pace) {
    if (!this.#root.isConnected || !plays.length || !motion.isWanted()) return;
    const { viewer } = this.#state.layout;
    await this.show({ ...state, layout: { ...state.layout, viewer } }, plays, pace);
    await motion.play(this.#root, [], { duration: LAST_LOOK_MS });
  }

  draw(state) {
    [this.#state, this.#width] = [state, byId("stage").offsetWidth];
    const { viewer, seats, centre, choices } = state.layout;
    const first = viewer === null ? 0 : viewer + 1;
    const others = seats
      .map((_, n) => (first + n) % seats.length)
      .filter((seat) => seat !== viewer);
    this.#staging.offer(choices);
    this.#holdHeight();
    if (!this.#root.isConnected) refill(byId("stage"), this.#root);
    this.#root.toggleAttribute(
      "data-piled",
      seats.some((seat) => seat.piles.length),
    );
    this.#root.toggleAttribute("data-choosing", choices.length > 0);
    refill(
      this.#root,
      el(
        "div.others",
        { "data-crowded": others.length > 1, "data-many": others.length > 4 },
        others.map((seat) => this.#other(seat)),
      ),
      el(
        "div.centre",
        {},
        centre.map((pile, n) => this.#pile(pile, `centre ${pile.name || n}`)),
        state.layout.reversed &&
          el("span.direction", { role: "img", "aria-label": "Play goes anticlockwise" }, "↺"),
      ),
      viewer !== null && this.#own(viewer),
    );
    update(byId("moves"), this.#buttons());
    this.#point(this.#staging.ready);
    this.fit();
  }

  /** Smaller cards, before a table that has to be scrolled. */
  fit() {
    if (!this.#root.isConnected) return;
    if (this.#width !== byId("stage").offsetWidth) {
      byId("stage").parentElement.removeAttribute("data-held");
      this.draw(this.#state);
    }
    for (const fit of FITS) {
      this.#root.style.setProperty("--fit", fit);
      if (this.#root.offsetHeight <= byId("stage").clientHeight + 1) return;
    }
  }

  putBack() {
    this.#staging.clear();
    this.#holdHeight();
    if (this.#root.isConnected) this.draw(this.#state);
  }

  /** While cards are lifted, the table keeps the height that it had before. */
  #holdHeight() {
    const [main, isHeld] = [byId("stage").parentElement, this.#staging.cards.length > 0];
    if (isHeld && !main.hasAttribute("data-held")) {
      main.style.setProperty("--held", `${byId("stage").getBoundingClientRect().height}px`);
    }
    main.toggleAttribute("data-held", isHeld);
  }

  #other(seat) {
    const { hand, note } = this.#state.layout.seats[seat];
    const faces = hand.some(Boolean) ? hand : hand.slice(0, MOST_BACKS);
    const fan = el(
      "div.fan",
      {
        "data-place": `hand ${seat}`,
        "data-open": hand.some(Boolean),
        role: "img",
        "aria-label": listing(hand),
      },
      faces.map((card) => el("span.slot", {}, cardElement(card))),
      el("span.size", {}, String(hand.length)),
    );
    const label = { role: "group", "aria-label": this.#state.seats[seat].name };
    return el(
      "div.seat",
      label,
      plate(this.#state, seat, note),
      el("div.holding", {}, fan, this.#piles(seat)),
    );
  }

  #own(seat) {
    const { hand, note } = this.#state.layout.seats[seat];
    const room = Math.max(1, Math.floor((this.#width - 64) / NARROWEST_CARD_PX));
    const perRow = Math.ceil(hand.length / Math.ceil(hand.length / room));
    const rows = [];
    for (let n = 0; n < hand.length; n += perRow) rows.push(hand.slice(n, n + perRow));
    return el(
      "div.own",
      {},
      el("div.holding", {}, plate(this.#state, seat, note), this.#piles(seat)),
      el(
        "div.hand",
        { "data-place": `hand ${seat}`, role: "group", "aria-label": "Your hand" },
        rows.map((row) =>
          el(
            "div.fan",
            {},
            row.map((card) => this.#slot(card, true)),
          ),
        ),
      ),
    );
  }

  #piles(seat) {
    const { piles, won } = this.#state.layout.seats[seat];
    const heap = { faces: won ? [null] : [], label: "won", name: "won", size: won };
    return [...piles, ...(won === null ? [] : [heap])].map((pile) =>
      this.#pile(pile, `${pile.name} ${seat}`),
    );
  }

  #pile({ faces, label, name, size, spread }, place) {
    const isCrossed = name && faces.length === 2 && !faces[0] && faces[1];
    // Only two cards can lie one across the other and still both be read.
    const isSpread = spread || (!name && faces.length > 2);
    const isPlayable = faces.some((card) => this.#staging.movesWith(card).length);
    return el(
      "div.pile",
      {
        "data-shape": isCrossed ? "crossed" : isSpread ? "spread" : name ? "heap" : "pair",
        "data-deep": size > faces.length,
        "data-playable": isPlayable,
        role: "group",
        "aria-label": label,
      },
      el(
        "div.fan",
        { "data-place": place },
        faces.map((card) => this.#slot(card, false)),
        !faces.length && el("span.slot", {}, el("span.card.gap")),
      ),
      label && el("span.label", { "aria-hidden": "true" }, label),
    );
  }

  #slot(card, isInHand) {
    const staging = this.#staging;
    const moves = staging.movesWith(card);
    const whole = staging.wholeMove(card) ?? staging.moveAgainst(card);
    if (!card) return el("span.slot", {}, cardElement(card));
    const name = cardName(card);
    const common = {
      "data-key": card,
      "aria-label": whole ? `${name}: ${spoken(whole.summary)}` : name,
    };
    if (!moves.length && !whole) {
      return el("span.slot", { ...common, role: "img", "data-idle": isInHand }, cardElement(card));
    }
    const isRisky = moves.length > 0 && moves.every((choice) => choice.risky);
    const point = (isOn) => () => this.#point(isOn && whole ? [whole] : staging.ready);
    return el(
      "button.slot.pick",
      {
        ...common,
        "data-move": whole?.move,
        "data-idle": isRisky || (!whole && !staging.canAdd(card)),
        "aria-pressed": !whole && String(staging.cards.includes(card)),
        onclick: whole ? null : () => this.#toggle(card),
        onpointerenter: point(true),
        onpointerleave: point(false),
        onfocus: point(true),
        onblur: point(false),
      },
      cardElement(card),
    );
  }

  #toggle(card) {
    this.#staging.toggle(card);
    this.draw(this.#state);
  }

  #buttons() {
    const { ready, cardless, cards } = this.#staging;
    const point = (choices) => () => this.#point(choices);
    const button = (selector, choice, words) =>
      el(
        selector,
        {
          "data-key": choice.move,
          "data-move": choice.move,
          "data-about": String(this.#state.layout.viewer),
          "data-repeats": choice.repeats,
          title: capitalised(spoken(choice.summary)),
          "aria-label": shared && choice.cards.length ? capitalised(spoken(choice.summary)) : null,
          onpointerenter: point([choice]),
          onfocus: point([choice]),
          onpointerleave: point(ready),
        },
        sentence(capitalised(words)),
      );
    const shared = sharedStart(ready.map((choice) => choice.summary));
    const isStuck = this.#state.layout.choices.length === 1;
    // It keeps its place when it is of no use, or its neighbour would move between two taps.
    const repeat = ({ move }) =>
      el(
        isStuck ? "button.pick" : "button",
        { "data-key": `${move} all`, "data-line": `${move} all`, disabled: !isStuck },
        `${capitalised(move)} until one fits`,
      );
    return [
      shared && el("span.nudge.lead", { "aria-hidden": "true" }, sentence(capitalised(shared))),
      ready.map((choice) =>
        button("button.pick.primary", choice, choice.summary.slice(shared.length)),
      ),
      cards.length > 0 &&
        !ready.length &&
        el("span.nudge", {}, `${counted(cards.length, "card")} chosen. Choose more.`),
      cardless.map((choice) =>
        button(isStuck ? "button.pick.primary" : "button.pick", choice, choice.move),
      ),
      !cards.length && cardless.filter((choice) => choice.repeats).map(repeat),
    ];
  }

  /** Mark what these moves would beat or capture. */
  #point(choices) {
    const targets = new Set(choices.flatMap((choice) => choice.targets));
    for (const card of this.#root.querySelectorAll(".centre [data-card]")) {
      card.classList.toggle("target", targets.has(card.dataset.card));
    }
  }
}

/** The words that several summaries all start with. Said once, they leave room for the buttons. */
function sharedStart([first, ...others]) {
  let start = "";
  for (const word of others.length ? (first.match(/\S+ /g) ?? []) : []) {
    if (!others.every((other) => other.startsWith(start + word))) break;
    start += word;
  }
  return start;
}

function listing(hand) {
  return [counted(hand.length, "card"), ...hand.filter(Boolean).map(cardName)].join(", ");
}
