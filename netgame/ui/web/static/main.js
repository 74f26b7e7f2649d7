// The page: it shows each change that the program sends, in order, and sends back what is clicked.

import { keepAwake } from "./awake.js";
import { drawBar, drawHeader, showRefusal } from "./bar.js";
import { loadRanks } from "./card-art.js";
import {
  close as closeDialog,
  openEvening,
  openLinks,
  openReading,
  openRenaming,
} from "./dialogs.js";
import { byId, say } from "./dom.js";
import { Heirs } from "./heirs.js";
import { drawHints } from "./hints.js";
import { dropFocus, keepFocus, listenToKeys } from "./keys.js";
import { followKnock } from "./knock.js";
import { message, speakAs } from "./language.js";
import { drawLesson, mergeProgress } from "./lessons.js";
import { Link } from "./link.js";
import * as motion from "./motion.js";
import { drawOffers, withHeirs } from "./offers.js";
import { listenToPresses, payOwed } from "./presses.js";
import { drawReview } from "./review.js";
import { drawRoom, ring } from "./room.js";
import { openScoreSheet } from "./score-sheet.js";
import { adopt, keep, offerLanguages } from "./settings.js";
import { addChat, addHistory, clearFeeds, clearHistory, countUnread, openTab } from "./side.js";
import { sound } from "./sound.js";
import { Stage } from "./stage.js";
import { openMenu } from "./table-menu.js";
import { explain, followTable, listenForQuestions, stopExplaining } from "./tips.js";
import { openLastTrick } from "./trick.js";

const ON_STAGE = [
  "table",
  "layout",
  "lobby",
  "links",
  "seats",
  "curtain",
  "naming",
  "door",
  "people",
  "near",
  "barrier",
  "waiting",
  "ended",
  "settings",
];
const PRESSABLE = ["move", "line", "tab", "off", "topic", "follow", "claim"]
  .map((name) => `[data-${name}]`)
  .join();
const MOST_ANIMATED = 8;
const dropped = () => ({
  brief: message("reconnecting"),
  text: message("The connection has dropped. Trying again ..."),
});
const GONE_AFTER_MS = 6000;
const SLIP_MS = 1000;

const queue = [];
const awaited = [];
let stage = new Stage(send);
let state = {};
let trouble = null;
let lostAt = null;
let unanswered = null;
let isTypingLate = false;
let movedAt = -Infinity;
let isFresh = true;
let isShowing = false;

loadRanks();

const heirs = new Heirs(() => {
  if (heirs.found.length) closeDialog();
  enqueue(drawFrame);
});
const link = new Link({
  opened() {
    lostAt = null;
    heirs.stop();
    enqueue(startAfresh);
  },
  heard({ changes, reply }) {
    for (const change of changes)
      enqueue(() => (change.html ? changeLanguage(change.html) : show(change)));
    if (reply) enqueue(() => answer(reply));
  },
  lost(cause) {
    lostAt ??= Date.now();
    const text = cause || (Date.now() - lostAt > GONE_AFTER_MS && state.gone);
    enqueue(() => suffer(text ? { brief: message("not answering"), text } : dropped()));
    heirs.look();
  },
  ended(reason, hasHostGone) {
    enqueue(() => suffer({ brief: message("closed"), text: reason }));
    if (hasHostGone) heirs.look();
  },
});

/** The state as it is drawn: with no move on offer while none could be sent. */
function shown() {
  const layout = trouble && state.layout ? { ...state.layout, choices: [] } : state.layout;
  const waiting = state.waiting && { ...state.waiting, isOver: Boolean(trouble) };
  return { ...state, layout, waiting };
}

async function enqueue(step) {
  queue.push(step);
  if (isShowing) return;
  isShowing = true;
  try {
    while (queue.length) {
      if (queue.length > MOST_ANIMATED) motion.skip();
      await queue.shift()();
    }
  } finally {
    isShowing = false;
    motion.resume();
  }
  keepFocus();
}

function startAfresh() {
  [trouble, unanswered, isFresh, awaited.length] = [null, null, true, 0];
  state = { ...state, barrier: null, waiting: null, door: null, outside: false };
  clearFeeds();
  showRefusal("");
}

