/** The solver's grid, with its keys and clicks. */

import { html } from "../../common/dom.js";
import { arrowOf } from "../parts/geometry.js";
import { GridView } from "../parts/grid.js";
import { isCommand, isLetter } from "../parts/keyboard.js";

/** @import { Solver } from "./solver.js" */

/** A hint's letter is dotted below the first probability, and striped below the second. */
export const [SURE, LIKELY] = [0.95, 0.7];

export const KEYS = {
  Arrows: "Move",
  Space: "Switch direction (or click again)",
  "Tab, Enter": "Next clue, or with Shift the one before",
  "Backspace, Delete": "Erase",
  "Insert, =": "Rebus: several letters in one cell",
  "Ctrl+Z": "Undo, or with Shift redo",
  Escape: "Leave the grid for the buttons, or return",
};

/** @param {Solver} solver */
export function board(solver) {
  const element = html("div", {
    class: "grid",
    role: "grid",
    tabindex: 0,
    "aria-label": "The grid",
    "aria-description": "Tab goes to the next clue, and Escape leaves the grid.",
  });
  const view = new GridView(element, "square");
  element.addEventListener("click", (event) => {
    const { game, progress } = solver;
    const at = view.cellUnder(event);
    if (at === null) return;
    solver.play(at === progress.cursor ? game.turn(progress) : game.select(progress, at));
  });
  element.addEventListener("keydown", (event) => {
    if (press(solver, event)) event.preventDefault();
  });
  solver.watchers.push(() => draw(view, solver));
  return element;
}

/** @type {(view: GridView, solver: Solver) => void} */
function draw(view, { game, progress }) {
  const clue = game.clueAt(progress);
  const inAnswer = new Set(game.placesOf(clue).map(({ cursor }) => cursor));
  const linked = new Set(game.linkedSlots(clue).flatMap((name) => game.slots.get(name) ?? []));
  const squares = game.puzzle.cells.map((cell, at) => {
    const { letters, mark, confidence } = progress.cells[at];
    const isHint = confidence !== undefined;
    const classes = {
      [mark ?? "unmarked"]: mark,
      given: cell.given,
      pencil: isHint,
      likely: isHint && !mark && confidence < SURE,
      doubtful: isHint && !mark && confidence < LIKELY,
      "in-slot": inAnswer.has(at),
      linked: linked.has(at) && !inAnswer.has(at),
    };
    const notes = [mark, cell.given && "given", isHint && `${Math.floor(confidence * 100)}% sure`];
    return { ...cell, text: letters, classes, notes };
  });
  const { width, right_to_left: rightToLeft } = game.puzzle;
  view.draw({ width, rightToLeft, squares, cursor: progress.cursor });
}

/** @type {(solver: Solver, event: KeyboardEvent) => boolean} Whether the key was used. */
function press(solver, event) {
  const { game, progress } = solver;
  const { key, shiftKey } = event;
  const arrow = arrowOf(key, game.puzzle.right_to_left);
  const places = game.placesOf(game.clueAt(progress));
  if (isCommand(event)) {
    if (event.altKey || !/^[zy]$/i.test(key)) return false;
    solver.travel(shiftKey || key === "y" ? "future" : "past");
  } else if (arrow) solver.play(game.move(progress, ...arrow));
  else if (key === " ") solver.play(game.turn(progress));
  else if (key === "Tab" || key === "Enter") solver.nextClue(shiftKey ? -1 : 1);
  else if (key === "Home") solver.play({ ...progress, ...places[0] });
  else if (key === "End") solver.play({ ...progress, ...places.at(-1) });
  else if (key === "Backspace") solver.backspace();
  else if (key === "Delete") solver.erase();
  else if (key === "Insert" || key === "=") solver.askForRebus();
  else if (isLetter(key)) solver.type(key);
  else return false;
  return true;
}
