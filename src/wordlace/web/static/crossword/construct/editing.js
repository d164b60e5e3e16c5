/** Editing commands: they move the cursor, and change the cells and the region. */

import { html, say } from "../../common/dom.js";
import { ask, field } from "../parts/dialogs.js";
import { crossing, neighbour } from "../parts/geometry.js";
import { hasInk, patternOf, withLetters } from "../work.js";
import { withBarToggled, withBlocks } from "./changes.js";
import { currentSlot, edit, editCells, keep, message, state, update, watch } from "./state.js";
import { partnerOf } from "./symmetry.js";

/** @import { Direction } from "../parts/geometry.js" */
/** @import { Cell, Slot } from "../work.js" */

/** Where typing ran into a block or the edge. A further letter must not replace the last one. */
let overflowAt = "";
const cursorKey = () => state.direction + state.cursor;
/** @param {number} step */
const beside = (step) => neighbour(state.work, state.cursor, state.direction, step);
/** @param {number} at */
export const twinOf = (at) => partnerOf(at, state.work, state.settings.symmetry);
/** @param {(cell: Cell) => Cell} change */
const editCell = (change) => editCells((cell, at) => (at === state.cursor ? change(cell) : cell));

export function setUpEditing() {
  watch(() => {
    if (overflowAt !== cursorKey() || !state.work.cells[state.cursor].letters) overflowAt = "";
  });
}

/** @param {number} step */
function stepWithinSlot(step) {
  const { work, cursor, direction } = state;
  const to = beside(step);
  const isBarred = work.cells[Math.min(cursor, to)].bars?.includes(direction);
  if (!work.cells[to].kind && !isBarred) update({ cursor: to });
}

export const turn = () => update({ direction: crossing(state.direction) });

/**
 * Move the cursor. An arrow perpendicular to its direction first only turns it.
 * @type {(direction: Direction, step: number) => void}
 */
export function move(direction, step) {
  const onlyTurns = direction !== state.direction && !state.work.cells[state.cursor].kind;
  state.direction = direction;
  update({ cursor: onlyTurns ? state.cursor : beside(step) });
}

/**
 * Move, and add the cells that are passed to the region.
 * @type {(direction: Direction, step: number) => void}
 */
export function extend(direction, step) {
  state.direction = direction;
  const from = state.cursor;
  state.cursor = beside(step);
  setRegion([from, state.cursor], true);
}

/** @param {Slot} slot */
export function goToSlot(slot) {
  update({ cursor: slot.cells[0], direction: slot.direction });
}

/**
 * @param {number} step
 * @param {boolean} wraps Whether the first slot follows the last.
 * @returns {boolean} Whether there was a slot to go to.
 */
export function nextSlot(step, wraps = true) {
  const { slots, direction, cursor } = state;
  const current = currentSlot();
  const later = slots.findIndex((slot) =>
    slot.direction === direction ? slot.cells[0] > cursor : slot.direction === "D",
  );
  const after = later < 0 ? slots.length : later;
  const to = current ? slots.indexOf(current) + step : after + Math.min(step, 0);
  const slot = wraps ? slots.at(to % slots.length) : slots[to];
  if (slot) goToSlot(slot);
  return Boolean(slot);
}

/** @param {string} letter */
export function type(letter) {
  const capital = letter.toUpperCase();
  if (overflowAt) return say(message, `there is no room for ${capital}: the slot ends here.`, true);
  const [from, at] = [cursorKey(), state.cursor];
  edit((work) => {
    const { cells } = work.cells[at].kind ? withBlocks(work, [at, twinOf(at)], false) : work;
    return { ...work, cells: cells.with(at, withLetters(cells[at], capital)) };
  });
  stepWithinSlot(1);
  if (cursorKey() === from) overflowAt = from;
  if (capital.length > letter.length) say(message, `In capitals, ${letter} is ${capital}.`);
}