async function show({ history = [], chat = [], plays = [], rings = [], ...change }) {
  if (change.table && state.table && change.table !== state.table) {
    stage = new Stage(send);
    closeDialog();
  }
  if ("lesson" in change && change.lesson?.id !== state.lesson?.id) changeLesson();
  const untold = change.learned && mergeProgress(change.learned);
  if (untold && link.send(untold)) awaited.push(null);
  if (change.barrier) state = {}; // Nothing of the seat stays on a device that has lost it.
  if ("curtain" in change && change.curtain !== (state.curtain ?? null)) handOver();
  if (change.losses && change.losses !== state.losses) loseTurn();
  if ("timeouts" in change) document.body.dataset.timeouts = change.timeouts;
  const wasDue = state.status?.mood === "act";
  // A long list of choices is left out for as long as it stays the same.
  if (change.layout) change.layout.choices ??= state.layout.choices;
  state = { ...state, ...change };
  adopt(change.settings);
  const isStaged = ON_STAGE.some((part) => part in change);
  if (isStaged) stage.survey();
  const isAmongOthers = !state.alone && !state.lesson;
  if (!isFresh && isAmongOthers && !wasDue && state.status.mood === "act") sound("turn");
  else if (plays.length) sound("move");
  addHistory(history, state.seats);
  addChat(chat, !isFresh);
  isFresh = false;
  if (rings.includes("nudge")) ring();
  if (change.refusal || change.layout || change.lesson)
    showRefusal(change.refusal ?? "", state.seats);
  const restage = () => isStaged && stage.show(shown(), plays, queue.length > 3 ? 0.5 : 1);
  // Beads must land before the next move; cards can be played while others are still in the air.
  const isBoard = state.layout?.kind === "board";
  if (isBoard) await restage();
  drawFrame();
  const flying = isBoard || restage();
  byId("stage").dataset.seq = state.seq;
  keepFocus();
  followTable(state, "layout" in change);
  // A clock's tick or a chat line may come first, with the choices of before the move.
  if ("layout" in change || "curtain" in change) {
    payOwed(state.curtain || state.layout?.choices.length > 0);
  }
  await flying;
}

/** The program follows this with the whole table and its history, in the new language. */
function changeLanguage(html) {
  speakAs(html);
  stage = new Stage(send);
  loadRanks();
  clearHistory();
  countUnread();
  stopExplaining();
}

/** Something else has ended the turn, so nothing that was begun for it may become a move. */
function loseTurn() {
  isTypingLate = Boolean(byId("say").elements.text.value);
  stage.putBack();
}

/** A lesson has its own history, and nothing that was typed for it is for the next table. */
function changeLesson() {
  const input = byId("say").elements.text;
  if (input.value.startsWith("/") && input.value.trim() !== unanswered) input.value = "";
  clearHistory();
  showRefusal("");
  stopExplaining();
  scrollTo(0, 0);
}

/** Leave nothing of one person's for the next. */
function handOver() {
  byId("say").reset();
  showRefusal("");
  closeDialog();
  dropFocus();
  stopExplaining();
  stage.putBack();
}

function drawFrame() {
  if (state.replay) document.body.dataset.replay = state.review || state.hints ? "coached" : "bare";
  else delete document.body.dataset.replay;
  document.body.toggleAttribute("data-outside", Boolean(state.outside));
  if (state.outside) offerLanguages();
  byId("side").toggleAttribute("data-alone", Boolean(state.alone));
  byId("say").elements.text.placeholder = state.alone ? state.examples : message("Say something");
  drawHeader(state, withHeirs(trouble, heirs));
  drawBar(state, withHeirs(trouble, heirs));
  drawLesson(state, trouble);
  drawOffers(state, trouble, heirs);
  keepAwake(Boolean(state.layout && !trouble && !state.replay && state.status.mood !== "over"));
  followKnock(trouble ? null : state.knock, Boolean(state.lobby));
  drawHints(state, send);
  drawReview(state);
  drawRoom(trouble ? { room: state.room } : state, send);
  say(byId("caveat"), state.caveat);
}

