/**
 * Symmetric partners, as the server gives them. They depend only on a grid's size, and are loaded
 * when a puzzle is opened, so that placing a block never waits for the server.
 */

import { api } from "../../common/api.js";
import { indicesOf } from "../wire.js";

/** @import { Position } from "../wire.js" */
/** @import { Work } from "../work.js" */

/** By size, and then by symmetry. @type {Map<string, Record<string, Position[]>>} */
const cache = new Map();
/** @param {Work} work */
const keyOf = ({ width, cells }) => `${width}/${cells.length}`;

/** @type {(work: Work, signal?: AbortSignal) => Promise<void>} */
export async function loadPartners(work, signal) {
  if (cache.has(keyOf(work))) return;
  const size = { height: work.cells.length / work.width, width: work.width };
  cache.set(keyOf(work), (await api("crossword/partners", size, signal)).partners);
}

/** @type {(index: number, work: Work, symmetry: string) => number} */
export function partnerOf(index, work, symmetry) {
  const partner = cache.get(keyOf(work))?.[symmetry]?.[index];
  return partner ? indicesOf([partner], work.width)[0] : index;
}
