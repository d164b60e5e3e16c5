/** Fills the grid or the region. The user's letters are fixed; those in pencil may be replaced. */

import { api } from "../common/api.js";
import { button, say } from "../common/dom.js";
import { pencilIn, search, stop } from "./searching.js";
import { editCells, message, state, update, watch } from "./state.js";
import { isEmpty, rowsOf, withLetters, withoutPencil } from "./work.js";

/** @import { Cell } from "./work.js" */

// How long to look for a fill that keeps the letters in pencil.
const SECONDS_WITH_PENCIL = 1;

/** @param {number} at */
const isInScope = (at) => !state.region.size || state.region.has(at);
/** @param {(cell: Cell) => unknown} test */
const scopeHas = (test) => state.work.cells.some((cell, at) => isInScope(at) && test(cell));
const hasPencil = () => scopeHas((cell) => cell.pencil);

/** An empty cell that is in no slot can never be filled, so it does not count. */
function hasGaps() {
  const { slots, work } = state;
  if (!slots.length) return scopeHas(isEmpty);
  return slots.some((slot) => slot.cells.some((at) => isInScope(at) && isEmpty(work.cells[at])));
}

export function setUpFilling() {
  button("fill").addEventListener("click", fillOrStop);
  button("clear").addEventListener("click", () => {
    editCells((cell, at) => (isInScope(at) ? withoutPencil(cell) : cell));
  });
  button("keep").addEventListener("click", () => {
    editCells((cell, at) => (isInScope(at) ? withLetters(cell, cell.letters) : cell));
  });
  watch(() => {
    const first = state.region.size ? "Fill region" : "Fill";
    const label = hasPencil() && !hasGaps() ? "Another fill" : first;
    button("fill").textContent = state.search ? "Stop" : label;
    button("clear").disabled = button("keep").disabled = !hasPencil();
    message.classList.toggle("busy", state.search !== null);
  });
}

export function fillOrStop() {
  if (state.search) stop();
  else if (hasGaps() || hasPencil()) search("fill", "Filling…", fill);
  else say(message, "there is nothing to fill. Erase some letters first.");
}

/** @param {AbortSignal} signal */
async function fill(signal) {
  const { cells, width } = state.work;
  if (hasGaps() && hasPencil()) {
    const answer = await requestFill(cells, { timeout: SECONDS_WITH_PENCIL }, signal);
    if (answer.status === "filled") return report(cells, answer);
  }
  const inked = cells.map((cell, at) => (isInScope(at) ? withoutPencil(cell) : cell));
  const earlier = hasGaps() ? {} : { unlike: rowsOf(cells, width) };
  report(inked, await requestFill(inked, earlier, signal));
}

/**
 * @param {Cell[]} cells
 * @param {object} options
 * @param {AbortSignal} signal
 */
function requestFill(cells, options, signal) {
  const { region, settings, work } = state;
  const request = {
    grid: rowsOf(cells, work.width),
    region: [...region].map((at) => [Math.floor(at / work.width), at % work.width]),
    min_score: Number(settings.minScore),
    fast: settings.improve === "fast",
    improve: Number(settings.improve) || 0,
    allow_related: settings.related !== "forbid",
    seed: Math.floor(Math.random() * 2 ** 32),
  };
  return api("crossword/fill", { ...request, ...options }, signal);
}

/**
 * @param {Cell[]} cells The cells that the request had.
 * @param {any} answer
 */
function report(cells, { status, grid, mean_score, lowest_score, related, conflict, reason }) {
  if (status === "timeout") {
    say(message, "no fill was found in a minute. Add a block, or fill a region first.", true);
  } else if (status === "unfillable") {
    markSlots(conflict);
    const minScore = Number(state.settings.minScore);
    const scored = minScore ? ` with scores of ${minScore} or more` : "";
    say(message, `there is no fill${scored}, as ${reason}.`, true);
  } else if (!pencilIn(cells, grid)) {
    say(message, "no other fill was found.");
  } else if (mean_score === null) {
    say(message, "filled.");
  } else {
    const scores = `Mean score ${mean_score.toFixed(1)}, lowest ${lowest_score}.`;
    const pairs = related.map((/** @type {string[]} */ pair) => pair.join(" and ")).join("; ");
    markSlots(related.flat());
    say(message, `filled in pencil. ${scores}${pairs && ` Related entries: ${pairs}.`}`);
  }
}

/** @param {string[]} names */
function markSlots(names) {
  const slots = state.slots.filter((slot) => names.includes(slot.name));
  update({ marked: new Set(slots.flatMap((slot) => slot.cells)) });
}
