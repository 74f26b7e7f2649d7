// Showing how one card table became the next. Backs have no identity, so they are matched by count:
// what one place has lost, another has gained.

import { cardElement } from "./card-art.js";
import * as motion from "./motion.js";
import { isFinished, isSame } from "./trick.js";

const FLIGHT_MS = 380;
const LOOK_MS = 750;
const GAP_MS = 70;
const DEAL_MS = 900;
/** A lead waits this long for the last trick to be on its way. */
const SWEEP_MS = 200;
/** How many backs of one hand are drawn, and so how many can fly. */
export const MOST_BACKS = 14;

/** Each place's open cards, and how many more it holds. */
function placesOf(layout) {
  const places = new Map();
  const add = (name, faces, size) => {
    const open = faces.filter(Boolean);
    places.set(name, { open, hidden: size - open.length });
  };
  for (const [n, pile] of layout?.centre.entries() ?? [])
    add(`centre ${pile.name || n}`, pile.faces, pile.size);
  const laid = layout?.trick?.cards.map(([, card]) => card);
  if (laid) add("centre trick", laid, laid.length);
  for (const [n, seat] of layout?.seats.entries() ?? []) {
    add(`hand ${n}`, seat.hand, seat.hand.length);
    for (const pile of seat.piles) add(`${pile.name} ${n}`, pile.faces, pile.size);
  }
  return places;
}

/** Where each open card, and the top of each place, is on the screen. */
export function survey(root) {
  const seen = new Map();
  for (const card of root.querySelectorAll(".slot [data-card]"))
    seen.set(card.dataset.card, motion.place(card));
  for (const place of root.querySelectorAll("[data-place]")) {
    const top = [...place.querySelectorAll(".card")].at(-1);
    const size = top ? motion.place(top).size : 30;
    seen.set(place.dataset.place, { ...motion.place(top ?? place), size });
  }
  return seen;
}

export async function fly(root, seen, oldLayout, newLayout, plays, pace) {
  const [before, after] = [placesOf(oldLayout), placesOf(newLayout)];
  for (const [name, { open, hidden }] of before) {
    // No card of a hand that has been turned over may linger in the air.
    const isTurned = name.startsWith("hand") && after.get(name).hidden;
    if (isTurned) before.set(name, { open: [], hidden: hidden + open.length });
  }
  const now = survey(root);
  const sent = destinations(oldLayout, newLayout);
  const trips = tripsBetween(before, after, plays, sent).filter(({ to }) => now.has(to) || !to);
  const sweepMs = trips.some((trip) => trip.isSent) ? SWEEP_MS : 0;
  const source = now.get([...after.keys()][0]);
  const later = trips.filter((trip) => !trip.played && !trip.isSent && trip.from !== trip.to);
  const waitMs = trips.some((trip) => trip.played) ? LOOK_MS : 0;
  const gapMs = Math.min(GAP_MS, DEAL_MS / later.length);
  const emptied = new Set(later.filter((trip) => trip.card).map((trip) => trip.from));
  const backs = new Map();
  const centre = motion.place(root.querySelector(".centre"));

  const flights = trips.map((trip) => {
    const start = seen.get(trip.card) ?? seen.get(trip.from) ?? source;
    const waits = later.includes(trip) || (!trip.played && emptied.has(trip.from));
    const delayMs = waits ? waitMs + Math.max(0, later.indexOf(trip)) * gapMs : 0;
    const delay = trip.isSent ? 0 : pace * (sweepMs + delayMs);
    const timing = { delay, duration: pace * FLIGHT_MS };
    const element = realCard(root, trip, backs);
    if (element) return arrive(element, start, timing, trip.from !== trip.to, seen.has(trip.card));
    const end = now.get(trip.to) ?? start;
    if (trip.from === trip.to) return haunt(root, trip.card, [start, start], timing, 0);
    if (!trip.played) return haunt(root, trip.card, [start, end], timing, 6);
    const middle = { ...centre, size: source.size * 1.15 };
    return haunt(
      root,
      trip.card,
      [start, middle, middle, end],
      { duration: pace * (LOOK_MS + FLIGHT_MS) },
      7,
    );
  });
  // All are measured before any starts, since each start would have the page laid out again.
  const homes = flights.map(({ element }) => motion.place(element));
  await Promise.all(flights.map(({ start }, n) => start(homes[n])));
}

