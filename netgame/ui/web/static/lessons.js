// A lesson's title and marks, and the progress that a friend's browser keeps for itself.

import { byId, say } from "./dom.js";
import { brought, store, stored } from "./memory.js";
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

/** Add to the numbers of a game's lessons that are done, and return them all. */
function noteDone(game, done) {
  const progress = stored("lessons");
  const all = [...new Set([progress[game], done].flat())].filter(Number.isSafeInteger);
  if (all.length) store("lessons", { ...progress, [game]: all });
  return all;
}

for (const [game, done] of Object.entries(brought("lessons"))) noteDone(game, done);

/** Keep what the host's program knows, and return what it has yet to be told, if anything. */
export function mergeProgress([game, done]) {
  const all = noteDone(game, done);
  return all.length > done.length && { type: "learned", game, done: all.slice(0, 99) };
}
