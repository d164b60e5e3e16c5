/** Key bindings, and the on-screen keyboard. */

import { el, html, say } from "../common/dom.js";
import { focusCandidates } from "./candidates.js";
import * as editing from "./editing.js";
import { fillOrStop } from "./filling.js";
import { grid } from "./grid.js";
import { stop } from "./searching.js";
import { currentSlot, message, redo, state, undo, update } from "./state.js";

/** @type {Record<string, [import("./work.js").Direction, number]>} */
const ARROWS = {
  ArrowLeft: ["A", -1],
  ArrowRight: ["A", 1],
  ArrowUp: ["D", -1],
  ArrowDown: ["D", 1],
};

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  " ": editing.turn,
  ".": editing.toggleBlock,
  "#": editing.toggleBlock,
  ",": editing.toggleCircle,
  "=": editing.askForRebus,
  "+": editing.toggleSlot,
  "/": focusCandidates,
  ";": () => el("clue").focus(),
  Insert: editing.askForRebus,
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
    if (!document.querySelector("dialog[open]") && pressAnywhere(event)) event.preventDefault();
  });
  el("keypad").append(
    keyRow("QWERTYUIOP"),
    keyRow("ASDFGHJKL", [], [key("○", editing.toggleCircle, "Circle")]),
    keyRow(
      "ZXCVBNM",
      [key("■", editing.toggleBlock, "Block"), key("…", editing.askForRebus, "Rebus")],
      [key("⌫", editing.backspace, "Backspace")],
    ),
  );
}

/** @param {KeyboardEvent} event AltGr, which types letters, may come as Ctrl with Alt. */
const isCommand = (event) =>
  (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");

/**
 * Tab is left to the browser beyond the first slot and the last.
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key was used.
 */
function pressInGrid({ key, shiftKey }) {
  if (key === "Tab" || key === "Enter") return editing.nextSlot(shiftKey ? -1 : 1, key === "Enter");
  if (key in ARROWS) (shiftKey ? editing.extend : editing.move)(...ARROWS[key]);
  else if (key in ACTIONS) ACTIONS[key]();
  else if (/^[\p{L}\p{N}]$/u.test(key)) editing.type(key);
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
  if (command === "z") (event.shiftKey ? redo : undo)();
  else if (command === "y") redo();
  else if (command === "enter") fillOrStop();
  else if (event.key !== "Escape" || event.isComposing) return false;
  else if (state.search) stop();
  else (event.target === grid ? message : grid).focus();
  return true;
}

/**
 * @param {string} letters
 * @param {HTMLElement[]} before
 * @param {HTMLElement[]} after
 */
function keyRow(letters, before = [], after = []) {
  const keys = [...letters].map((letter) => key(letter, () => editing.type(letter)));
  return html("div", {}, ...before, ...keys, ...after);
}

/**
 * @param {string} face
 * @param {() => void} click
 * @param {string | null} name
 */
function key(face, click, name = null) {
  return html("button", { tabindex: -1, "aria-label": name, click }, face);
}
