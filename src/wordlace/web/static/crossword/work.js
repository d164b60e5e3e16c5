/** The crossword being edited (the Work). It is immutable, so undo just keeps earlier values. */

/**
 * @typedef {object} Cell
 * @property {"block" | "void"} [kind] Absent if the cell is open.
 * @property {string} [letters]
 * @property {string} [allowed] The letters from which it must be filled.
 * @property {boolean} [circled]
 * @property {boolean} [pencil] Whether wordlace put the letters in, and so may change them.
 * @property {number} [confidence] The clue solver's probability that the letter is right.
 * @property {string} [solution] An opened puzzle's letters, hidden until they are revealed.
 *
 * @typedef {object} Work
 * @property {number} width
 * @property {Cell[]} cells In reading order.
 * @property {Record<string, string>} clues By the slot's key.
 * @property {string} title
 * @property {string} author
 * @property {string} copyright
 * @property {string} notes
 *
 * @typedef {"A" | "D"} Direction
 * @typedef {object} Slot
 * @property {string} name
 * @property {string} key Its direction and first cell, which survive renumbering.
 * @property {Direction} direction
 * @property {number[]} cells
 * @property {number | null} score
 *
 * @typedef {[number, number]} Position A row and a column, as the API has them.
 */

export const CREDITS = /** @type {const} */ (["title", "author", "copyright", "notes"]);

/**
 * @param {string[]} rows With # for a block.
 * @returns {Work}
 */
export function blank(rows) {
  /** @type {Cell[]} */
  const cells = [...rows.join("")].map((mark) => (mark === "#" ? { kind: "block" } : {}));
  const credits = { title: "", author: "", copyright: "", notes: "" };
  return { width: rows[0].length, cells, clues: {}, ...credits };
}

/**
 * The cell with other letters, or none.
 * @param {Cell} cell
 * @param {string} [letters]
 * @returns {Cell}
 */
export function withLetters({ kind, allowed, circled, solution }, letters) {
  return { kind, allowed, circled, solution, letters: letters || undefined };
}

/** @param {Cell} cell */
export const withoutPencil = (cell) => (cell.pencil ? withLetters(cell) : cell);
/** @param {Cell} cell */
export const isEmpty = (cell) => !cell.kind && !cell.letters;
/** @param {Work} work */
export const hidesSolution = (work) => work.cells.some((cell) => cell.solution);

/**
 * A slot's letters, with a dot for each that it lacks.
 * @param {Cell[]} cells
 * @param {Slot} slot
 */
export const patternOf = (cells, slot) => slot.cells.map((at) => cells[at].letters ?? "·").join("");

/**
 * A grid as the API takes it.
 * @param {Cell[]} cells
 * @param {number} width
 */
export function rowsOf(cells, width) {
  const squares = cells.map(({ kind, letters, allowed, circled }) => {
    return { kind, letters, allowed, circled };
  });
  return Array.from({ length: cells.length / width }, (_, row) =>
    squares.slice(row * width, (row + 1) * width),
  );
}

/**
 * A crossword as the API takes it.
 * @param {Work} work
 * @param {Slot[]} slots
 */
export function crosswordOf({ width, cells, clues, title, author, copyright, notes }, slots) {
  const named = slots.filter(({ key }) => clues[key]).map(({ name, key }) => [name, clues[key]]);
  const credits = { title, author, copyright, notes };
  return { grid: rowsOf(cells, width), clues: Object.fromEntries(named), ...credits };
}

/**
 * @param {Position[]} positions
 * @param {number} width
 */
export const indicesOf = (positions, width) =>
  positions.map(([row, column]) => row * width + column);

/**
 * The slots that the API gave.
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
