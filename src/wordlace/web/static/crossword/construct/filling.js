/** Fills the grid or the region. Ink and clued entries stay, and other pencil may be replaced. */

import { api, LatestTask } from "../../common/api.js";
import { button, plural, say } from "../../common/dom.js";
import { cluedCells } from "../cluing.js";
import { ask, offer } from "../parts/dialogs.js";
import { gridOf, positionOf } from "../wire.js";
import { hasInk, isEmpty, withLetters, withoutPencil } from "../work.js";
import { pencilledIn } from "./changes.js";
import { offerRepairs } from "./repairs.js";
import { awaitSlots } from "./slots.js";
import { editCells, message, state, update, watch } from "./state.js";

/** @import { Cell } from "../work.js" */
/** @typedef {"unclued pencil" | "pencil" | "all"} Erasable The letters that a fill may replace. */

// How long to look for a fill that keeps the letters in pencil.
const SECONDS_WITH_PENCIL = 1;

const filling = new LatestTask(message);
/** The cells that the running fill began from. @type {Cell[]} */
let startCells = [];
/** The region whose ink the user has chosen to keep. @type {unknown} */
let keepsInkIn;

/** @param {number} at */
const isInScope = (at) => !state.region.size || state.region.has(at);
/** @param {(cell: Cell) => unknown} test */
const inScope = (test) => state.work.cells.filter((cell, at) => isInScope(at) && test(cell));
const hasPencil = () => inScope((cell) => cell.pencil).length > 0;

/** An empty cell that is in no slot can never be filled, so it does not count. */
function hasGaps(cells = state.work.cells) {
  const indices = state.slots.length
    ? state.slots.flatMap((slot) => slot.cells)
    : [...cells.keys()];
  return indices.some((at) => isInScope(at) && isEmpty(cells[at]));
}

export function setUpFilling() {
  button("fill").addEventListener("click", fillOrStop);
  watch(() => {
    if (state.isFilling && state.work.cells !== startCells)
      stop("Stopped, as the grid has changed.");
    const again = hasPencil() && !hasGaps() ? "Another fill" : "Fill";
    button("fill").textContent = state.isFilling
      ? "Stop"
      : state.region.size
        ? "Fill region"
        : again;
    message.classList.toggle("busy", state.isFilling);
  });
}

/** The actions on the letters in the region, or in the whole grid. */
export function letterActions() {
  /** @type {(label: string, change: (cell: Cell) => Cell) => import("../parts/menu.js").Action} */
  const action = (label, change) => ({
    label: label + (state.region.size ? " in the region" : ""),
    run: () => editCells((cell, at) => (isInScope(at) ? change(cell) : cell)),
  });
  return [
    hasPencil() && action("Erase the pencil", withoutPencil),
    hasPencil() && action("Ink in the pencil", (cell) => withLetters(cell, cell.letters)),
    action("Erase all letters", (cell) => withLetters(cell)),
  ];
}

export async function fillOrStop() {
  if (state.isFilling) return stop();
  const ink = inScope(hasInk).length;
  if (!state.region.size || !ink || hasGaps() || (keepsInkIn === state.region && hasPencil()))
    return start("unclued pencil");
  const choices = ["Replace them", ...(hasPencil() ? ["Keep them"] : [])];
  const question = `The region holds ${plural(ink, "letter")} of yours, in ink.`;
  const choice = await ask("Refill the region?", [question], choices);
  if (choice === choices[1]) keepsInkIn = state.region;
  if (choice) start(choice === choices[0] ? "all" : "unclued pencil");
}

export function stop(why = "Stopped.") {
  filling.cancel();
  update({ isFilling: false });
  say(message, why);
}

/** @param {Erasable} erasable */
function start(erasable) {
  startCells = state.work.cells;
  update({ isFilling: true, marked: new Set() });
  say(message, "Filling…");
  filling.run(async (signal) => {
    try {
      await awaitSlots();
      await fill(erasable, signal);
    } finally {
      if (!signal.aborted) update({ isFilling: false });
    }
  });
}

