/** Editing commands: they move the cursor, and change the cells and the region. */

import { dialog, input, say } from "../common/dom.js";
import { currentSlot, editCells, message, persist, state, update, watch } from "./state.js";
import { partnerOf } from "./symmetry.js";
import { withLetters } from "./work.js";

/** @import { Direction, Slot } from "./work.js" */

/** Where typing ran into a block or the edge. A further letter must not replace the last one. */
let overflowAt = "";
const cursorKey = () => state.direction + state.cursor;

export function setUpEditing() {
  watch(() => {
    if (overflowAt !== cursorKey() || !state.work.cells[state.cursor].letters) overflowAt = "";
  });
}

/**
 * The cell `step` cells from the cursor in its direction, or the cursor's own at the grid's edge.
 * @param {number} step
 */
function neighbour(step) {
  const { cursor, direction, work } = state;
  const to = cursor + step * (direction === "A" ? 1 : work.width);
  const column = (cursor % work.width) + (direction === "A" ? step : 0);
  return to in work.cells && column >= 0 && column < work.width ? to : cursor;
}

/** @param {number} step */
function stepWithinSlot(step) {
  if (!state.work.cells[neighbour(step)].kind) update({ cursor: neighbour(step) });
}

export const turn = () => update({ direction: state.direction === "A" ? "D" : "A" });

/**
 * Move the cursor. An arrow perpendicular to its direction first only turns it.
 * @param {Direction} direction
 * @param {number} step
 */
export function move(direction, step) {
  const onlyTurns = direction !== state.direction && !state.work.cells[state.cursor].kind;
  state.direction = direction;
  update({ cursor: onlyTurns ? state.cursor : neighbour(step) });
}

/**
 * Move, and add the cells that are passed to the region.
 * @param {Direction} direction
 * @param {number} step
 */
export function extend(direction, step) {
  state.direction = direction;
  const from = state.cursor;
  state.cursor = neighbour(step);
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
  if (overflowAt)
    return say(message, `there is no room for ${letter.toUpperCase()}: the slot ends here.`, true);
  const from = cursorKey();
  write(letter);
  if (cursorKey() === from) overflowAt = from;
}

/** @param {string} letters For the cursor's cell. */
export function write(letters) {
  if (state.work.cells[state.cursor].kind) setBlock(state.cursor, false);
  editCells((cell, at) => (at === state.cursor ? withLetters(cell, letters.toUpperCase()) : cell));
  stepWithinSlot(1);
}

export function erase() {
  if (state.work.cells[state.cursor].kind) setBlock(state.cursor, false);
  else editCells((cell, at) => (at === state.cursor ? withLetters(cell) : cell));
}

export function backspace() {
  const { kind, letters } = state.work.cells[state.cursor];
  if (!kind && !letters) stepWithinSlot(-1);
  erase();
}

/**
 * Add or remove a block, and its symmetric partner.
 * @param {number} index
 * @param {boolean} isBlock
 * @param {unknown} [undoGroup]
 */
export function setBlock(index, isBlock, undoGroup) {
  const pair = [index, partnerOf(index, state.work, state.settings.symmetry)];
  editCells((cell, at) => {
    if (!pair.includes(at) || Boolean(cell.kind) === isBlock) return cell;
    return isBlock ? { kind: "block" } : {};
  }, undoGroup);
}

/** Toggle a block. Typed just after an entry that ends at a block, it skips that block instead. */
export function toggleBlock() {
  const isAfterWord = overflowAt && neighbour(1) !== state.cursor;
  if (isAfterWord) update({ cursor: neighbour(1) });
  else setBlock(state.cursor, !state.work.cells[state.cursor].kind);
  update({ cursor: neighbour(1) });
}

export function toggleCircle() {
  editCells((cell, at) =>
    at === state.cursor && !cell.kind ? { ...cell, circled: !cell.circled || undefined } : cell,
  );
}

export function askForRebus() {
  input("rebus-letters").value = state.work.cells[state.cursor].letters ?? "";
  dialog("rebus").showModal();
  input("rebus-letters").select();
}

/**
 * @param {number[]} indices
 * @param {boolean} isInside
 */
export function setRegion(indices, isInside) {
  const region = new Set(state.region);
  for (const at of indices) {
    if (isInside && !state.work.cells[at].kind) region.add(at);
    else region.delete(at);
  }
  update({ region });
  persist();
}

/** Add the current slot to the region or, if it is all there, take it out. */
export function toggleSlot() {
  const indices = currentSlot()?.cells ?? [];
  setRegion(indices, !indices.every((at) => state.region.has(at)));
}
