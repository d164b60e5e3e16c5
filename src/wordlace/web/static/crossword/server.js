/** Requests that several views make about a whole Work. */

import { api } from "../common/api.js";
import { crosswordOf, gridOf, slotsOf } from "./wire.js";

/** @import { Slot, Work } from "./work.js" */

/** @type {(work: Work, signal: AbortSignal) => Promise<Slot[]>} */
export async function fetchSlots(work, signal) {
  return slotsOf((await api("crossword/slots", gridOf(work), signal)).slots, work.width);
}

/** @type {(work: Work, signal: AbortSignal) => Promise<object>} */
export const fetchCrossword = async (work, signal) =>
  crosswordOf(work, await fetchSlots(work, signal));

/** The server's warnings, as sentences. @param {string[]} warnings */
export const sentences = (warnings) =>
  warnings.map((text) => `${text.replace(/^(?!ipuz)./, (first) => first.toUpperCase())}.`);
