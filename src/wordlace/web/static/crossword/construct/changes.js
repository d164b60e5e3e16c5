/** The constructor's changes to a grid, as pure functions of a Work. */

import { crossing, neighbour } from "../parts/geometry.js";
import { withLetters, withoutPencil } from "../work.js";

/** @import { Direction } from "../parts/geometry.js" */
/** @import { Cell, Slot, Work } from "../work.js" */

/** Add or remove blocks. A bar beside a new block goes. */
export function withBlocks(
  /** @type {Work} */ work,
  /** @type {number[]} */ indices,
  isBlock = true,
) {
  /** @type {(cell: Cell, at: number) => Cell} */
  const changed = (cell, at) => {
    if (indices.includes(at) && Boolean(cell.kind) !== isBlock)
      return isBlock ? { kind: "block" } : {};
    if (!isBlock || !cell.bars) return cell;
    const ways = /** @type {Direction[]} */ ([...cell.bars]);
    const kept = ways.filter((way) => !indices.includes(neighbour(work, at, way, 1)));
    return { ...cell, bars: kept.join("") || undefined };
  };
  return { ...work, cells: work.cells.map(changed) };
}

/**
 * Add or remove the bar after a cell, and the one between the partners of the cells that it parts.
 * @type {(work: Work, at: number, way: Direction, partnerOf: (at: number) => number) => Work}
 */
export function withBarToggled(work, at, way, partnerOf) {
  /** @param {number} before */
  const canHold = (before) => {
    const after = neighbour(work, before, way, 1);
    return after !== before && !work.cells[before].kind && !work.cells[after].kind;
  };
  if (!canHold(at)) return work;
  const twin = Math.min(partnerOf(at), partnerOf(neighbour(work, at, way, 1)));
  const adds = !work.cells[at].bars?.includes(way);
  const cells = work.cells.map((cell, index) => {
    if (![at, twin].includes(index) || !canHold(index)) return cell;
    const ways = [adds ? way : "", cell.bars?.includes(crossing(way)) ? crossing(way) : ""];
    return { ...cell, bars: ways.sort().join("") || undefined };
  });
  return { ...work, cells };
}

/**
 * The cells that constrain a slot's word. Pencil is dropped. If the user has filled the slot, its
 * letters are dropped too, except those that belong to another of the user's complete entries.
 * @type {(work: Work, slots: Slot[], slot: Slot) => Cell[]}
 */
export function constraintsFor(work, slots, slot) {
  const cells = work.cells.map(withoutPencil);
  /** @param {Slot} each */
  const isFull = (each) => each.cells.every((at) => cells[at].letters);
  if (!isFull(slot)) return cells;
  const held = slots.filter((each) => each !== slot && isFull(each));
  const free = slot.cells.filter((at) => !held.some((each) => each.cells.includes(at)));
  return cells.map((cell, at) => (free.includes(at) ? withLetters(cell) : cell));
}

/**
 * A word's letters by cell. A rebus takes several.
 * @type {(word: string, slot: Slot, cells: Cell[]) => Map<number, string>}
 */
export function lettersByCell(word, slot, cells) {
  const rest = [...word];
  return new Map(
    slot.cells.map((at) => {
      const own = cells[at].letters;
      const taken = rest.splice(0, own ? [...own].length : 1).join("");
      return [at, own ?? taken];
    }),
  );
}

/**
 * Write a word in, and erase the pencil of the crossing entries that it breaks.
 * @type {(work: Work, slots: Slot[], letters: Map<number, string>) => Work}
 */
export function withWord(work, slots, letters) {
  const { cells } = work;
  /** @param {number} at */
  const changes = (at) =>
    letters.has(at) && cells[at].letters && cells[at].letters !== letters.get(at);
  const broken = slots.filter((slot) => slot.cells.some(changes)).flatMap((slot) => slot.cells);
  /** @type {(cell: Cell, at: number) => Cell} */
  const written = (cell, at) => {
    if (letters.has(at)) return withLetters(cell, letters.get(at));
    return broken.includes(at) ? withoutPencil(cell) : cell;
  };
  return { ...work, cells: cells.map(written) };
}

/**
 * The cells, with a search's letters in pencil wherever they are empty.
 * @type {(cells: Cell[], found: {letters?: string}[]) => Cell[]}
 */
export const pencilledIn = (cells, found) =>
  cells.map((cell, at) => {
    const { letters } = found[at];
    return cell.kind || cell.letters || !letters ? cell : { ...cell, letters, pencil: true };
  });
