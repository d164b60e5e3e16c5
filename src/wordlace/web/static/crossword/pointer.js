/** Clicks, taps and drags on the grid. */

import { setBlock, setRegion, turn } from "./editing.js";
import { grid } from "./grid.js";
import { currentSlot, state, update } from "./state.js";

/** The current drag's action on each cell. @type {((at: number) => void) | null} */
let stroke = null;

export function setUpPointer() {
  grid.addEventListener("pointerdown", (event) => {
    const at = cellUnder(event);
    if (at === null || event.button !== 0) return;
    stroke = strokeFrom(at, event.shiftKey ? "region" : state.tool);
    stroke?.(at);
  });
  grid.addEventListener("pointermove", (event) => {
    const at = stroke && cellUnder(event);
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
    const at = cellUnder(event);
    if (at === null || event.shiftKey || state.tool !== "letters") return;
    if (at === state.cursor) turn();
    else update({ cursor: at });
    if (!currentSlot() && state.slots.some((slot) => slot.cells.includes(at))) turn();
  });
  grid.addEventListener("contextmenu", (event) => {
    const at = cellUnder(event);
    if (at === null) return;
    event.preventDefault();
    if (!stroke) setBlock(at, !state.work.cells[at].kind);
  });
}

/**
 * The first cell decides whether a drag adds or removes.
 * @param {number} first
 * @param {string} tool
 */
function strokeFrom(first, tool) {
  if (tool === "letters") return null;
  const adds = tool === "blocks" ? !state.work.cells[first].kind : !state.region.has(first);
  const undoGroup = Symbol();
  return (/** @type {number} */ at) => {
    update({ cursor: at });
    if (tool === "blocks") setBlock(at, adds, undoGroup);
    else setRegion([at], adds);
  };
}

/** @param {MouseEvent} event A touch keeps its first target, so hit-test its coordinates. */
function cellUnder({ clientX, clientY }) {
  const at = document.elementFromPoint(clientX, clientY)?.getAttribute("data-at");
  return at ? Number(at) : null;
}
