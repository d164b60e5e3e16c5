/** What keys and clicks do to the cursor, the cells and the region. */

import { dialog, input, say } from "../common/dom.js";
import { currentSlot, editCells, keep, message, state, update, watch } from "./state.js";
import { lettered } from "./work.js";

/** @import { Direction, Slot } from "./work.js" */

/** Where typing ran into a block or the edge. A further letter must not replace the last one. */
let deadEnd = "";
const here = () => state.direction + state.cursor;

export function setUpEditing() {
  watch(() => {
    if (deadEnd !== here() || !state.work.cells[state.cursor].letters) deadEnd = "";
  });
}

/**
 * The place some cells on from the cursor, or its own at the grid's edge.
 * @param {number} step
 */
function beside(step) {
  const { cursor, direction, work } = state;
  const to = cursor + step * (direction === "A" ? 1 : work.width);
  const column = (cursor % work.width) + (direction === "A" ? step : 0);
  return to in work.cells && column >= 0 && column < work.width ? to : cursor;
}

/** @param {number} step */
function stepWithinSlot(step) {
  if (!state.work.cells[beside(step)].kind) update({ cursor: beside(step) });
}

export const turn = () => update({ direction: state.direction === "A" ? "D" : "A" });

/**
 * An arrow across the cursor's direction first turns it.
 * @param {Direction} direction
 * @param {number} step
 */
export function move(direction, step) {
  const onlyTurns = direction !== state.direction && !state.work.cells[state.cursor].kind;
  state.direction = direction;
  update({ cursor: onlyTurns ? state.cursor : beside(step) });
}

/**
 * Move, and add the cells that are passed to the region.
 * @param {Direction} direction
 * @param {number} step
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
  if (deadEnd)
    return say(message, `there is no room for ${letter.toUpperCase()}: the slot ends here.`, true);
  const from = here();
  write(letter);
  if (here() === from) deadEnd = from;
}

/** @param {string} letters For the cursor's cell. */
export function write(letters) {
  if (state.work.cells[state.cursor].kind) setBlock(state.cursor, false);
  editCells((cell, at) => (at === state.cursor ? lettered(cell, letters.toUpperCase()) : cell));
  stepWithinSlot(1);
}

export function erase() {
  if (state.work.cells[state.cursor].kind) setBlock(state.cursor, false);
  else editCells((cell, at) => (at === state.cursor ? lettered(cell) : cell));
}

export function backspace() {
  const { kind, letters } = state.work.cells[state.cursor];
  if (!kind && !letters) stepWithinSlot(-1);
  erase();
}

/**
 * Place or lift a block, and its twin.
 * @param {number} place
 * @param {boolean} isBlock
 * @param {unknown} [burst]
 */
export function setBlock(place, isBlock, burst) {
  const pair = [place, twinOf(place)];
  editCells((cell, at) => {
    if (!pair.includes(at) || Boolean(cell.kind) === isBlock) return cell;
    return isBlock ? { kind: "block" } : {};
  }, burst);
}

/** A block that is typed straight after an entry is the one that is there, and is passed over. */
export function toggleBlock() {
  const isAfterWord = deadEnd && beside(1) !== state.cursor;
  if (isAfterWord) update({ cursor: beside(1) });
  else setBlock(state.cursor, !state.work.cells[state.cursor].kind);
  update({ cursor: beside(1) });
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
 * @param {number[]} places
 * @param {boolean} isInside
 */
export function setRegion(places, isInside) {
  const region = new Set(state.region);
  for (const at of places) {
    if (isInside && !state.work.cells[at].kind) region.add(at);
    else region.delete(at);
  }
  update({ region });
  keep();
}

/** Add the current slot to the region or, if it is all there, take it out. */
export function toggleSlot() {
  const places = currentSlot()?.cells ?? [];
  setRegion(places, !places.every((at) => state.region.has(at)));
}

/**
 * The place that the symmetry pairs with one.
 * @param {number} at
 */
export function twinOf(at) {
  const { width, cells } = state.work;
  const mirrored = at + width - 1 - 2 * (at % width);
  const last = cells.length - 1;
  return (
    { turn: last - at, mirror: mirrored, flip: last - mirrored }[state.settings.symmetry] ?? at
  );
}
