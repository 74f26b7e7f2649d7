// A lesson's title and marks, and the progress that a friend's browser keeps for itself.

import { byId, say } from "./dom.js";
import { sentence } from "./words.js";

const UNMARKED = ".pointed";
let marked = UNMARKED;
/** The style's rules for what is marked, each with the selector that it began with. */
let marking = null;

export function drawLesson({ lesson, seats }, trouble) {
  document.body.toggleAttribute("data-lesson", Boolean(lesson));
  byId("leave-lessons").hidden = !lesson || Boolean(trouble);
  say(byId("lesson"), !trouble && lesson?.heading);
  say(byId("lesson-hint"), !trouble && lesson?.hint && sentence(lesson.hint, seats));
  const marks = (lesson?.marks ?? []).map(
    (topic) => `[data-topic="${CSS.escape(topic)}"], #moves [data-move="${CSS.escape(topic)}"]`,
  );
  mark(marks.length ? `:is(${marks.join()})` : UNMARKED);
}

/** Cards are drawn anew at every touch, so a rule marks them where an attribute would be lost. */
function mark(wanted) {
  if (wanted === marked) return;
  marked = wanted;
  marking ??= [...byId("styles").sheet.cssRules]
    .map((rule) => [rule, rule.selectorText])
    .filter(([, selector]) => selector?.includes(UNMARKED));
  for (const [rule, selector] of marking) rule.selectorText = selector.replace(UNMARKED, marked);
}

/** It has the numbers of the lessons that are done, under each game's name. */
function progress() {
  try {
    return JSON.parse(localStorage.lessons) ?? {};
  } catch {
    return {}; // There is none yet, or storage is blocked.
  }
}

/** Keep what the host's program knows, and return what it has yet to be told, if anything. */
export function mergeProgress([game, done]) {
  const kept = [progress()[game]].flat().filter(Number.isSafeInteger);
  const all = [...new Set([...kept, ...done])];
  try {
    if (all.length > kept.length)
      localStorage.lessons = JSON.stringify({ ...progress(), [game]: all });
  } catch {} // Then it lasts as long as the host's program does.
  return all.length > done.length && { type: "learned", game, done: all.slice(0, 99) };
}
