/** Draws the grid. */

import { el, html } from "../common/dom.js";
import { currentSlot, state, watch } from "./state.js";
import { partnerOf } from "./symmetry.js";

/**
 * @typedef {object} View Everything that affects how one square is drawn.
 * @property {import("./work.js").Cell} cell
 * @property {string} number
 * @property {string} letters Its own, or a candidate's.
 * @property {boolean} isInSlot
 * @property {boolean} isCursor
 * @property {boolean} isPartner
 * @property {boolean} isInRegion
 * @property {boolean} isMarked
 */

// Confidence thresholds. The legend in crossword.html repeats them.
export const SURE = 0.95;
const LIKELY = 0.7;

export const grid = el("grid");
/** @type {HTMLElement[]} */
let squares = [];
/** Each square's last view, so that only changed squares are repainted. @type {View[]} */
let drawn = [];
let shownCursor = -1;

export function setUpGrid() {
  watch(draw);
}

function draw() {
  const { work, slots, cursor, region, marked, preview, tool } = state;
  if (squares.length !== work.cells.length || grid.children[0].children.length !== work.width)
    build();
  const numbers = new Map(slots.map((slot) => [slot.cells[0], slot.name.slice(0, -1)]));
  const inSlot = new Set(tool === "letters" ? currentSlot()?.cells : []);
  const partner = tool === "blocks" && partnerOf(cursor, work, state.settings.symmetry);
  work.cells.forEach((cell, at) => {
    /** @type {View} */
    const view = {
      cell,
      number: cell.kind ? "" : (numbers.get(at) ?? ""),
      letters: preview.get(at) ?? cell.letters ?? "",
      isInSlot: inSlot.has(at),
      isCursor: at === cursor,
      isPartner: at === partner,
      isInRegion: region.has(at) && !cell.kind,
      isMarked: marked.has(at),
    };
    if (!isSame(view, drawn[at])) paint(squares[at], view);
    drawn[at] = view;
  });
  grid.dataset.tool = tool;
  grid.setAttribute("aria-activedescendant", squares[cursor].id);
  if (cursor !== shownCursor)
    squares[cursor].scrollIntoView({ block: "nearest", inline: "nearest" });
  shownCursor = cursor;
  el("legend").hidden = !work.cells.some((cell) => cell.confidence !== undefined);
}

function build() {
  const { width, cells } = state.work;
  squares = cells.map((_, at) =>
    html("div", { id: `cell-${at}`, role: "gridcell", "data-at": at }),
  );
  drawn = [];
  const rows = Array.from({ length: cells.length / width }, (_, row) =>
    html("div", { role: "row" }, ...squares.slice(row * width, (row + 1) * width)),
  );
  grid.style.setProperty("--columns", String(width));
  grid.style.setProperty("--rows", String(rows.length));
  grid.replaceChildren(...rows);
}

/**
 * @param {Record<string, unknown>} view
 * @param {Record<string, unknown> | undefined} other
 */
function isSame(view, other) {
  for (const name in view) if (view[name] !== other?.[name]) return false;
  return true;
}

/**
 * @param {HTMLElement} square
 * @param {View} view
 */
function paint(square, view) {
  const { cell, number, letters } = view;
  const { confidence = 1 } = cell;
  const classes = {
    [cell.kind ?? "open"]: true,
    circled: cell.circled,
    pencil: cell.pencil,
    preview: letters !== (cell.letters ?? ""),
    likely: confidence < SURE && confidence >= LIKELY,
    doubtful: confidence < LIKELY,
    "in-slot": view.isInSlot,
    cursor: view.isCursor,
    partner: view.isPartner,
    chosen: view.isInRegion,
    marked: view.isMarked,
  };
  const text = letters || (cell.allowed ? `[${cell.allowed}]` : "");
  const label = labelOf(view);
  square.className = Object.keys(classes)
    .filter((name) => classes[name])
    .join(" ");
  square.dataset.number = number;
  if (square.textContent !== text) square.textContent = text;
  square.style.setProperty("--letters", String([...text].length || 1));
  square.setAttribute("aria-label", label);
  square.title = text.length > 1 || cell.confidence !== undefined ? label : "";
}

/** @param {View} view */
function labelOf({ cell, number, isInRegion, isMarked }) {
  const { kind, letters, allowed, circled, pencil, confidence } = cell;
  const parts = [
    number,
    letters ?? (allowed ? `one of ${allowed}` : "empty"),
    circled && "circled",
    pencil && "in pencil",
    confidence !== undefined && `${Math.floor(confidence * 100)}% sure`,
    isInRegion && "in the region",
    isMarked && "marked",
  ];
  return kind ? "block" : parts.filter(Boolean).join(", ");
}
