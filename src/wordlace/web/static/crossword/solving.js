/** Solves from the clues, and checks or reveals an opened puzzle's hidden solution. */

import { api } from "../common/api.js";
import { button, dialog, el, plural, say } from "../common/dom.js";
import { grid, SURE } from "./grid.js";
import { pencilIn, search, stop } from "./searching.js";
import { editCells, message, state, update, watch } from "./state.js";
import { crosswordOf, hidesSolution, isEmpty, withLetters, withoutPencil } from "./work.js";

export function setUpSolving() {
  button("solve").addEventListener("click", () => {
    if (state.search === "solve") stop();
    else search("solve", "Solving… The first time can take a minute.", solve);
  });
  button("check").addEventListener("click", check);
  button("reveal").addEventListener("click", () => {
    editCells((cell) => ({
      ...withLetters(cell, cell.solution ?? cell.letters),
      solution: undefined,
    }));
    grid.focus();
  });
  watch(() => {
    button("solve").textContent = state.search === "solve" ? "Stop solving" : "Solve from clues";
    el("hidden").hidden = !hidesSolution(state.work);
  });
}

/** @param {AbortSignal} signal */
async function solve(signal) {
  if (!(await api("crossword/library", undefined, signal)).total) {
    say(message, "");
    return dialog("no-library").showModal();
  }
  const { work, slots } = state;
  const cells = work.cells.map(withoutPencil);
  if (!slots.some(({ key }) => work.clues[key]))
    return say(message, "there are no clues to solve from. Open a puzzle that has some.", true);
  if (!cells.some(isEmpty)) return say(message, "there is nothing to solve: the grid is full.");
  const answer = await api("crossword/solve", crosswordOf({ ...work, cells }, slots), signal);
  pencilIn(cells, answer.grid, answer.confidence);
  const unsure = state.work.cells.filter(({ confidence = 1 }) => confidence < SURE);
  say(message, `solved, with ${plural(unsure.length, "letter")} in doubt.`);
}

function check() {
  const tried = [...state.work.cells.entries()].filter(([, cell]) => cell.letters && cell.solution);
  const wrong = tried.filter(([, cell]) => cell.letters !== cell.solution).map(([at]) => at);
  const tally = `${tried.length - wrong.length} of ${plural(tried.length, "letter")} right.`;
  update({ marked: new Set(wrong) });
  if (!tried.length) say(message, "there are no letters to check yet.");
  else say(message, wrong.length ? `${tally} The others are marked.` : tally);
}
