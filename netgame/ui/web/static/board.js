// A board of cups. Beads are elements that keep their colour as they go round.

import { byId, el, refill, say } from "./dom.js";
import { counted, message } from "./language.js";
import * as motion from "./motion.js";
import { plate, seatTopic } from "./seats.js";
import { setting } from "./settings.js";
import { withMove } from "./words.js";

const COLOURS = 6;
const GOLDEN_ANGLE = 2.39996;
const HOP_MS = 340;
const BEAD_MS = 170;
const SOWING_MS = 1700;

export class Board {
  #pits = [];
  #shape = "";
  #root = el("div.tabletop");
  #preview = el("p.preview", { "aria-hidden": "true" });
  #plates = [el("div.owner"), el("div.owner")];
  #choices = [];

  async show(state, plays, pace) {
    this.#build(state);
    this.#offer(state, []);
    for (const { spot, path } of plays) await this.#sow(spot, path, pace);
    await this.#gather(state.layout.sides, pace);
    this.draw(state);
  }

  draw(state) {
    this.#build(state);
    this.#offer(state, state.layout.choices);
    for (const [seat, owner] of this.#plates.entries()) refill(owner, plate(state, seat));
    refill(byId("moves"));
  }

  #build(state) {
    const { sides } = state.layout;
    const near = state.near ?? 0;
    const isMirrored = setting("mancala") === "mirrored";
    const shape = `${sides[0].length} ${near} ${isMirrored}`;
    if (!this.#root.isConnected) refill(byId("stage"), this.#root);
    if (shape === this.#shape) return;
    this.#shape = shape;
    const cups = sides[0].length - 1;
    let colour = 0;
    this.#pits = sides.map((side, seat) =>
      side.map((beads, cup) => {
        const fromNearStore = seat === near ? cup && cups + 1 - cup : cup || cups + 1;
        const pit = this.#pit(seat, cup, {
          "--along": 1 + fromNearStore,
          "--back": cups + 2 - fromNearStore,
          "data-side": seat === near ? "near" : "far",
        });
        for (let n = 0; n < beads; n++) {
          colour += 1 + (colour % 7 === 3);
          this.#drop(el("i.bead", { "data-colour": colour % COLOURS }), pit);
        }
        pit.count.textContent = beads;
        return pit;
      }),
    );
    const pits = [near, 1 - near].flatMap((seat) => this.#pits[seat].map((pit) => pit.element));
    const way = isMirrored
      ? message("Beads are sown anticlockwise")
      : message("Beads are sown clockwise");
    const arrows = el("div.ways", { role: "img", "aria-label": way }, el("i.way"), el("i.way"));
    const board = el("div.board", { "--cups": cups, "data-mirror": isMirrored }, pits, arrows);
    refill(this.#root, this.#plates[1 - near], board, this.#plates[near], this.#preview);
  }

  #pit(seat, cup, placing) {
    const [bowl, count, gain] = [el("span.bowl"), el("span.count"), el("span.gain")];
    const point = (isOn) => () => this.#point(isOn && this.#choiceAt(seat, cup));
    const element = el(
      cup ? "button.pit.cup" : "div.pit.store",
      {
        ...placing,
        role: !cup && "img",
        "data-key": `${seat}-${cup}`,
        "data-topic": cup ? `${seatTopic(seat)} cup ${cup}` : `${seatTopic(seat)} store`,
        onpointerenter: point(true),
        onpointerleave: point(false),
        onfocus: point(true),
        onblur: point(false),
      },
      bowl,
      cup ? el("span.number", {}, String(cup)) : el("bdi.owner-name"),
      " ",
      count,
      gain,
    );
    return { seat, cup, element, bowl, count, gain };
  }

