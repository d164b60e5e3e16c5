/** The Solve page: opens a board, and hands it to the parts that help with it. */

import { api, LatestTask, readBase64, UserError } from "../common/api.js";
import { BoardView, difficultyOf } from "../common/board.js";
import { button, byId, el, input, onFile, onSubmit, say } from "../common/dom.js";
import { fetchBoard, findBoard, playLink } from "../common/links.js";
import { load, save } from "../common/store.js";
import { saveTimesPuzzle, sidesKey, timesPuzzleOn } from "../common/times.js";
import { openAnswers } from "./answers.js";
import { openCounts } from "./counts.js";
import { openPosition } from "./position.js";
import { openRefusals } from "./refusals.js";

/**
 * @typedef {import("../common/board.js").Board} Board
 * @typedef {{board: Board, view: BoardView}} OpenBoard
 * @typedef {{origin: Board, doubles: boolean}} Choice A puzzle, and whether to add doubles to it.
 */

const DAY = /^(today$|yesterday$|\d)/i;
const [message, blank] = [el("message"), el("blank")];
const opening = new LatestTask(message);

/** The last puzzle that was opened, as it was before Doubles was ticked. @type {Board | null} */
let latest = null;
/** The day that the Times is being asked for. @type {string | null} */
let awaitedDay = null;

/**
 * @param {string} status What to say meanwhile.
 * @param {(signal: AbortSignal) => Promise<Choice>} choose
 */
function open(status, choose) {
  awaitedDay = null;
  say(message, status);
  return opening.run(async (signal) => {
    const { origin, doubles } = await choose(signal);
    let board = origin;
    if (doubles && !origin.doubles) {
      const { code, accepted, date } = origin;
      board = { ...(await api("boards/parse", { board: code, accepted, doubles }, signal)), date };
    }
    latest = origin;
    save("solve", { code: origin.code, doubles });
    show(board);
  });
}

/** @param {Board} board */
function show(board) {
  input("sides").value = board.board;
  input("doubles").checked = board.doubles;
  byId("play-it", HTMLAnchorElement).href = playLink(board.code);
  const about = [board.accepted.length && "The Times", dateOf(board), difficultyOf(board)];
  el("about").textContent = about.filter(Boolean).join(" · ");
  if (!board.accepted.length) say(message, board.remark ?? "");
  else if (saveTimesPuzzle(board)) say(message, "Using this puzzle's own words.");
  else say(message, "Using this puzzle's own words, which this browser cannot keep for play.");
  handOut({ board, view: new BoardView(el("board"), board) });
  if (!board.remark) el("position").scrollIntoView({ block: "nearest" });
}

/** @param {OpenBoard | null} opened */
function handOut(opened) {
  el("found").hidden = !opened;
  for (const part of [openRefusals, openAnswers, openPosition, openCounts]) part(opened);
}

function close() {
  opening.cancel();
  awaitedDay = null;
  say(message, "");
  el("board").replaceChildren(blank);
  handOut(null);
}

/** @param {Board} board */
function dateOf({ date }) {
  return date && new Date(date).toLocaleDateString("en", { dateStyle: "medium", timeZone: "UTC" });
}

/** @param {Board} origin */
const asItIs = (origin) => ({ origin, doubles: false });

/** @param {string} day "today", "yesterday" or a date. */
function openDay(day) {
  if (day === awaitedDay) return;
  open("Asking the Times…", async (signal) => {
    awaitedDay = day;
    try {
      return asItIs(await api("boards/times", { day }, signal));
    } finally {
      if (!signal.aborted) awaitedDay = null;
    }
  });
}

function openTyped() {
  const [typed, doubles] = [input("sides").value.trim(), input("doubles").checked];
  const named = findBoard(typed, false);
  if (named.times) return openDay(named.times);
  if (named.board && DAY.test(named.board)) return openDay(typed);
  close();
  open("", async (signal) => {
    if (!typed) throw new UserError("type the board's sides, like abc-def-ghi-jkl.");
    const board = await fetchBoard(named, signal);
    // A code or a daily's link has digits, and carries its own rules.
    if (/\d/.test(typed)) return asItIs(board);
    return { origin: (await knownPuzzle(board, doubles, signal)) ?? board, doubles };
  });
}

/**
 * The puzzle that these sides were opened as before. It has the words and answer that sides lack.
 * @param {Board} typed
 * @param {boolean} doubles
 * @param {AbortSignal} signal
 */
async function knownPuzzle(typed, doubles, signal) {
  if (latest && sidesKey(latest) === sidesKey(typed) && (doubles || !latest.doubles)) return latest;
  const times = timesPuzzleOn(typed);
  return times && fetchBoard({ board: times.code }, signal);
}

onSubmit("typed", openTyped);
input("sides").addEventListener("input", close);
input("doubles").addEventListener("change", () => input("sides").value && openTyped());
for (const day of ["today", "yesterday"]) button(day).addEventListener("click", () => openDay(day));
button("choose").addEventListener("click", () => input("file").click());
onFile(input("file"), (file) =>
  open("", async (signal) =>
    asItIs(await api("boards/read", { content: await readBase64(file) }, signal)),
  ),
);

const stored = load("solve");
if (stored?.code) {
  open("", async (signal) => ({
    origin: await fetchBoard({ board: stored.code }, signal),
    doubles: stored.doubles === true,
  }));
}