/** Where those cards go that no count accounts for: a trick to its winner, and a pass onward. */
function destinations(before, after) {
  if (isFinished(before?.trick) && isSame(before.trick, after.last_trick)) {
    return new Map(before.trick.cards.map(([, card]) => [card, `plate ${before.trick.winner}`]));
  }
  if (!before || before.received.length || !after.received.length) return new Map();
  const { hand, piles } = before.seats[after.viewer];
  const cards = [...hand, ...piles.flatMap((pile) => pile.faces)];
  return new Map(cards.map((card) => [card, "centre trick"]));
}

/** Every `{card, from, to, played, isSent}` that accounts for the change. A null card is a back. */
function tripsBetween(before, after, plays, sent) {
  const whereIs = (places) =>
    new Map([...places].flatMap(([name, { open }]) => open.map((card) => [card, name])));
  const [was, is] = [whereIs(before), whereIs(after)];
  const gains = new Map(
    [...after].map(([name, { hidden }]) => [name, hidden - (before.get(name)?.hidden ?? 0)]),
  );
  const players = new Map(
    plays.flatMap(({ seat, cards }) => cards.map((card) => [card, `hand ${seat}`])),
  );

  /** Take one from the count of a place that lost (-1) or gained (1) unseen cards. */
  const claim = (sign, preferred) => {
    const rank = ([name, gain]) =>
      1000 * (name === preferred) + 100 * !name.startsWith("hand") + sign * gain;
    const [best] = [...gains]
      .filter(([, gain]) => sign * gain > 0)
      .sort((a, b) => rank(b) - rank(a));
    if (best) gains.set(best[0], best[1] - sign);
    return best?.[0];
  };

  const trips = [];
  for (const [card, hand] of players) {
    if (!was.has(card)) {
      was.set(card, hand);
      gains.set(hand, gains.get(hand) + 1);
    }
  }
  for (const [card, from] of was) {
    const to = is.get(card) ?? sent.get(card) ?? claim(1, players.has(card) ? null : from);
    trips.push({
      card,
      from,
      to,
      played: players.has(card),
      isSent: !is.has(card) && sent.has(card),
    });
  }
  for (const [card, to] of is) {
    const from = was.has(card) ? to : claim(-1, to);
    if (from !== to) trips.push({ card, from, to });
  }
  for (const [to, gain] of [...gains]) {
    for (let n = 0; n < Math.min(gain, MOST_BACKS); n++) {
      const from = claim(-1, null);
      if (from || !to.startsWith("centre")) trips.push({ card: null, from, to });
    }
  }
  return trips;
}

/** The element that a trip ends as, if it can be seen there. */
function realCard(root, { card, to }, backs) {
  if (card) return root.querySelector(`.slot [data-card="${card}"]`);
  if (!to.startsWith("hand")) return null;
  if (!backs.has(to)) backs.set(to, [...root.querySelectorAll(`[data-place="${to}"] .back`)]);
  return backs.get(to).pop();
}

function arrive(element, from, timing, isInTheAir, wasOpen) {
  const start = (home) => {
    if (Math.hypot(home.x - from.x, home.y - from.y) < 1) return null;
    const lift = isInTheAir ? { zIndex: 6 } : {};
    const frames = [from, home].map((there) => ({ ...motion.displaced(home, there), ...lift }));
    if (!wasOpen) {
      // It must not lie on the stock, face up, while it waits its turn.
      frames[0].opacity = 0;
      frames.splice(1, 0, { opacity: 1, offset: 0.1 });
    }
    return motion.play(element, frames, timing);
  };
  return { element, start };
}

/** Move a card that is no longer to be seen on the table, and then let it go. */
function haunt(root, card, stops, timing, zIndex) {
  const ghost = cardElement(card);
  ghost.classList.add("ghost");
  ghost.setAttribute("aria-hidden", "true");
  root.append(ghost);
  const start = async (home) => {
    const frames = stops.map((there) => ({ ...motion.displaced(home, there), zIndex }));
    await motion.play(ghost, frames, timing);
    ghost.remove();
  };
  return { element: ghost, start };
}
