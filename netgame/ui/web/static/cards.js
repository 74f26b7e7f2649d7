// A card table: the other seats clockwise round it, its facts and piles, and the viewer's cards.

import { showRefusal } from "./bar.js";
import { cardElement } from "./card-art.js";
import { byId, el, mend, refill } from "./dom.js";
import { factList, tallyLines } from "./facts.js";
import { fitTable } from "./fitting.js";
import { fly, MOST_BACKS, survey } from "./flights.js";
import { counted, listed, message } from "./language.js";
import * as motion from "./motion.js";
import { scoreSheet, totalsButton } from "./score-sheet.js";
import { plate, seatTopic } from "./seats.js";
import { Staging } from "./staging.js";
import { Stepper } from "./stepper.js";
import { isFinished, isSame, lastTrickButton, NO_TRICK, trickArea } from "./trick.js";
import { capitalised, cardName, sentence, spoken, withMove } from "./words.js";

const LAST_LOOK_MS = 450;
const FINISHED_TRICK_MS = 900;
const AT_EACH_SIDE = { 0: 0, 1: 0, 6: 2, 7: 2 };
/** With more other seats than this, a phone has no room to fan out their backs. */
const FEW_OTHERS = 3;

export class Cards {
  #staging = new Staging();
  #stepper = new Stepper(() => mend(byId("moves"), this.#buttons()));
  #root = el("div.felt");
  #state = null;
  #width = 0;
  #seen = null;

  /** Note where the cards lie, for the next `show`. It costs least before the page is changed. */
  survey() {
    this.#seen = motion.isWanted() && survey(this.#root);
  }

  /** A trick that these plays finish is shown whole for a moment, whatever has come after it. */
  async show(state, plays, pace) {
    const [before, { last_trick: taken }] = [this.#state?.layout, state.layout];
    const isOfTrick = ({ cards }) => taken.cards.some(([, card]) => cards.includes(card));
    if (
      !before ||
      !isFinished(taken) ||
      isSame(taken, before.last_trick) ||
      !plays.some(isOfTrick)
    ) {
      await this.#change(state, plays, pace);
      return;
    }
    const layout = { ...state.layout, trick: taken, tally: [], sheet: before.sheet };
    await this.#change({ ...state, ended: false, layout }, plays.filter(isOfTrick), pace);
    await motion.rest(pace * FINISHED_TRICK_MS);
    if (!isScored(state) && isSame(taken, state.layout.trick)) return;
    this.survey();
    await this.#change(
      state,
      plays.filter((play) => !isOfTrick(play)),
      pace,
    );
  }