function answer({ refused, reading, moved, room, invite, renaming, tip }) {
  const then = awaited.shift();
  if (refused && state.lesson) stage.putBack();
  if (refused) showRefusal(refused, state.seats);
  if (refused && byId("evening")) closeDialog();
  if (reading?.word === "last" && state.layout?.last_trick) openLastTrick(state);
  else if (reading?.word === "score" && state.layout?.sheet) openScoreSheet(state);
  else if (reading) openReading(reading);
  if (invite) openLinks(invite);
  if (renaming) openRenaming(send);
  if (room) {
    openEvening();
    drawRoom(state, send);
  }
  then?.({ refused, moved, tip });
}

function suffer(what) {
  trouble = what;
  drawFrame();
  stage.draw(shown());
}

function send(request, then) {
  showRefusal("");
  const where = request.type === "line" && { lesson: state.lesson?.id ?? "" };
  if (link.send({ ...request, ...where })) awaited.push(then);
  else showRefusal(message("That was not sent, because the connection is down."));
}

function choose(name, value) {
  keep(name, value);
  send({ type: "setting", name, value }, () => {
    if (name === "language" && byId("dialog").open) openMenu(state, choose, "settings");
  });
  enqueue(() => stage.draw(shown()));
}

function move(text) {
  movedAt = performance.now();
  for (const element of document.querySelectorAll("[data-move]")) {
    delete element.dataset.move;
    element.setAttribute("aria-disabled", "true");
  }
  motion.skip();
  send({ type: "line", text, seen: state.seq }, ({ moved }) => moved || stage.draw(shown()));
  if (!isShowing) motion.resume();
}

addEventListener("click", (event) => {
  const pressed = event.target.closest(`button, ${PRESSABLE}`);
  const { move: text, line, tab, off, topic, follow, claim } = pressed?.dataset ?? {};
  // The second half of a double click is owed no explanation.
  const isMeant = event.detail < 2 && performance.now() - movedAt > SLIP_MS;
  if (state.replay && isShowing) motion.skip();
  if (text) move(text);
  else if (off) isMeant && showRefusal(off, state.seats);
  else if (topic && !pressed.matches(".pick, [aria-haspopup]")) {
    if (isShowing) motion.skip();
    if (isMeant) explain(pressed);
  } else if (line) send({ type: "line", text: line });
  else if (follow) heirs.follow(follow);
  else if (claim) send({ type: "sit", name: claim });
  else if (tab) openTab(tab);
  else if (event.target === byId("dialog")) closeDialog();
  else if (isShowing && byId("stage").contains(event.target)) motion.skip();
});

byId("say").addEventListener("submit", (event) => {
  event.preventDefault();
  const input = event.target.elements.text;
  const typed = input.value.trim();
  if (!typed || typed === unanswered) return;
  unanswered = typed;
  const isCommand = typed.startsWith("/");
  const text = isCommand ? typed.slice(1) : `say ${typed}`;
  send({ type: "line", text, is_typed: isCommand, is_late: isTypingLate }, ({ refused }) => {
    unanswered = null;
    if ((!refused || isTypingLate) && input.value.trim() === typed) input.value = "";
  });
});

byId("say").addEventListener("beforeinput", ({ target }) => {
  if (target.selectionEnd - target.selectionStart === target.value.length) isTypingLate = false;
});

byId("hint").addEventListener("click", () => {
  if (!byId("hint").dataset.off) send({ type: "hints", open: !state.hints });
});
byId("menu").addEventListener("click", () => openMenu(state, choose));
byId("language").addEventListener("change", ({ target }) => choose("language", target.value));
const resized = new ResizeObserver(() => stage.fit());
for (const part of ["stage", "bar"]) resized.observe(byId(part));
addEventListener("resize", () => stage.fit());
addEventListener("visibilitychange", () => isShowing && motion.skip());
listenToPresses();
listenForQuestions((request, then) => link.send(request) && awaited.push(then));
listenToKeys(() => stage.putBack());
