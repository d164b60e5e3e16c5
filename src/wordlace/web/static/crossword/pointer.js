/** Clicks, taps and drags on the grid. */

import { setBlock, setRegion, turn } from "./editing.js";
import { grid } from "./grid.js";
import { currentSlot, state, update } from "./state.js";

/** What the drag that is going on does to each cell. @type {((at: number) => void) | null} */
let stroke = null;

export function setUpPointer() {
  grid.addEventListener("pointerdown", (event) => {
    const at = placeOf(event);
    if (at === null || event.button !== 0) return;
    stroke = strokeFrom(at, event.shiftKey ? "region" : state.tool);
    stroke?.(at);
  });
  grid.addEventListener("pointermove", (event) => {
    const at = stroke && placeOf(event);
    if (at !== null && at !== state.cursor) stroke?.(at);
  });
  // Or Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  grid.addEventListener(
    "touchmove",
    (event) => stroke && event.cancelable && event.touches.length === 1 && event.preventDefault(),
    { passive: false },
  );
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (stroke = null));
  grid.addEventListener("click", (event) => {
    const at = placeOf(event);
    if (at === null || event.shiftKey || state.tool !== "letters") return;
    if (at === state.cursor) turn();
    else update({ cursor: at });
    if (!currentSlot() && state.slots.some((slot) => slot.cells.includes(at))) turn();
  });
  grid.addEventListener("contextmenu", (event) => {
    const at = placeOf(event);
    if (at === null) return;
    event.preventDefault();
    if (!stroke) setBlock(at, !state.work.cells[at].kind);
  });
}

/**
 * The first cell decides whether a drag adds or takes away.
 * @param {number} first
 * @param {string} tool
 */
function strokeFrom(first, tool) {
  if (tool === "letters") return null;
  const adds = tool === "blocks" ? !state.work.cells[first].kind : !state.region.has(first);
  const burst = Symbol();
  return (/** @type {number} */ at) => {
    update({ cursor: at });
    if (tool === "blocks") setBlock(at, adds, burst);
    else setRegion([at], adds);
  };
}

/** @param {MouseEvent} event A touch's target stays the cell where it began, so look afresh. */
function placeOf({ clientX, clientY }) {
  const at = document.elementFromPoint(clientX, clientY)?.getAttribute("data-at");
  return at ? Number(at) : null;
}
