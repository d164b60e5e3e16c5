/**
 * The page's observable state, its undo history, and the part that is stored across reloads.
 *
 * The stored object, under "crossword":
 *   work      the Work of work.js
 *   replaced  up to 3 Works that New or Open replaced, the oldest first, for Undo to bring back
 *   cursor    an index into work.cells
 *   direction "A" or "D"
 *   region    the indices of the cells to fill, or none for all
 *   settings  {symmetry, minScore, improve, related}, each the value of the menu of that id
 */

import { el, say } from "../common/dom.js";
import { hasNewerVersion, load, onStored, save } from "../common/store.js";
import { blank, CREDITS } from "./work.js";

/** @import { Cell, Direction, Slot, Work } from "./work.js" */
/** @typedef {{work: Work, cursor: number, direction: Direction, isReplaced: boolean}} Step */

const KEY = "crossword";
const MAX_UNDO_STEPS = 500;
const MAX_REPLACED_STORED = 3;

export const state = {
  work: blank(Array(15).fill(".".repeat(15))),
  cursor: 0,
  direction: /** @type {Direction} */ ("A"),
  region: /** @type {Set<number>} */ (new Set()),
  settings: { symmetry: "turn", minScore: "0", improve: "0", related: "avoid" },
  /** As the server last gave them. */
  slots: /** @type {Slot[]} */ ([]),
  flaws: /** @type {{text: string, cells: number[]}[]} */ ([]),
  /** The cells that the message is about. */
  marked: /** @type {Set<number>} */ (new Set()),
  /** The letters of the candidate that has the pointer or the focus. */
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
let lastUndoGroup = null;

export const message = el("message");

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
 * @param {unknown} undoGroup Consecutive changes in one group, such as typing, are one step.
 */
export function edit(changes, undoGroup = null) {
  if (undoGroup === null || undoGroup !== lastUndoGroup) pushHistory(false);
  show({ work: { ...state.work, ...changes } });
  lastUndoGroup = undoGroup;
}

/**
 * Change cells, unless that would change nothing.
 * @param {(cell: Cell, at: number) => Cell} change
 * @param {unknown} [undoGroup]
 * @returns {boolean} Whether anything changed.
 */
export function editCells(change, undoGroup) {
  const before = state.work.cells;
  const cells = before.map(change);
  const differs = cells.some(
    (cell, at) => cell !== before[at] && JSON.stringify(cell) !== JSON.stringify(before[at]),
  );
  if (differs) edit({ cells }, undoGroup);
  return differs;
}

/**
 * Replace the crossword, as one step of undo.
 * @param {Work} work
 * @param {number[]} region
 */
export function replace(work, region = []) {
  pushHistory(true);
  show({ work, cursor: firstOpen(work), direction: "A", region: new Set(region), tool: "letters" });
}

export const undo = () => moveInHistory(history.past, history.future);
export const redo = () => moveInHistory(history.future, history.past);

/** @returns {boolean} Whether stored work was restored. */
export function setUpState() {
  // Follow another tab's edits, which this tab's next edit would otherwise wipe out.
  onStored((key) => key === KEY && restore());
  return restore();
}

/** @returns {boolean} Whether a later release wrote the stored work. */
export function warnOfNewerVersion() {
  const warning = "a later wordlace's work is kept in this browser, so yours is not. Use Save.";
  if (hasNewerVersion(KEY)) say(message, warning, true);
  return hasNewerVersion(KEY);
}

/** @returns {Work[]} The stored work, and the works that Undo can bring back. */
export const storedWorks = () => [load(KEY)?.work, load(KEY)?.replaced].flat().filter(isWork);

function restore() {
  const stored = load(KEY);
  if (!isWork(stored?.work)) return false;
  /** @type {Work[]} */
  const replaced = [stored.replaced].flat().filter(isWork);
  history.past = replaced.map((work) => {
    return { work, cursor: firstOpen(work), direction: "A", isReplaced: true };
  });
  history.future = [];
  /** @param {number} at */
  const isIndex = (at) => Number.isInteger(at) && at in stored.work.cells;
  update({
    work: stored.work,
    slots: [],
    cursor: isIndex(stored.cursor) ? stored.cursor : 0,
    direction: stored.direction === "D" ? "D" : "A",
    region: new Set([stored.region].flat().filter(isIndex)),
    settings: { ...state.settings, ...stored.settings },
  });
  return true;
}

/** Write the state to local storage. */
export function persist() {
  const { work, cursor, direction, region, settings } = state;
  const replaced = history.past.filter((step) => step.isReplaced).map((step) => step.work);
  const stored = { work, cursor, direction, region: [...region], settings };
  if (save(KEY, { ...stored, replaced: replaced.slice(-MAX_REPLACED_STORED) })) return;
  if (save(KEY, { ...stored, replaced: [] }) || warnOfNewerVersion()) return;
  say(message, "this browser cannot keep your work. Save it before you leave.", true);
}

/** @param {boolean} isReplaced */
function pushHistory(isReplaced) {
  const steps = [...history.past, stepOf(isReplaced)];
  history.past = steps.filter((step, at) => step.isReplaced || at >= steps.length - MAX_UNDO_STEPS);
  history.future = [];
}

/**
 * @param {Step[]} from
 * @param {Step[]} to
 */
function moveInHistory(from, to) {
  const step = from.pop();
  if (!step) return;
  const { isReplaced, ...shown } = step;
  to.push(stepOf(isReplaced));
  show(isReplaced ? { ...shown, region: new Set() } : shown);
}

/** @param {Partial<typeof state> & {work: Work}} changes */
function show(changes) {
  const [before, after] = [state.work, changes.work];
  lastUndoGroup = null;
  if (after.cells !== before.cells) {
    say(message, "");
    const region = new Set(
      [...state.region].filter((at) => after.cells[at] && !after.cells[at].kind),
    );
    Object.assign(state, { region, marked: new Set(), preview: new Map() });
  }
  if (after.width !== before.width || after.cells.length !== before.cells.length) state.slots = [];
  update(changes);
  persist();
}

/**
 * @param {boolean} isReplaced
 * @returns {Step}
 */
function stepOf(isReplaced) {
  return { work: state.work, cursor: state.cursor, direction: state.direction, isReplaced };
}

/** @param {Work} work */
function firstOpen(work) {
  const index = work.cells.findIndex((cell) => !cell.kind);
  return Math.max(0, index);
}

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
