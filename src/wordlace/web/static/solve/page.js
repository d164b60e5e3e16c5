/** The Solve page: takes a board, counts its solutions and, on request, shows them. */

import { api, LatestTask, readBase64 } from "../common/api.js";
import { BoardView, difficultyOf } from "../common/board.js";
import { button, byId, el, html, input, onFile, onSubmit, plural, say } from "../common/dom.js";
import { fetchBoard, parseLink, playLink } from "../common/links.js";
import { load, save } from "../common/store.js";
import { saveTimesPuzzle } from "../common/times.js";
import { hideAnswers, showAnswers } from "./answers.js";

const LENGTHS_SHOWN = 4;
const message = el("message");
const opening = new LatestTask(message);
const counting = new LatestTask(message);

/**
 * @typedef {object} OpenBoard
 * @property {import("../common/board.js").Board} board
 * @property {BoardView} view
 * @property {{board: string, accepted: string[], exclude: string[]}} request
 * @property {(words: string[]) => void} setRefused
 */

/** @type {OpenBoard | null} */
let current = null;

/**
 * @param {string} status
 * @param {(signal: AbortSignal) => Promise<import("../common/board.js").Board>} fetcher
 */
function open(status, fetcher) {
  say(message, status);
  opening.run(async (signal) => {
    const board = await fetcher(signal);
    const stored = load("solve");
    const exclude =
      stored?.code === board.code && Array.isArray(stored.refused) ? stored.refused : [];
    const request = { board: board.code, accepted: board.accepted, exclude };
    current = { board, view: new BoardView(el("board"), board), request, setRefused };
    input("sides").value = board.board;
    input("doubles").checked = board.doubles;
    byId("play-it", HTMLAnchorElement).href = playLink(board.code);
    el("about").textContent = difficultyOf(board);
    el("found").hidden = false;
    showCounts({});
    if (!board.accepted.length) say(message, "");
    else if (saveTimesPuzzle(board)) say(message, "Using this puzzle's own words.");
    else say(message, "Using this puzzle's own words, which this browser cannot keep for play.");
    reveal(false);
    await setRefused(exclude);
    el("counts").closest("section")?.scrollIntoView({ block: "nearest" });
  });
}

/** @param {string[]} refused */
function setRefused(refused) {
  if (!current) return;
  const { board, request } = current;
  request.exclude = refused;
  save("solve", { code: board.code, refused });
  if (!el("answers").hidden) showAnswers(current);
  return counting.run(async (signal) => {
    const note = el("counted");
    say(note, el("counts").hasChildNodes() ? "" : "Counting…");
    const { status, counts } = await api("count", request, signal).finally(
      () => signal.aborted || say(note, ""),
    );
    showCounts(counts);
    if (status !== "complete") say(note, "Time ran out before longer chains were counted.");
  });
}

/** @param {Record<string, string>} counts */
function showCounts(counts) {
  const rows = Object.entries(counts).map(([length, count]) => [
    html("dt", {}, `In ${plural(Number(length), "word")}`),
    html("dd", {}, BigInt(count).toLocaleString("en")),
  ]);
  const shortest = Object.values(counts).findIndex((count) => count !== "0") + 1;
  const shown = Math.max(LENGTHS_SHOWN, shortest);
  el("counts").replaceChildren(...rows.slice(0, shown).flat());
  el("long-counts").replaceChildren(...rows.slice(shown).flat());
  el("longer").hidden = rows.length <= shown;
}

/** @param {boolean} isShown */
function reveal(isShown) {
  button("reveal").ariaExpanded = String(isShown);
  button("reveal").textContent = `${isShown ? "Hide" : "Reveal"} the answers`;
  el("answers").hidden = !isShown;
  if (!current) return;
  if (isShown) showAnswers(current, true);
  else hideAnswers(current);
}

/** Open the typed board. Unchanged sides reopen the current one by its code, keeping its words. */
function openTyped() {
  const [typed, doubles] = [input("sides").value, input("doubles").checked];
  const shown = current?.board;
  const board = typed === shown?.board && doubles === shown.doubles ? shown.code : typed;
  open("", (signal) => fetchBoard(parseLink(typed) ?? { board, doubles }, signal));
}

onSubmit("typed", openTyped);
input("doubles").addEventListener("change", () => input("sides").value && openTyped());
button("today").addEventListener("click", () =>
  open("Asking the Times…", (signal) => api("boards/times", {}, signal)),
);
button("choose").addEventListener("click", () => input("file").click());
onFile(input("file"), (file) =>
  open("", async (signal) => api("boards/read", { content: await readBase64(file) }, signal)),
);
button("reveal").addEventListener("click", () => reveal(Boolean(el("answers").hidden)));

const stored = load("solve");
if (stored) open("", (signal) => fetchBoard({ board: stored.code }, signal));
