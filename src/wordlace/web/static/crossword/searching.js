/** Runs one long search at a time: a fill, or a solve from the clues. */

import { LatestTask } from "../common/api.js";
import { say } from "../common/dom.js";
import { awaitSlots } from "./slots.js";
import { editCells, message, state, update, watch } from "./state.js";
import { isEmpty } from "./work.js";

/** @import { Cell } from "./work.js" */

const searching = new LatestTask(message);
/** The cells that the search began from. @type {Cell[]} */
let startCells = [];

export function setUpSearching() {
  watch(() => {
    if (state.search && state.work.cells !== startCells) stop("Stopped, as the grid has changed.");
  });
}

/**
 * @param {"fill" | "solve"} kind
 * @param {string} status
 * @param {(signal: AbortSignal) => Promise<void>} work
 */
export function search(kind, status, work) {
  startCells = state.work.cells;
  update({ search: kind, marked: new Set() });
  say(message, status);
  return searching.run(async (signal) => {
    try {
      await awaitSlots();
      await work(signal);
    } finally {
      if (!signal.aborted) update({ search: null });
    }
  });
}

export function stop(why = "Stopped.") {
  searching.cancel();
  update({ search: null });
  say(message, why);
}

/**
 * End a search by writing what it found in the empty cells.
 * @param {Cell[]} cells
 * @param {{letters: string}[][]} rows
 * @param {number[][]} [confidences]
 * @returns {boolean} Whether the grid is any different.
 */
export function pencilIn(cells, rows, confidences = []) {
  const [found, probabilities] = [rows.flat(), confidences.flat()];
  state.search = null;
  return editCells((_, at) => {
    const [cell, { letters }] = [cells[at], found[at]];
    if (!isEmpty(cell) || !letters) return cell;
    return { ...cell, letters, pencil: true, confidence: probabilities[at] };
  });
}
