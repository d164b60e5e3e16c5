/** Asks the server for the slots, their scores and the grid's flaws whenever the cells change. */

import { api, LatestTask, UserError } from "../common/api.js";
import { message, state, update, watch } from "./state.js";
import { loadPartners } from "./symmetry.js";
import { indicesOf, rowsOf, slotsOf } from "./work.js";

/** @import { Cell, Position } from "./work.js" */

const fetching = new LatestTask(message);
/** @type {Cell[] | undefined} */
let requestedCells;
/** @type {Cell[] | undefined} */
let currentCells;
let pending = Promise.resolve(true);

/** Whether state.slots is up to date with the cells. */
export const hasCurrentSlots = () => currentCells === state.work.cells;

/** Wait until state.slots is up to date. */
export async function awaitSlots() {
  for (let awaited; awaited !== pending;) await (awaited = pending);
  if (!hasCurrentSlots() && !(await (pending = fetchSlots())))
    throw new UserError(message.textContent || "the grid has changed. Try again.");
}

export function setUpSlots() {
  watch(() => {
    if (requestedCells !== state.work.cells) pending = fetchSlots();
  });
}

function fetchSlots() {
  const { cells, width } = state.work;
  [requestedCells, currentCells] = [cells, undefined];
  return fetching.run(async (signal) => {
    await loadPartners(state.work, signal); // Another tab may have changed the size.
    /** @type {{slots: any[], flaws: {text: string, cells: Position[]}[]}} */
    const { slots, flaws } = await api("crossword/slots", { grid: rowsOf(cells, width) }, signal);
    currentCells = cells;
    update({
      slots: slotsOf(slots, width),
      flaws: flaws.map((flaw) => ({ ...flaw, cells: indicesOf(flaw.cells, width) })),
    });
  });
}
