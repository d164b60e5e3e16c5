/** Draws the grid. */

import { html, part } from "../common/dom.js";
import { twinOf } from "./editing.js";
import { currentSlot, state, watch } from "./state.js";

/** @import { Cell } from "./work.js" */

// The legend states these.
export const SURE = 0.95;
const LIKELY = 0.7;

export const grid = part("grid");
/** @type {HTMLElement[]} */
let squares = [];
/** What each was last drawn from, so that a key redraws only a few. @type {string[]} */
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
  const twin = tool === "blocks" && twinOf(cursor);
  work.cells.forEach((cell, at) => {
    const { confidence = 1 } = cell;
    const letters = preview.get(at) ?? cell.letters ?? "";
    const looks = {
      [cell.kind ?? "open"]: true,
      circled: cell.circled,
      pencil: cell.pencil,
      preview: letters !== (cell.letters ?? ""),
      likely: confidence < SURE && confidence >= LIKELY,
      doubtful: confidence < LIKELY,
      "in-slot": inSlot.has(at),
      cursor: at === cursor,
      twin: at === twin,
      chosen: region.has(at) && !cell.kind,
      marked: marked.has(at),
    };
    const classes = Object.entries(looks).flatMap(([name, isOn]) => (isOn ? name : []));
    const set = !letters && cell.allowed ? `[${cell.allowed}]` : "";
    paint(at, classes.join(" "), cell.kind ? "" : (numbers.get(at) ?? ""), letters || set);
  });
  grid.dataset.tool = tool;
  grid.setAttribute("aria-activedescendant", squares[cursor].id);
  if (cursor !== shownCursor)
    squares[cursor].scrollIntoView({ block: "nearest", inline: "nearest" });
  shownCursor = cursor;
  part("legend").hidden = !work.cells.some((cell) => cell.confidence !== undefined);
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
 * @param {number} at
 * @param {string} classes
 * @param {string} number
 * @param {string} text
 */
function paint(at, classes, number, text) {
  const [square, label] = [squares[at], labelOf(state.work.cells[at], at, number)];
  const look = [classes, label, text].join();
  if (drawn[at] === look) return;
  drawn[at] = look;
  square.className = classes;
  square.dataset.number = number;
  square.textContent = text;
  square.style.setProperty("--letters", String([...text].length || 1));
  square.setAttribute("aria-label", label);
  square.title = text.length > 1 || state.work.cells[at].confidence !== undefined ? label : "";
}

/**
 * @param {Cell} cell
 * @param {number} at
 * @param {string} number
 */
function labelOf({ kind, letters, allowed, circled, pencil, confidence }, at, number) {
  const parts = [
    number,
    letters ?? (allowed ? `one of ${allowed}` : "empty"),
    circled && "circled",
    pencil && "in pencil",
    confidence !== undefined && `${Math.floor(confidence * 100)}% sure`,
    state.region.has(at) && "in the region",
    state.marked.has(at) && "marked",
  ];
  return kind ? "block" : parts.filter(Boolean).join(", ");
}
