/** A crossword as the shelf keeps it and Construct edits it (a Work). It is immutable. */

/**
 * @import { Direction } from "./parts/geometry.js"
 *
 * @typedef {object} Cell
 * @property {"block" | "void"} [kind] Absent if the cell is open.
 * @property {string} [letters]
 * @property {string} [allowed] The letters from which it must be filled.
 * @property {boolean} [pencil] Whether wordlace put the letters in, and so may change them.
 * @property {boolean} [given] Whether the solver sees the letters from the start.
 * @property {string[]} [alternatives] Further right answers.
 * @property {boolean} [circled]
 * @property {boolean} [shaded]
 * @property {string} [bars] The directions, A and D, in which a bar follows it.
 *
 * @typedef {object} Clue
 * @property {string} text In the library's markup.
 * @property {string} [answer] The entry that it was written for, with a dot for an empty cell.
 * @property {string} [enumeration]
 * @property {string[]} [links] The keys of the slots that its answer runs on into.
 *
 * @typedef {object} Layout
 * @property {number} width
 * @property {Cell[]} cells In reading order.
 * @property {Record<string, Clue>} clues By the slot's key.
 * @property {boolean} [showEnumerations]
 * @property {boolean} [rightToLeft]
 *
 * @typedef {Layout & Partial<Record<typeof TEXTS[number], string>>} Work
 *
 * @typedef {object} Slot
 * @property {string} name
 * @property {string} key Its direction and first cell, which survive renumbering.
 * @property {Direction} direction
 * @property {number[]} cells
 * @property {number | null} score
 */

export const TEXTS = /** @type {const} */ ([
  "title",
  "author",
  "editor",
  "publisher",
  "date",
  "copyright",
  "notes",
]);

/**
 * @param {string[]} rows With # for a block.
 * @returns {Work}
 */
export function blank(rows) {
  /** @type {Cell[]} */
  const cells = [...rows.join("")].map((mark) => (mark === "#" ? { kind: "block" } : {}));
  return { width: rows[0].length, cells, clues: {} };
}

/**
 * The cell with other letters, or none, in ink.
 * @param {Cell} cell
 * @param {string} [letters]
 * @returns {Cell}
 */
export function withLetters(cell, letters) {
  if ((letters || undefined) === cell.letters) return { ...cell, pencil: undefined };
  const { kind, allowed, circled, shaded, bars } = cell;
  const given = letters ? cell.given : undefined;
  return { kind, allowed, circled, shaded, bars, given, letters: letters || undefined };
}

/** @param {Cell} cell */
export const withoutPencil = (cell) => (cell.pencil ? withLetters(cell) : cell);
/** @param {Cell} cell */
export const isEmpty = (cell) => !cell.kind && !cell.letters;
/** @param {Cell} cell */
export const hasInk = (cell) => Boolean(cell.letters && !cell.pencil);
/** @param {Work} work */
export const sizeOf = ({ width, cells }) => `${width} × ${cells.length / width}`;

/**
 * The letters of some cells, with a dot for each that is empty.
 * @type {(cells: Cell[], indices: number[]) => string}
 */
export const patternOf = (cells, indices) => indices.map((at) => cells[at].letters ?? ".").join("");

/** The markup for plain text. Most text is its own markup. @param {string} text */
export const asMarkup = (text) =>
  /\\[\\{}]|\{[*/^~]/.test(text) ? text.replace(/[\\{}]/g, "\\$&") : text;

/** Whether a value from storage or a backup can be used as a Work. @param {any} work */
export function isWork(work) {
  /** @type {(...values: unknown[]) => boolean} */
  const areTexts = (...values) => values.every((each) => typeof (each ?? "") === "string");
  /** @param {unknown} list */
  const isTextList = (list = []) => Array.isArray(list) && areTexts(...list);
  /** @param {any} cell */
  const isCell = (cell) =>
    cell instanceof Object &&
    areTexts(cell.kind, cell.letters, cell.allowed, cell.bars) &&
    isTextList(cell.alternatives);
  /** @param {any} clue */
  const isClue = (clue) =>
    typeof clue?.text === "string" &&
    areTexts(clue.answer, clue.enumeration) &&
    isTextList(clue.links);
  return (
    Array.isArray(work?.cells) &&
    Number.isInteger(work.width) &&
    work.cells.length / work.width >= 1 &&
    work.cells.length % work.width === 0 &&
    work.cells.every(isCell) &&
    work.clues instanceof Object &&
    Object.values(work.clues).every(isClue) &&
    areTexts(...TEXTS.map((name) => work[name]))
  );
}
