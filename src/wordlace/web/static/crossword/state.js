/**
 * What the page shows, its history, and the part of it that outlives a reload.
 *
 * The stored object, under "crossword":
 *   work      the Work of work.js
 *   replaced  up to 3 Works that New or Open replaced, the oldest first, for Undo to bring back
 *   cursor    a place in work.cells
 *   direction "A" or "D"
 *   region    the places of the cells to fill, or none for all
 *   settings  {symmetry, minScore, improve}, each the value of the menu of that id
 */

import { part, say } from "../common/dom.js";
import { isLater, load, onStored, save } from "../common/store.js";
import { blank, CREDITS } from "./work.js";

/** @import { Cell, Direction, Slot, Work } from "./work.js" */
/** @typedef {{work: Work, cursor: number, direction: Direction, isReplaced: boolean}} Step */

const KEY = "crossword";
const STEPS = 500;
const REPLACED_KEPT = 3;

export const state = {
  work: blank(Array(15).fill(".".repeat(15))),
  cursor: 0,
  direction: /** @type {Direction} */ ("A"),
  region: /** @type {Set<number>} */ (new Set()),
  settings: { symmetry: "turn", minScore: "0", improve: "0.5" },
  /** As the server last gave them. */
  slots: /** @type {Slot[]} */ ([]),
  flaws: /** @type {{text: string, cells: number[]}[]} */ ([]),
  /** The cells that the message is about. */
  marked: /** @type {Set<number>} */ (new Set()),
  /** The letters of the candidate that is pointed at. */
  preview: /** @type {Map<number, string>} */ (new Map()),
  tool: "letters",
  panel: matchMedia("(pointer: coarse)").matches ? "keys" : "words",
  search: /** @type {"fill" | "solve" | null} */ (null),
};

/** @type {{past: Step[], future: Step[]}} */
export const history = { past: [], future: [] };
/** @type {(() => void)[]} */
const watchers = [];
/** @type {unknown} */
let lastBurst = null;

export const message = part("message");

/** @param {() => void} watcher Called after every change. */
export function watch(watcher) {
  watchers.push(watcher);
}

/** @param {Partial<typeof state>} changes */
export function update(changes = {}) {
  Object.assign(state, changes);
  for (const watcher of watchers) watcher();
}

/** The slot that the cursor is in, if any. */
export function currentSlot() {
  const { slots, direction, cursor } = state;
  return slots.find((slot) => slot.direction === direction && slot.cells.includes(cursor));
}

/**
 * Change the work, as one step of undo.
 * @param {Partial<Work>} changes
 * @param {unknown} burst Changes in a row with the same one, such as a clue's letters, are one step.
 */
export function edit(changes, burst = null) {
  if (burst === null || burst !== lastBurst) record(false);
  show({ work: { ...state.work, ...changes } });
  lastBurst = burst;
}

/**
 * Change cells, unless that would change nothing.
 * @param {(cell: Cell, at: number) => Cell} change
 * @param {unknown} [burst]
 * @returns {boolean} Whether anything changed.
 */
export function editCells(change, burst) {
  const before = state.work.cells;
  const cells = before.map(change);
  const differs = cells.some(
    (cell, at) => cell !== before[at] && JSON.stringify(cell) !== JSON.stringify(before[at]),
  );
  if (differs) edit({ cells }, burst);
  return differs;
}

/**
 * Go on to another crossword.
 * @param {Work} work
 * @param {number[]} region
 */
export function replace(work, region = []) {
  record(true);
  show({ work, cursor: firstOpen(work), direction: "A", region: new Set(region), tool: "letters" });
}

export const undo = () => travel(history.past, history.future);
export const redo = () => travel(history.future, history.past);

/** @returns {boolean} Whether there was any work to take up. */
export function setUpState() {
  // Follow another tab's edits, which this tab's next edit would otherwise wipe out.
  onStored((key) => key === KEY && restore());
  return restore();
}

/** @returns {boolean} Whether there is any. */
export function warnOfLaterWork() {
  const warning = "a later wordlace's work is kept in this browser, so yours is not. Use Save.";
  if (isLater(KEY)) say(message, warning, true);
  return isLater(KEY);
}

function restore() {
  const kept = load(KEY);
  if (!isWork(kept?.work)) return false;
  /** @type {Work[]} */
  const replaced = [kept.replaced].flat().filter(isWork);
  history.past = replaced.map((work) => {
    return { work, cursor: firstOpen(work), direction: "A", isReplaced: true };
  });
  history.future = [];
  /** @param {number} at */
  const isPlace = (at) => Number.isInteger(at) && at in kept.work.cells;
  update({
    work: kept.work,
    slots: [],
    cursor: isPlace(kept.cursor) ? kept.cursor : 0,
    direction: kept.direction === "D" ? "D" : "A",
    region: new Set([kept.region].flat().filter(isPlace)),
    settings: { ...state.settings, ...kept.settings },
  });
  return true;
}

/** Store what should outlive a reload. */
export function keep() {
  const { work, cursor, direction, region, settings } = state;
  const replaced = history.past.filter((step) => step.isReplaced).map((step) => step.work);
  const kept = { work, cursor, direction, region: [...region], settings };
  if (save(KEY, { ...kept, replaced: replaced.slice(-REPLACED_KEPT) })) return;
  if (save(KEY, { ...kept, replaced: [] }) || warnOfLaterWork()) return;
  say(message, "this browser cannot keep your work. Save it before you leave.", true);
}

/** @param {boolean} isReplaced */
function record(isReplaced) {
  const steps = [...history.past, stepOf(isReplaced)];
  history.past = steps.filter((step, at) => step.isReplaced || at >= steps.length - STEPS);
  history.future = [];
}

/**
 * @param {Step[]} from
 * @param {Step[]} to
 */
function travel(from, to) {
  const step = from.pop();
  if (!step) return;
  const { isReplaced, ...shown } = step;
  to.push(stepOf(isReplaced));
  show(isReplaced ? { ...shown, region: new Set() } : shown);
}

/** @param {Partial<typeof state> & {work: Work}} changes */
function show(changes) {
  const [before, after] = [state.work, changes.work];
  lastBurst = null;
  if (after.cells !== before.cells) {
    say(message, "");
    const region = new Set(
      [...state.region].filter((at) => after.cells[at] && !after.cells[at].kind),
    );
    Object.assign(state, { region, marked: new Set(), preview: new Map() });
  }
  if (after.width !== before.width || after.cells.length !== before.cells.length) state.slots = [];
  update(changes);
  keep();
}

/**
 * @param {boolean} isReplaced
 * @returns {Step}
 */
function stepOf(isReplaced) {
  return { work: state.work, cursor: state.cursor, direction: state.direction, isReplaced };
}

/** @param {Work} work */
const firstOpen = (work) =>
  Math.max(
    0,
    work.cells.findIndex((cell) => !cell.kind),
  );

/** @param {any} work */
function isWork(work) {
  return (
    Array.isArray(work?.cells) &&
    work.cells.length > 0 &&
    work.cells.length % work.width === 0 &&
    [work.clues, ...work.cells].every((each) => each instanceof Object) &&
    CREDITS.every((name) => typeof work[name] === "string")
  );
}
