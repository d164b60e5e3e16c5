/** Asks the server for the slots and their scores whenever the cells change. */

import { api, LatestTask, UserError } from "../../common/api.js";
import { gridOf, slotsOf } from "../wire.js";
import { currentSlot, message, state, update, watch } from "./state.js";
import { loadPartners } from "./symmetry.js";

const RETRY_MS = 2000;

const fetching = new LatestTask(message);
/** The cells and the word list's version, as last asked about. @type {unknown[]} */
let requested = [];
/** @type {unknown} */
let answeredCells;
let pending = Promise.resolve(true);

/** Whether state.slots is up to date with the cells. */
export const hasCurrentSlots = () => answeredCells === state.work.cells;

/** Wait until state.slots is up to date. */
export async function awaitSlots() {
  for (let awaited; awaited !== pending;) await (awaited = pending);
  if (!hasCurrentSlots() && !(await (pending = fetchSlots())))
    throw new UserError(message.textContent || "the grid has changed. Try again.");
}

export function setUpSlots() {
  watch(() => {
    if (requested[0] !== state.work.cells || requested[1] !== state.listVersion)
      pending = fetchSlots();
  });
}

/** @returns {Promise<boolean>} */
function fetchSlots() {
  const { work } = state;
  [requested, answeredCells] = [[work.cells, state.listVersion], undefined];
  return fetching.run(async (signal) => {
    try {
      await loadPartners(work, signal);
      const { slots, respellings } = await api("crossword/slots", gridOf(work), signal);
      answeredCells = work.cells;
      const isFirst = !state.slots.length;
      state.slots = slotsOf(slots, work.width);
      // A free-form puzzle may open on a cell that has a slot only the other way.
      const own = state.slots.find((slot) => slot.cells.includes(state.cursor));
      if (isFirst && own && !currentSlot()) state.direction = own.direction;
      update({ respellings });
    } catch (error) {
      const retry = () => signal.aborted || !state.editor || (pending = fetchSlots());
      if (error instanceof UserError && error.cause !== 400) setTimeout(retry, RETRY_MS);
      throw error;
    }
  });
}
