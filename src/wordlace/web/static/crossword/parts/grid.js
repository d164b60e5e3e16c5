/** Draws a grid, for either view and for print. It knows nothing of what the cells mean. */

import { html } from "../../common/dom.js";

/**
 * @typedef {object} Square How one cell is drawn.
 * @property {string} [kind] "block" or "void", unless it is open.
 * @property {string | number | null} [number]
 * @property {string} [text]
 * @property {boolean} [circled]
 * @property {boolean} [shaded]
 * @property {string} [bars] The directions, A and D, in which a bar follows it.
 * @property {Record<string, unknown>} [classes] It has those whose values are true.
 * @property {unknown[]} [notes] What a screen reader adds. Those that are false are left out.
 */

export class GridView {
  /** @type {HTMLElement[]} */
  #cells = [];
  /** Each square as it was last drawn, so that only changes are painted. @type {string[]} */
  #drawn = [];
  #width = 0;
  #cursor = -1;

  /**
   * @param {HTMLElement} element
   * @param {string} idPrefix For the ids of the cells.
   */
  constructor(element, idPrefix) {
    this.element = element;
    this.idPrefix = idPrefix;
  }

  /** @param {{width: number, rightToLeft?: boolean, squares: Square[], cursor?: number}} grid */
  draw({ width, rightToLeft, squares, cursor = -1 }) {
    if (squares.length !== this.#cells.length || width !== this.#width)
      this.#build(width, squares.length);
    this.element.dir = rightToLeft ? "rtl" : "ltr";
    squares.forEach((square, at) => {
      const names = classesOf(square, at === cursor);
      const { number, text = "" } = square;
      const label = labelOf(square);
      const drawn = [names, number, text, label].join("|");
      if (drawn === this.#drawn[at]) return;
      this.#drawn[at] = drawn;
      const cell = this.#cells[at];
      cell.className = names;
      cell.dataset.number = String(number ?? "");
      cell.textContent = text;
      cell.style.setProperty("--letters", String([...text].length || 1));
      cell.setAttribute("aria-label", label);
      cell.title = text.length > 1 || square.classes?.pencil ? label : "";
    });
    if (cursor === this.#cursor || cursor < 0) return;
    this.#cursor = cursor;
    this.element.setAttribute("aria-activedescendant", this.#cells[cursor].id);
    this.#cells[cursor].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * The index of the cell under the pointer. A touch keeps its first target, so this hit-tests.
   * @param {MouseEvent} event
   */
  cellUnder({ clientX, clientY }) {
    const at = document.elementFromPoint(clientX, clientY)?.getAttribute("data-at");
    return at ? Number(at) : null;
  }

  /** @param {number} at */
  boxOf(at) {
    return this.#cells[at].getBoundingClientRect();
  }

  /** @type {(width: number, count: number) => void} */
  #build(width, count) {
    this.#cells = Array.from({ length: count }, (_, at) =>
      html("div", { id: `${this.idPrefix}-${at}`, role: "gridcell", "data-at": at }),
    );
    [this.#drawn, this.#width, this.#cursor] = [[], width, -1];
    const rows = Array.from({ length: count / width }, (_, row) =>
      html("div", { role: "row" }, ...this.#cells.slice(row * width, (row + 1) * width)),
    );
    this.element.style.setProperty("--columns", String(width));
    this.element.style.setProperty("--rows", String(rows.length));
    this.element.replaceChildren(...rows);
  }
}

/** @param {Square} square */
const isWall = ({ kind }) => kind === "block" || kind === "void";

/** @type {(square: Square, cursor: boolean) => string} */
function classesOf({ kind = "open", circled, shaded, bars = "", classes }, cursor) {
  const edges = { "bar-a": bars.includes("A"), "bar-d": bars.includes("D") };
  const all = Object.entries({ [kind]: true, circled, shaded, cursor, ...edges, ...classes });
  return all.flatMap(([name, isSet]) => (isSet ? name : [])).join(" ");
}

/** @param {Square} square */
function labelOf(square) {
  const { number, text, circled, shaded, bars = "", notes = [] } = square;
  const edges = [bars.includes("A") && "bar after", bars.includes("D") && "bar below"];
  const parts = [number, text || "empty", circled && "circled", shaded && "shaded", ...edges];
  return isWall(square) ? "block" : [...parts, ...notes].filter(Boolean).join(", ");
}
