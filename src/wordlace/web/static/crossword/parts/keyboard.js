/** The on-screen keyboard, and what both views need to know of a real one. */

import { html } from "../../common/dom.js";
import { icon } from "./icons.js";

const ROWS = ["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"];
const KEYS_PER_ROW = 11;

/** @param {KeyboardEvent} event AltGr, which types letters, may come as Ctrl with Alt. */
export const isCommand = (event) =>
  (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");

/** @param {string} key */
export const isLetter = (key) => /^[\p{L}\p{N}]$/u.test(key);

/**
 * @param {object} options
 * @param {string[]} options.letters The puzzle's own. Any beyond A to Z get keys too.
 * @param {(letter: string) => void} options.type
 * @param {() => void} options.backspace
 * @param {() => void} options.rebus
 */
export function keyRows({ letters, type, backspace, rebus }) {
  const own = [...new Set(letters)].filter((each) => /^[^A-Z]$/u.test(each)).sort();
  const isLatin = !own.length || letters.some((each) => /^[A-Z]$/.test(each));
  const rows = [...inRows(own), ...(isLatin ? ROWS.map((row) => [...row]) : [])].map((row) =>
    html("div", {}, ...row.map((letter) => key(letter, () => type(letter)))),
  );
  rows.at(-1)?.prepend(key(icon("more"), rebus, "Rebus"));
  rows.at(-1)?.append(key(icon("backspace"), backspace, "Backspace"));
  return rows;
}

/** Share letters evenly among the fewest rows. @param {string[]} letters */
function inRows(letters) {
  const count = Math.ceil(letters.length / KEYS_PER_ROW);
  const size = Math.ceil(letters.length / count);
  return Array.from({ length: count }, (_, row) => letters.slice(row * size, (row + 1) * size));
}

/** @type {(face: Node | string, press: () => void, name?: string) => HTMLElement} */
function key(face, press, name) {
  const attributes = { tabindex: -1, "aria-label": name ?? null, class: name ? "wide" : null };
  return html("button", { ...attributes, click: () => press() }, face);
}
