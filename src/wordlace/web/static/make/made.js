/** The boards that the author has made: each is stored under its own key, and listed. */

import { button, el, html, pauseTaps } from "../common/dom.js";
import { loadAll, onStored, remove, save } from "../common/store.js";

/**
 * @typedef {object} Wish What the form asked for.
 * @property {string[]} chain
 * @property {string | null} difficulty
 * @property {string} shape
 * @property {boolean} doubles
 * @property {boolean} unique
 *
 * @typedef {object} Made
 * @property {string} code
 * @property {string} board
 * @property {string} about Its difficulty and par.
 * @property {Wish} wish
 * @property {string[]} reference
 * @property {string[]} unlisted
 * @property {number} touched
 */

const KEY = "made:";
const ROWS_AT_FIRST = 8;

/** Those that the browser would not store, which last until a reload. @type {Map<string, Made>} */
const unstored = new Map();
/** Those that were removed, and can be put back until a reload. @type {Map<string, Made>} */
const removed = new Map();
let rows = ROWS_AT_FIRST;
let render = () => {};

/** @returns {Made[]} The latest first. */
export function madeBoards() {
  const stored = loadAll(KEY).filter((each) =>
    [each.wish?.chain, each.reference, each.unlisted].every(Array.isArray),
  );
  return latestFirst([...stored.filter(({ code }) => !unstored.has(code)), ...unstored.values()]);
}

/**
 * @param {Made} made
 * @returns {boolean} Whether it was stored.
 */
export function keep(made) {
  removed.delete(made.code);
  const isStored = save(KEY + made.code, made);
  if (!isStored) unstored.set(made.code, made);
  return isStored;
}

/**
 * @param {string | null} shownCode The board that is on show.
 * @param {(made: Made) => unknown} open
 */
export function showMadeBoards(shownCode, open) {
  render = () => {
    const all = latestFirst([...madeBoards(), ...removed.values()]);
    const focused = controls().findIndex((each) => each === document.activeElement);
    const items = all.slice(0, rows).map((made) => item(made, made.code === shownCode, open));
    el("made-list").replaceChildren(...items);
    el("yours").hidden = !all.length;
    button("show-all").hidden = all.length <= rows;
    controls()[focused]?.focus({ preventScroll: true });
  };
  render();
}

const controls = () => [...el("made-list").querySelectorAll("button")];

/** @param {Made[]} boards */
const latestFirst = (boards) => boards.sort((a, b) => b.touched - a.touched);

/**
 * @param {Made} made
 * @param {boolean} isShown
 * @param {(made: Made) => unknown} open
 */
function item(made, isShown, open) {
  const isRemoved = removed.has(made.code);
  // Only the author's own words are named, so that a surprise stays one.
  const about = [made.wish.chain.join(" "), made.about, made.wish.doubles && "doubles"];
  const opener = html(
    "button",
    { "aria-pressed": String(isShown), disabled: isRemoved, click: () => open(made) },
    html("b", {}, made.board),
    html("span", { class: "muted" }, about.filter(Boolean).join(" · ")),
  );
  const click = () => {
    pauseTaps();
    if (isRemoved) keep(made);
    else discard(made);
    render();
  };
  const name = html("span", { class: "visually-hidden" }, ` ${made.board}`);
  const action = isRemoved ? "Put back" : "Remove";
  return html("li", {}, opener, html("button", { class: "small quiet", click }, action, name));
}

/** @param {Made} made */
function discard(made) {
  remove(KEY + made.code);
  unstored.delete(made.code);
  removed.set(made.code, made);
}

button("show-all").addEventListener("click", () => {
  rows = Infinity;
  render();
  el("made-list").children[ROWS_AT_FIRST]?.querySelector("button")?.focus();
});
onStored((key) => key.startsWith(KEY) && render());
