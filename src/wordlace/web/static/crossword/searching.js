/** Runs one long search at a time: a fill, or a solve from the clues. */

import { Latest } from "../common/api.js";
import { say } from "../common/dom.js";
import { laidOut } from "./layout.js";
import { editCells, message, state, update, watch } from "./state.js";
import { isEmpty } from "./work.js";

/** @import { Cell } from "./work.js" */

const searching = new Latest(message);
/** The cells that the search began from. @type {Cell[]} */
let posed = [];

export function setUpSearching() {
  watch(() => {
    if (state.search && state.work.cells !== posed) stop("Stopped, as the grid has changed.");
  });
}

/**
 * @param {"fill" | "solve"} kind
 * @param {string} doing
 * @param {(signal: AbortSignal) => Promise<void>} work
 */
export function search(kind, doing, work) {
  posed = state.work.cells;
  update({ search: kind, marked: new Set() });
  say(message, doing);
  return searching.run(async (signal) => {
    try {
      await laidOut();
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
  const [found, chances] = [rows.flat(), confidences.flat()];
  state.search = null;
  return editCells((_, at) => {
    const [cell, { letters }] = [cells[at], found[at]];
    if (!isEmpty(cell) || !letters) return cell;
    return { ...cell, letters, pencil: true, confidence: chances[at] };
  });
}
