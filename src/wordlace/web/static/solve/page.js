/** The Solve page: takes a board, counts its solutions and, on request, shows them. */

import { ask, contentOf, Latest } from "../common/api.js";
import { BoardView, difficultyOf } from "../common/board.js";
import { button, byId, html, input, onFile, onSubmit, part, plural, say } from "../common/dom.js";
import { boardOf, choiceIn, playLink } from "../common/links.js";
import { load, save } from "../common/store.js";
import { keepTimesPuzzle } from "../common/times.js";
import { hideAnswers, showAnswers } from "./answers.js";

const LENGTHS_SHOWN = 4;
const message = part("message");
const opening = new Latest(message);
const counting = new Latest(message);

/**
 * @typedef {object} Case
 * @property {import("../common/board.js").Board} board
 * @property {BoardView} view
 * @property {{board: string, accepted: string[], exclude: string[]}} question
 * @property {(words: string[]) => void} setRefused
 */

/** @type {Case | null} */
let current = null;

/**
 * @param {string} doing
 * @param {(signal: AbortSignal) => Promise<import("../common/board.js").Board>} get
 */
function open(doing, get) {
  say(message, doing);
  opening.run(async (signal) => {
    const board = await get(signal);
    const kept = load("solve");
    const exclude = kept?.code === board.code && Array.isArray(kept.refused) ? kept.refused : [];
    const question = { board: board.code, accepted: board.accepted, exclude };
    current = { board, view: new BoardView(part("board"), board), question, setRefused };
    input("sides").value = board.board;
    input("doubles").checked = board.doubles;
    byId("play-it", HTMLAnchorElement).href = playLink(board.code);
    part("about").textContent = difficultyOf(board);
    part("found").hidden = false;
    showCounts({});
    if (!board.accepted.length) say(message, "");
    else if (keepTimesPuzzle(board)) say(message, "Using this puzzle's own words.");
    else say(message, "Using this puzzle's own words, which this browser cannot keep for play.");
    reveal(false);
    await setRefused(exclude);
    part("counts").closest("section")?.scrollIntoView({ block: "nearest" });
  });
}

/** @param {string[]} refused */
function setRefused(refused) {
  if (!current) return;
  const { board, question } = current;
  question.exclude = refused;
  save("solve", { code: board.code, refused });
  if (!part("answers").hidden) showAnswers(current);
  return counting.run(async (signal) => {
    const note = part("counted");
    say(note, part("counts").hasChildNodes() ? "" : "Counting…");
    const { status, counts } = await ask("count", question, signal).finally(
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
  const shown = Math.max(
    LENGTHS_SHOWN,
    Object.values(counts).findIndex((count) => count !== "0") + 1,
  );
  part("counts").replaceChildren(...rows.slice(0, shown).flat());
  part("long-counts").replaceChildren(...rows.slice(shown).flat());
  part("longer").hidden = rows.length <= shown;
}

/** @param {boolean} isShown */
function reveal(isShown) {
  button("reveal").ariaExpanded = String(isShown);
  button("reveal").textContent = `${isShown ? "Hide" : "Reveal"} the answers`;
  part("answers").hidden = !isShown;
  if (!current) return;
  if (isShown) showAnswers(current, true);
  else hideAnswers(current);
}

/** Sides that are still those of the open board mean that board, with all that came with it. */
function openTyped() {
  const [typed, doubles] = [input("sides").value, input("doubles").checked];
  const shown = current?.board;
  const board = typed === shown?.board && doubles === shown.doubles ? shown.code : typed;
  open("", (signal) => boardOf(choiceIn(typed) ?? { board, doubles }, signal));
}

onSubmit("typed", openTyped);
input("doubles").addEventListener("change", () => input("sides").value && openTyped());
button("today").addEventListener("click", () =>
  open("Asking the Times…", (signal) => ask("boards/times", {}, signal)),
);
button("choose").addEventListener("click", () => input("file").click());
onFile(input("file"), (file) =>
  open("", async (signal) => ask("boards/read", { content: await contentOf(file) }, signal)),
);
button("reveal").addEventListener("click", () => reveal(Boolean(part("answers").hidden)));

const kept = load("solve");
if (kept) open("", (signal) => boardOf({ board: kept.code }, signal));