  async #change(state, plays, pace) {
    const [before, seen] = [this.#state?.layout, this.#seen];
    const wasCovered = before && !this.#root.isConnected;
    this.draw(state);
    if (seen && !wasCovered) await fly(this.#root, seen, before, this.#state.layout, plays, pace);
  }

  /** Show a move whose maker's hand has already been turned over, before the curtain falls. */
  async showLastMove(state, plays, pace) {
    if (!this.#root.isConnected || !plays.length || !motion.isWanted()) return;
    const { viewer } = this.#state.layout;
    await this.show({ ...state, layout: { ...state.layout, viewer } }, plays, pace);
    await motion.play(this.#root, [], { duration: LAST_LOOK_MS });
  }

  draw(state) {
    const { viewer, seats, centre, choices, tally, facts, trick, sheet } = state.layout;
    const scored = isScored(state);
    this.#state =
      scored && trick ? { ...state, layout: { ...state.layout, trick: NO_TRICK } } : state;
    const edges = edgesOf(state.layout);
    const others = [...edges.left, ...edges.top, ...edges.right];
    this.#staging.offer(choices);
    this.#stepper.offer(state.layout);
    this.#root.dataset.others = others.length;
    this.#root.toggleAttribute("data-round", edges.left.length > 0);
    this.#root.toggleAttribute("data-tricks", Boolean(trick));
    this.#root.toggleAttribute("data-scored", scored);
    const isOpen = others.some((seat) => seats[seat].hand.some(Boolean));
    this.#root.toggleAttribute("data-open", isOpen);
    this.#root.toggleAttribute("data-many", others.length > FEW_OTHERS && !isOpen);
    this.#root.toggleAttribute("data-ended", Boolean(state.ended));
    this.#holdHeight();
    if (!this.#root.isConnected) refill(byId("stage"), this.#root);
    this.#root.toggleAttribute(
      "data-piled",
      seats.some((seat) => seat.piles.some((pile) => pile.name !== "won")),
    );
    // A hand that is being bid on must stay bright enough to be read.
    this.#root.toggleAttribute(
      "data-choosing",
      choices.some((choice) => !this.#stepper.has(choice)),
    );
    mend(
      this.#root,
      ["left", "top", "right"].map((edge) =>
        el(
          `div.edge.${edge}`,
          {},
          edges[edge].map((seat) => this.#other(seat)),
        ),
      ),
      factList(facts, state.seats),
      el(
        "div.centre",
        {},
        centre.map((pile, n) => this.#pile(pile, `centre ${pile.name || n}`, true)),
        trick && !scored && trickArea(trick, edges, state.seats),
        state.layout.reversed &&
          el(
            "span.direction",
            {
              role: "img",
              "aria-label": message("Play goes anticlockwise"),
              "data-topic": "direction",
            },
            "↺",
          ),
        tally.length > 0 && tallyLines(tally, state.seats),
        sheet && scored && scoreSheet(sheet),
      ),
      edges.near.map((seat) => (seat === viewer ? this.#own(seat) : this.#watched(seat))),
      sheet && !scored && totalsButton(sheet, () => this.#state),
    );
    mend(byId("moves"), this.#buttons());
    this.#point(this.#staging.ready);
    // Nothing is measured until all has been changed, since each measuring lays the page out.
    this.#width = byId("stage").offsetWidth;
    this.fit();
  }

  fit() {
    if (!this.#root.isConnected) return;
    if (this.#width !== byId("stage").offsetWidth) {
      byId("stage").parentElement.removeAttribute("data-held");
      this.draw(this.#state);
    } else fitTable(this.#root, byId("stage"));
  }

  putBack() {
    this.#staging.clear();
    this.#stepper.reset();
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
    const { hand } = this.#state.layout.seats[seat];
    const faces = hand.some(Boolean) ? hand : hand.slice(0, MOST_BACKS);
    const fan = el(
      "div.fan",
      {
        "data-place": `hand ${seat}`,
        "data-topic": seatTopic(seat),
        "data-open": hand.some(Boolean),
        role: "img",
        "aria-label": listing(hand),
      },
      faces.map((card) => el("span.slot", {}, cardElement(card))),
      el("span.size", {}, String(hand.length)),
    );
    return el(
      "div.seat",
      { role: "group", "aria-label": this.#state.seats[seat].name },
      plate(this.#state, seat),
      el("div.holding", {}, fan, this.#piles(seat)),
    );
  }

  #own(seat) {
    const { hand } = this.#state.layout.seats[seat];
    return el(
      "div.own",
      {},
      el("div.holding", {}, plate(this.#state, seat), this.#piles(seat), this.#lookBack()),
      el(
        "div.hand",
        { "data-place": `hand ${seat}`, role: "group", "aria-label": message("Your hand") },
        hand.map((card) => this.#slot(card, true)),
      ),
    );
  }

  /** The seat that a watcher sits behind. */
  #watched(seat) {
    return el("div.own", {}, el("div.holding", {}, this.#other(seat), this.#lookBack()));
  }

  #lookBack() {
    return this.#state.layout.last_trick && lastTrickButton(() => this.#state);
  }

  #piles(seat) {
    return this.#state.layout.seats[seat].piles.map((pile) =>
      this.#pile(pile, `${pile.name} ${seat}`, seat === this.#state.layout.viewer),
    );
  }

  #pile({ faces, label, name, size, spread, topic }, place, isInReach) {
    const isCrossed = name && faces.length === 2 && !faces[0] && faces[1];
    // Only two cards can lie one across the other and still both be read.
    const isSpread = spread || (!name && faces.length > 2);
    const sources = faces.map((_, n) => isInReach && this.#staging.moveFrom(name, n));
    const isPlayable = faces.some((card, n) => sources[n] || this.#staging.movesWith(card).length);
    return el(
      "div.pile",
      {
        "data-shape": isCrossed ? "crossed" : isSpread ? "spread" : name ? "heap" : "pair",
        "data-topic": topic,
        "data-deep": size > faces.length,
        "data-playable": isPlayable,
        role: "group",
        "aria-label": spoken(label),
      },
      el(
        "div.fan",
        { "data-place": place },
        faces.map((card, n) =>
          sources[n] ? source(card, sources[n], n, topic) : this.#slot(card, false),
        ),
        !faces.length && el("span.slot", {}, el("span.card.gap")),
      ),
      label && el("span.label", { "aria-hidden": "true" }, sentence(label, this.#state.seats)),
    );
  }

  #slot(card, isInHand) {
    const staging = this.#staging;
    const moves = staging.movesWith(card);
    const whole = staging.wholeMove(card) ?? staging.moveAgainst(card);
    if (!card) return el("span.slot", {}, cardElement(card));
    const isReceived = this.#state.layout.received.includes(card);
    const common = {
      "data-key": card,
      "data-topic": card,
      "data-hand": isInHand && card,
      "data-received": isReceived,
      "aria-label": withMove(
        listed([cardName(card), isReceived && message("just received")]),
        whole,
      ),
    };
    if (!moves.length && !whole) {
      return el(
        "span.slot",
        {
          ...common,
          role: "img",
          "data-idle": isInHand,
        },
        cardElement(card),
      );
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
    const isRefused = this.#staging.isOneTooMany(card);
    showRefusal(isRefused ? message("That is one card too many. Put one back first.") : "");
    this.#staging.toggle(card);
    this.draw(this.#state);
  }

  #buttons() {
    const { ready, cards } = this.#staging;
    const cardless = this.#staging.cardless.filter((choice) => !this.#stepper.has(choice));
    const point = (choices) => () => this.#point(choices);
    const button = (selector, choice, words) =>
      el(
        selector,
        {
          "data-key": choice.move,
          "data-move": choice.move,
          "data-about": String(this.#state.layout.viewer),
          "data-repeats": choice.repeats,
          "data-cardless": choice.cards.length === 0,
          "aria-description": Boolean(choice.meaning) && spoken(choice.meaning),
          onpointerenter: point([choice]),
          onfocus: point([choice]),
          onpointerleave: point(ready),
        },
        shared && choice.cards.length > 0 && el("span.unseen", {}, spoken(shared)),
        sentence(capitalised(words)),
        choice.meaning && el("small.meaning", { "aria-hidden": "true" }, sentence(choice.meaning)),
      );
    const shared = sharedStart(ready.map((choice) => choice.summary));
    const isStuck = this.#state.layout.choices.length === 1;
    const why = message("You already have a card that fits.");
    // It keeps its place when it is of no use, or its neighbour would move between two taps.
    const repeat = ({ move }) =>
      el(
        isStuck ? "button.pick" : "button",
        {
          "data-key": `${move} all`,
          "data-line": `${move} all`,
          "aria-disabled": !isStuck && "true",
          "data-off": !isStuck && why,
          title: !isStuck && why,
        },
        message("Draw until one fits"),
      );
    return [
      shared && el("span.nudge.lead", { "aria-hidden": "true" }, sentence(capitalised(shared))),
      ready.map((choice) =>
        button("button.pick.primary", choice, choice.summary.slice(shared.length)),
      ),
      cards.length > 0 &&
        !ready.length &&
        el(
          "span.nudge",
          {},
          counted("{n} card is chosen. Choose more.", "{n} cards are chosen. Choose more.", {
            n: cards.length,
          }),
        ),
      this.#stepper.draw(),
      cardless.map((choice) =>
        button(isStuck ? "button.pick.primary" : "button.pick", choice, choice.summary),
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

/** Whether a deal's score is on the table, in the place of any trick. */
const isScored = ({ layout, ended }) => layout.tally.length > 0 || Boolean(ended && layout.sheet);

/** The seats at each edge, clockwise. A trick needs one on each side, so a watcher is given one. */
function edgesOf({ viewer, seats, trick }) {
  const near = viewer ?? (trick ? 0 : null);
  const first = near === null ? 0 : near + 1;
  const others = seats.map((_, n) => (first + n) % seats.length).filter((seat) => seat !== near);
  const aside = AT_EACH_SIDE[others.length] ?? 1;
  return {
    left: others.slice(0, aside),
    top: others.slice(aside, others.length - aside),
    right: others.slice(others.length - aside),
    near: near === null ? [] : [near],
  };
}

/** A card of a pile that makes a move when it is picked. The keyboard has a button for that. */
function source(card, { move, summary }, n, topic) {
  const label = capitalised(spoken(summary));
  const attributes = { "data-key": `${move} ${n}`, "data-move": move, "aria-label": label };
  return el(
    "button.slot.source",
    { ...attributes, tabindex: -1, "data-topic": topic },
    cardElement(card),
  );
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
  const size = counted("{n} card", "{n} cards", { n: hand.length });
  return listed([size, ...hand.filter(Boolean).map(cardName)]);
}
