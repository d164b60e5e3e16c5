/** Key bindings, and the on-screen keyboard. */

import { el, say } from "../../common/dom.js";
import { hasOverlay } from "../parts/dialogs.js";
import { arrowOf } from "../parts/geometry.js";
import { isCommand, isLetter, keyRows } from "../parts/keyboard.js";
import { isRightToLeft } from "./board.js";
import { focusCandidates } from "./candidates.js";
import * as editing from "./editing.js";
import { fillOrStop, stop } from "./filling.js";
import { currentSlot, grid, message, state, travel, update, watch } from "./state.js";

export const KEYS = {
  "Arrows, Home, End": "Move",
  Space: "Switch direction (or click again)",
  "Tab, Enter": "Next slot, or with Shift the one before",
  "Backspace, Delete": "Erase",
  "Full stop": "Block (or right-click)",
  "| _": "Bar after the cell; bar below it",
  ", *": "Circle; shade",
  "Insert, =": "Rebus, other answers, or a given letter",
  "Shift+Arrows, +": "Add cells, or the slot, to the region",
  "/": "Go to the slot's words. There, Delete bans or rescores one.",
  ";": "Go to the slot's clue",
  Escape: "Stop a fill, leave the grid or return",
  "Ctrl+Enter": "Fill, or get another fill",
  "Ctrl+Z": "Undo, or with Shift redo",
};

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  " ": editing.turn,
  ".": editing.toggleBlock,
  "#": editing.toggleBlock,
  "|": () => editing.toggleBar("A"),
  _: () => editing.toggleBar("D"),
  ",": () => editing.setMark("circled"),
  "*": () => editing.setMark("shaded"),
  "=": editing.editCellDetails,
  "+": editing.toggleSlot,
  "/": focusCandidates,
  ";": () => el("clue").focus(),
  Insert: editing.editCellDetails,
  Backspace: editing.backspace,
  Delete: editing.erase,
  Home: () => update({ cursor: currentSlot()?.cells[0] ?? state.cursor }),
  End: () => update({ cursor: currentSlot()?.cells.at(-1) ?? state.cursor }),
};

export function setUpKeys() {
  grid.addEventListener("keydown", (event) => {
    if (!isCommand(event) && pressInGrid(event)) event.preventDefault();
  });
  addEventListener("keydown", (event) => {
    if (state.editor && !hasOverlay() && pressAnywhere(event)) event.preventDefault();
  });
  /** @type {unknown} */
  let keyedFor;
  watch(() => {
    if (keyedFor === state.editor) return;
    keyedFor = state.editor;
    const letters = state.work.cells.flatMap((cell) => [...(cell.letters ?? "")]);
    const { type, backspace, editCellDetails: rebus } = editing;
    el("keypad").replaceChildren(...keyRows({ letters, type, backspace, rebus }));
  });
}

/**
 * Tab is left to the browser beyond the first slot and the last.
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key was used.
 */
function pressInGrid({ key, shiftKey }) {
  if (key === "Tab" || key === "Enter") return editing.nextSlot(shiftKey ? -1 : 1, key === "Enter");
  const arrow = arrowOf(key, isRightToLeft());
  if (arrow) (shiftKey ? editing.extend : editing.move)(...arrow);
  else if (key in ACTIONS) ACTIONS[key]();
  else if (isLetter(key)) editing.type(key);
  else if (key.length === 1) say(message, `${key} is not a letter. For a rebus, press =.`, true);
  else return false;
  return true;
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key was used.
 */
function pressAnywhere(event) {
  const command = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  if (command === "z" || command === "y")
    travel(event.shiftKey || command === "y" ? "future" : "past");
  else if (command === "enter") fillOrStop();
  else if (event.key !== "Escape" || event.isComposing) return false;
  else if (state.isFilling) stop();
  else (event.target === grid ? message : grid).focus();
  return true;
}
