// Moving things across the table. Nothing moves for a player who has asked for reduced motion.

import { setting } from "./settings.js";

const RATES = { slow: 0.6, normal: 1, fast: 2 };
const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const running = new Set();
let isSkipping = false;

export const isWanted = () =>
  setting("speed") in RATES && !reduced.matches && !document.hidden && !isSkipping;

/** Finish what is moving, and move nothing more until `resume`. */
export function skip() {
  isSkipping = true;
  for (const animation of running) animation.finish();
}

export function resume() {
  isSkipping = false;
}

export async function play(element, keyframes, options) {
  if (!isWanted()) return;
  const animation = element.animate(keyframes, {
    easing: "ease-in-out",
    fill: "backwards",
    ...options,
  });
  animation.playbackRate = RATES[setting("speed")];
  running.add(animation);
  await animation.finished.catch(() => {});
  running.delete(animation);
}

/** Leave the table as it is for a look. Nothing moves, so reduced motion does not cut it short. */
export async function rest(durationMs) {
  if (document.hidden || isSkipping) return;
  const pause = {};
  await new Promise((finish) => {
    running.add(Object.assign(pause, { finish }));
    setTimeout(finish, durationMs / (RATES[setting("speed")] ?? RATES.fast));
  });
  running.delete(pause);
}

export function place(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, size: Math.min(width, height) };
}

/** The keyframe that shows something which lies at `home` at `there` instead. */
export function displaced(home, there) {
  return {
    translate: `${there.x - home.x}px ${there.y - home.y}px`,
    scale: there.size / home.size,
  };
}