/** @type {(erasable: Erasable, signal: AbortSignal) => Promise<void>} */
async function fill(erasable, signal) {
  const { work, slots } = state;
  const clued = erasable === "unclued pencil" ? cluedCells(work, slots) : new Set();
  const fixed = work.cells.map((cell, at) => {
    if (!isInScope(at) || clued.has(at)) return cell;
    return erasable === "all" ? withLetters(cell) : withoutPencil(cell);
  });
  const keepsClued = fixed.some((cell, at) => cell.pencil && isInScope(at));
  if (!hasGaps(fixed)) {
    if (keepsClued)
      return offerToReplaceClued("Entries with clues are kept, so nothing can change.");
    return say(
      message,
      "there is nothing to fill. Choose a region to refill, or erase some letters.",
    );
  }
  if (hasGaps() && hasPencil()) {
    const answer = await requestFill(work.cells, { timeout: SECONDS_WITH_PENCIL }, signal);
    if (answer.status === "filled") return report(work.cells, answer, false);
  }
  const earlier = hasGaps() ? {} : { unlike: gridOf(work).grid };
  report(fixed, await requestFill(fixed, earlier, signal), keepsClued);
}

/** @param {string} why */
function offerToReplaceClued(why) {
  offer(message, why, { label: "Replace clued entries too", run: () => start("pencil") });
}

/** @type {(cells: Cell[], options: object, signal: AbortSignal) => Promise<any>} */
function requestFill(cells, options, signal) {
  const { region, settings, work } = state;
  const request = {
    ...gridOf({ ...work, cells }),
    region: [...region].map((at) => positionOf(at, work.width)),
    min_score: Number(settings.minScore),
    fast: settings.improve === "fast",
    improve: Number(settings.improve) || 0,
    allow_related: settings.related !== "forbid",
    seed: Math.floor(Math.random() * 2 ** 32),
  };
  return api("crossword/fill", { ...request, ...options }, signal);
}

/** @type {(cells: Cell[], answer: any, keepsClued: boolean) => void} */
function report(cells, answer, keepsClued) {
  const { status, grid, mean_score: mean, lowest_score: lowest, related } = answer;
  state.isFilling = false;
  if (status !== "filled") return reportFailure(cells, answer, keepsClued);
  const filled = pencilledIn(cells, grid.flat());
  if (filled.every((cell, at) => cell.letters === state.work.cells[at].letters)) {
    if (keepsClued)
      return offerToReplaceClued("No other fill that keeps the clued entries was found.");
    return say(message, "no other fill was found.");
  }
  editCells((_, at) => filled[at]);
  const scores = mean === null ? "" : ` Mean score ${mean.toFixed(1)}, lowest ${lowest}.`;
  const pairs = related.map((/** @type {string[]} */ pair) => pair.join(" and ")).join("; ");
  const kept = keepsClued ? ", keeping the clued entries" : "";
  markSlots(related.flat());
  say(message, `filled in pencil${kept}.${scores}${pairs && ` Related entries: ${pairs}.`}`);
}

/** @type {(cells: Cell[], answer: any, keepsClued: boolean) => void} */
function reportFailure(cells, { status, conflict, reason }, keepsClued) {
  const minScore = Number(state.settings.minScore);
  const scored = minScore ? ` with scores of ${minScore} or more` : "";
  const why =
    status === "timeout"
      ? "no fill was found in a minute."
      : `there is no fill${scored}, as ${reason}.`;
  markSlots(conflict);
  if (keepsClued) offerToReplaceClued(why);
  else if (cells.some((cell) => cell.bars)) say(message, why, true);
  else offer(message, why, { label: "Suggest block changes", run: offerRepairs }, true);
}

/** @param {string[]} names */
function markSlots(names) {
  const slots = state.slots.filter((slot) => names.includes(slot.name));
  update({ marked: new Set(slots.flatMap((slot) => slot.cells)) });
}