export function erase() {
  if (state.work.cells[state.cursor].kind) setBlock(state.cursor, false);
  else editCell((cell) => withLetters(cell));
}

export function backspace() {
  const { kind, letters } = state.work.cells[state.cursor];
  if (!kind && !letters) stepWithinSlot(-1);
  erase();
}

/**
 * Add or remove a block, and its symmetric twin. It asks first if the twin would cover ink.
 * @type {(at: number, isBlock: boolean, undoGroup?: unknown) => void}
 */
export function setBlock(at, isBlock, undoGroup) {
  const { cells } = state.work;
  const twin = twinOf(at);
  const place = (pair = [at, twin]) => edit((work) => withBlocks(work, pair, isBlock), undoGroup);
  if (!isBlock || twin === at || !hasInk(cells[twin])) return void place();
  const entries = state.slots.filter((slot) => slot.cells.includes(twin));
  const names = entries.map((slot) => `${slot.name} (${patternOf(cells, slot.cells)})`);
  const where = names.length ? `, in ${names.join(" and ")}` : "";
  const warning = `The block's symmetric twin would cover your ${cells[twin].letters}${where}.`;
  const choices = ["Place both", "Place only this one"];
  update({ marked: new Set([twin]) });
  ask("Erase one of your letters?", [warning], choices).then((choice) => {
    update({ marked: new Set() });
    if (choice) place(choice === choices[0] ? [at, twin] : [at]);
  });
}

/** Toggle a block. Typed just after an entry that ends at a block, it skips that block instead. */
export function toggleBlock() {
  const isAfterWord = overflowAt && state.work.cells[beside(1)].kind;
  if (isAfterWord) update({ cursor: beside(1) });
  else setBlock(state.cursor, !state.work.cells[state.cursor].kind);
  update({ cursor: beside(1) });
}

/** @type {(direction: Direction, at?: number) => void} */
export function toggleBar(direction, at = state.cursor) {
  edit((work) => withBarToggled(work, at, direction, twinOf));
}

/** @type {(mark: "circled" | "shaded", at?: number, isSet?: boolean, undoGroup?: unknown) => void} */
export function setMark(
  mark,
  at = state.cursor,
  isSet = !state.work.cells[at][mark],
  undoGroup = null,
) {
  editCells(
    (cell, index) => (index === at && !cell.kind ? { ...cell, [mark]: isSet || undefined } : cell),
    undoGroup,
  );
}

/** Ask for the cursor's rebus, its other right answers, and whether it is given. */
export async function editCellDetails() {
  const cell = state.work.cells[state.cursor];
  if (cell.kind) return;
  const letters = html("input", { value: cell.letters ?? "", maxlength: 64 });
  const others = html("input", { value: cell.alternatives?.join(", ") ?? "", maxlength: 64 });
  const given = html("input", { type: "checkbox", checked: Boolean(cell.given) });
  const content = [
    field("Its letters: several make a rebus", letters),
    field("Other right answers, with commas between", others),
    html("label", { class: "check" }, given, "Give it to the solver from the start"),
  ];
  if (!(await ask("This cell", content, ["Apply"]))) return;
  const text = letters.value.replace(/\s/g, "").toUpperCase();
  const answers = others.value
    .toUpperCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  editCell((before) => ({
    ...withLetters(before, text),
    alternatives: text && answers.length ? answers : undefined,
    given: (text && given.checked) || undefined,
  }));
  stepWithinSlot(1);
}

/** @type {(indices: number[], isInside: boolean, from?: Set<number>) => void} */
export function setRegion(indices, isInside, from = state.region) {
  const region = new Set(from);
  for (const at of indices) {
    if (isInside && !state.work.cells[at].kind) region.add(at);
    else region.delete(at);
  }
  keep({ region });
}

/** Add the current slot to the region or, if it is all there, take it out. */
export function toggleSlot() {
  const indices = currentSlot()?.cells ?? [];
  setRegion(indices, !indices.every((at) => state.region.has(at)));
}
