/** Asks the server for the slots, their scores and the grid's flaws whenever the cells change. */

import { ask, Failure, Latest } from "../common/api.js";
import { message, state, update, watch } from "./state.js";
import { placesOf, rowsOf, slotsOf } from "./work.js";

/** @import { Cell, Position } from "./work.js" */

const asking = new Latest(message);
/** @type {Cell[] | undefined} */
let asked;
/** @type {Cell[] | undefined} */
let answered;
let pending = Promise.resolve(true);

/** Whether the slots are those of the cells as they are now. */
export const isLaidOut = () => answered === state.work.cells;

/** Wait until they are. */
export async function laidOut() {
  for (let awaited; awaited !== pending;) await (awaited = pending);
  if (!isLaidOut() && !(await (pending = layOut())))
    throw new Failure(message.textContent || "the grid has changed. Try again.");
}

export function setUpLayout() {
  watch(() => {
    if (asked !== state.work.cells) pending = layOut();
  });
}

function layOut() {
  const { cells, width } = state.work;
  [asked, answered] = [cells, undefined];
  return asking.run(async (signal) => {
    /** @type {{slots: any[], flaws: {text: string, cells: Position[]}[]}} */
    const { slots, flaws } = await ask("crossword/slots", { grid: rowsOf(cells, width) }, signal);
    answered = cells;
    update({
      slots: slotsOf(slots, width),
      flaws: flaws.map((flaw) => ({ ...flaw, cells: placesOf(flaw.cells, width) })),
    });
  });
}