  #choiceAt(seat, cup) {
    return this.#choices.find(({ spot }) => spot[0] === seat && spot[1] === cup);
  }

  #offer(state, choices) {
    this.#choices = choices;
    for (const { seat, cup, element } of this.#pits.flat()) {
      const choice = this.#choiceAt(seat, cup);
      const [{ name }, n] = [state.seats[seat], state.layout.sides[seat][cup]];
      const label = cup
        ? counted("{name}'s cup {cup}, {n} bead", "{name}'s cup {cup}, {n} beads", { name, cup, n })
        : counted("{name}'s store, {n} bead", "{name}'s store, {n} beads", { name, n });
      element.setAttribute("aria-label", withMove(label, choice));
      element.classList.toggle("pick", Boolean(choice));
      element.classList.toggle("last", String(state.layout.last) === `${seat},${cup}`);
      if (choice) element.dataset.move = choice.move;
      else delete element.dataset.move;
      if (!cup) say(element.querySelector(".owner-name"), name);
      if (cup && !choice && choices[0]?.spot[0] === seat) element.dataset.empty = cup;
      else delete element.dataset.empty;
      if (cup) {
        element.tabIndex = choice ? 0 : -1;
        element.setAttribute("aria-disabled", String(!choice));
      }
    }
    const pointed = this.#pits.flat().find(({ element }) => element.matches(":focus-visible"));
    this.#point(pointed && this.#choiceAt(pointed.seat, pointed.cup));
  }

  /** Show where a cup's beads would go. */
  #point(choice) {
    for (const { seat, cup, element, gain } of this.#pits.flat()) {
      const isHere = (spot) => spot[0] === seat && spot[1] === cup;
      const drops = choice ? choice.path.filter(isHere).length : 0;
      gain.dataset.drops = drops;
      element.classList.toggle("marked", Boolean(choice) && choice.marked.some(isHere));
    }
    say(this.#preview, choice?.caption);
  }

  async #sow([seat, cup], path, pace) {
    const from = this.#pits[seat][cup];
    const beads = [...from.bowl.children].reverse();
    if (beads.length !== path.length) return;
    const gapMs = pace * Math.min(BEAD_MS, SOWING_MS / beads.length);
    from.count.textContent = 0;
    const targets = path.map(([toSeat, toCup]) => this.#pits[toSeat][toCup]);
    await this.#carry(
      beads.map((bead, n) => [bead, targets[n]]),
      gapMs,
      pace,
    );
  }

  /** Whatever is left over, after a capture or an undo, goes to the nearest pit that lacks it. */
  async #gather(sides, pace) {
    const pits = this.#pits.flat();
    const lack = new Map(
      pits.map((pit) => [pit, sides[pit.seat][pit.cup] - pit.bowl.children.length]),
    );
    const trips = [];
    for (const from of pits) {
      for (const bead of [...from.bowl.children].slice(sides[from.seat][from.cup])) {
        const lacking = pits.filter((pit) => lack.get(pit) > 0);
        const to = lacking.find((pit) => pit.seat === from.seat) ?? lacking[0];
        lack.set(to, lack.get(to) - 1);
        trips.push([bead, to]);
      }
    }
    await this.#carry(trips, pace * Math.min(40, 500 / trips.length), pace, 200 * pace);
    for (const pit of pits) pit.count.textContent = sides[pit.seat][pit.cup];
  }

  async #carry(trips, gapMs, pace, pauseMs = 0) {
    if (!motion.isWanted()) {
      for (const [bead] of trips) bead.remove();
      for (const [bead, to] of trips) this.#drop(bead, to);
      return;
    }
    const starts = trips.map(([bead]) => motion.place(bead));
    for (const [bead] of trips) bead.remove();
    const hops = trips.map(async ([bead, to], n) => {
      const total = this.#drop(bead, to);
      const [home, start] = [motion.place(bead), starts[n]];
      const apex = {
        x: (home.x + start.x) / 2,
        y: (home.y + start.y) / 2 - home.size,
        size: 1.5 * home.size,
      };
      const frames = [start, apex, home].map((there) => ({
        ...motion.displaced(home, there),
        zIndex: 5,
      }));
      await motion.play(bead, frames, { delay: pauseMs + n * gapMs, duration: HOP_MS * pace });
      to.count.textContent = total;
    });
    await Promise.all(hops);
  }

  /** Beads lie in a sunflower's spiral, which fills a bowl evenly, and then in a second layer. */
  #drop(bead, pit) {
    const [n, layer] = [pit.bowl.children.length, pit.cup ? 11 : 30];
    const radius = Math.sqrt(((n % layer) + 0.45) / layer);
    const angle = n * GOLDEN_ANGLE + 2.2 * pit.cup + pit.seat;
    bead.style.setProperty("--x", radius * Math.cos(angle));
    bead.style.setProperty("--y", radius * Math.sin(angle));
    pit.bowl.append(bead);
    return n + 1;
  }
}
