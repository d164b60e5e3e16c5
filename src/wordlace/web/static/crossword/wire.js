/** Converts between a Work and the JSON of the API. */

import { answerOf, chainOf } from "./cluing.js";
import { asMarkup, TEXTS } from "./work.js";

/** @import { Cell, Clue, Slot, Work } from "./work.js" */
/** @typedef {[number, number]} Position A row and a column. */

/** @type {(at: number, width: number) => Position} */
export const positionOf = (at, width) => [Math.floor(at / width), at % width];

/** @type {(positions: Position[], width: number) => number[]} */
export const indicesOf = (positions, width) =>
  positions.map(([row, column]) => row * width + column);

/**
 * The fields of a request about a grid.
 * @param {{cells: Cell[], width: number}} work
 */
export function gridOf({ cells, width }) {
  const squares = cells.map(({ kind, letters, allowed, circled }) => {
    return { kind, letters, allowed, circled };
  });
  const grid = Array.from({ length: cells.length / width }, (_, row) =>
    squares.slice(row * width, (row + 1) * width),
  );
  const bars = cells.flatMap((cell, at) =>
    [...(cell.bars ?? "")].map((direction) => [...positionOf(at, width), direction]),
  );
  return { grid, bars };
}

/**
 * @param {Work} work
 * @param {Slot[]} slots
 */
export function crosswordOf(work, slots) {
  const { cells, width } = work;
  /** @param {"shaded" | "given"} mark */
  const marked = (mark) => cells.flatMap((cell, at) => (cell[mark] ? [positionOf(at, width)] : []));
  /** @param {(clue: Clue, slot: Slot) => string | string[] | undefined} part */
  const byName = (part) => {
    const clued = slots.filter(({ key }) => work.clues[key]);
    const parts = clued.map((slot) => [slot.name, part(work.clues[slot.key], slot)]);
    return Object.fromEntries(parts.filter(([, value]) => value?.length));
  };
  return {
    ...gridOf(work),
    ...Object.fromEntries(TEXTS.map((name) => [name, work[name]])),
    markup: byName((clue) => clue.text),
    enumerations: byName((clue) => clue.enumeration),
    links: byName((_, slot) =>
      chainOf(work, slots, slot)
        .slice(1)
        .map(({ name }) => name),
    ),
    show_enumerations: work.showEnumerations,
    right_to_left: work.rightToLeft,
    shaded: marked("shaded"),
    given: marked("given"),
    alternatives: cells.flatMap(({ alternatives: letters }, at) =>
      letters?.length ? [{ cell: positionOf(at, width), letters }] : [],
    ),
  };
}

/**
 * @param {{name: string, cells: Position[], score: number | null}[]} given
 * @param {number} width
 * @returns {Slot[]}
 */
export function slotsOf(given, width) {
  return given.map(({ name, cells: positions, score }) => {
    const [direction, cells] = [name.endsWith("A") ? "A" : "D", indicesOf(positions, width)];
    return /** @type {Slot} */ ({ name, key: direction + cells[0], direction, cells, score });
  });
}

/**
 * @param {{crossword: any, slots: any[]}} response
 * @returns {{work: Work, slots: Slot[]}}
 */
export function workOf({ crossword, slots: given }) {
  const width = crossword.grid[0].length;
  const slots = slotsOf(given, width);
  /** @type {Work} */
  const work = {
    width,
    cells: cellsOf(crossword, width),
    clues: {},
    ...Object.fromEntries(TEXTS.map((name) => [name, crossword[name]])),
    showEnumerations: crossword.show_enumerations,
    rightToLeft: crossword.right_to_left,
  };
  const keys = new Map(slots.map(({ name, key }) => [name, key]));
  for (const slot of slots) {
    const text = crossword.markup[slot.name] ?? asMarkup(crossword.clues[slot.name] ?? "");
    const enumeration = crossword.enumerations[slot.name];
    const links = crossword.links[slot.name]?.map((/** @type {string} */ name) => keys.get(name));
    if (!text && !enumeration && !links) continue;
    work.clues[slot.key] = { text, enumeration, links };
    work.clues[slot.key].answer = answerOf(work, slots, slot);
  }
  return { work, slots };
}

/** @type {(crossword: any, width: number) => Cell[]} */
function cellsOf({ grid, bars, shaded, given, alternatives }, width) {
  /** @type {Cell[]} */
  const cells = grid.flat().map((/** @type {any} */ { kind, letters, allowed, circled }) => ({
    kind: kind === "block" || kind === "void" ? kind : undefined,
    letters: letters || undefined,
    allowed: allowed || undefined,
    circled: circled || undefined,
  }));
  /** @param {number[]} position */
  const cellAt = ([row, column]) => cells[row * width + column];
  for (const bar of bars) cellAt(bar).bars = (cellAt(bar).bars ?? "") + bar[2];
  for (const position of shaded) cellAt(position).shaded = true;
  for (const position of given) cellAt(position).given = true;
  for (const { cell, letters } of alternatives) cellAt(cell).alternatives = letters;
  return cells;
}
