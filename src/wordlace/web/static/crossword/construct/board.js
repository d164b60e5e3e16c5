/** The constructor's grid: how it is drawn, and what clicks, taps and drags on it do. */

import { chainOf, headOf } from "../cluing.js";
import { hasOverlay } from "../parts/dialogs.js";
import { neighbour, rectangle } from "../parts/geometry.js";
import { GridView } from "../parts/grid.js";
import { setBlock, setMark, setRegion, toggleBar, turn, twinOf } from "./editing.js";
import { currentSlot, grid, state, update, watch } from "./state.js";

const view = new GridView(grid, "cell");
/** The current drag's action on each cell. @type {((at: number) => void) | null} */
let stroke = null;

export function setUpBoard() {
  watch(draw);
  grid.addEventListener("pointerdown", (event) => {
    const at = view.cellUnder(event);
    if (at === null || event.button !== 0) return;
    stroke = strokeFrom(at, event.shiftKey ? "region" : state.tool);
    stroke?.(at);
  });
  grid.addEventListener("pointermove", (event) => {
    const at = stroke && !hasOverlay() ? view.cellUnder(event) : null;
    if (at !== null && at !== state.cursor) stroke?.(at);
  });
  // Otherwise Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  grid.addEventListener(
    "touchmove",
    (event) => stroke && event.cancelable && event.touches.length === 1 && event.preventDefault(),
    { passive: false },
  );
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (stroke = null));
  grid.addEventListener("click", (event) => {
    const at = view.cellUnder(event);
    if (at === null || event.shiftKey) return;
    if (state.tool === "bars") toggleNearestBar(at, event);
    if (state.tool !== "letters") return;
    if (at === state.cursor) turn();
    else update({ cursor: at });
    if (!currentSlot() && state.slots.some((slot) => slot.cells.includes(at))) turn();
  });
  grid.addEventListener("contextmenu", (event) => {
    const at = view.cellUnder(event);
    if (at === null) return;
    event.preventDefault();
    if (!stroke) setBlock(at, !state.work.cells[at].kind);
  });
}

function draw() {
  const { work, slots, cursor, region, marked, preview, tool } = state;
  const numbers = new Map(slots.map((slot) => [slot.cells[0], slot.name.slice(0, -1)]));
  const slot = tool === "letters" ? currentSlot() : undefined;
  const chain = slot ? chainOf(work, slots, headOf(work, slots, slot) ?? slot) : [];
  const [inSlot, linked] = [new Set(slot?.cells), new Set(chain.flatMap((each) => each.cells))];
  const twin = tool === "blocks" && twinOf(cursor);
  const squares = work.cells.map((cell, at) => {
    const { letters, allowed, pencil, given, alternatives = [] } = cell;
    const own = letters ? [letters, ...alternatives].join("/") : allowed && `[${allowed}]`;
    const classes = {
      pencil,
      given,
      preview: preview.has(at) && preview.get(at) !== letters,
      "in-slot": inSlot.has(at),
      linked: linked.has(at) && !inSlot.has(at),
      partner: at === twin,
      chosen: region.has(at),
      marked: marked.has(at),
    };
    const notes = [
      pencil && "in pencil",
      given && "given",
      classes.chosen && "in the region",
      classes.marked && "marked",
    ];
    const number = cell.kind ? "" : numbers.get(at);
    return { ...cell, number, text: preview.get(at) ?? own, classes, notes };
  });
  grid.dataset.tool = tool;
  view.draw({ width: work.width, rightToLeft: isRightToLeft(), squares, cursor });
}

/** The server also turns a grid of Hebrew or Arabic letters. */
export const isRightToLeft = () => state.work.rightToLeft || state.playable?.right_to_left;

/**
 * The first cell decides whether a drag adds or removes.
 * @type {(first: number, tool: string) => typeof stroke}
 */
function strokeFrom(first, tool) {
  if (tool === "letters" || tool === "bars") return null;
  const { work, region } = state;
  const undoGroup = Symbol();
  return (at) => {
    update({ cursor: at });
    if (tool === "circled" || tool === "shaded")
      setMark(tool, at, !work.cells[first][tool], undoGroup);
    else if (tool === "blocks") setBlock(at, !work.cells[first].kind, undoGroup);
    else setRegion(rectangle(work, first, at), !region.has(first), region);
  };
}

/** @type {(at: number, event: MouseEvent) => void} */
function toggleNearestBar(at, { clientX, clientY }) {
  const { x, y, width, height } = view.boxOf(at);
  const across = (clientX - x - width / 2) * (isRightToLeft() ? -1 : 1);
  const down = clientY - y - height / 2;
  const direction = Math.abs(across) >= Math.abs(down) ? "A" : "D";
  const isAfter = (direction === "A" ? across : down) >= 0;
  const before = isAfter ? at : neighbour(state.work, at, direction, -1);
  update({ cursor: at });
  if (isAfter || before !== at) toggleBar(direction, before);
}
