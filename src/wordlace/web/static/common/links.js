/** Parses and builds links to a board: #daily=DATE, with &doubles, or #board=CODE. */

import { api } from "./api.js";
import { timesPuzzle } from "./times.js";

/**
 * @typedef {object} BoardRef
 * @property {string} [daily] The date of a daily board.
 * @property {string} [board] Or else a code, or sides.
 * @property {boolean} [doubles]
 */

/**
 * @param {string} link
 * @returns {BoardRef | null} Null if it names no board.
 */
export function parseLink(link) {
  const fields = new URLSearchParams(link.trim().split("#")[1]);
  const [board, daily] = [fields.get("board"), fields.get("daily")];
  if (board) return { board };
  return daily ? { daily, doubles: fields.has("doubles") } : null;
}

/** @param {BoardRef} choice */
export const hashOf = ({ daily, board, doubles }) =>
  board ? `#${new URLSearchParams({ board })}` : `#daily=${daily}${doubles ? "&doubles" : ""}`;

/**
 * The address at which a board can be played.
 * @param {string} code
 */
export const playLink = (code) => `${location.origin}/play${hashOf({ board: code })}`;

/**
 * Fetch a board. A Times puzzle that this browser has stored gets its own words, date and par.
 * @param {BoardRef} choice
 * @param {AbortSignal} signal
 * @returns {Promise<import("./board.js").Board>}
 */
export async function fetchBoard({ daily, board, doubles }, signal) {
  if (daily) return api("boards/daily", { date: daily, doubles }, signal);
  const times = timesPuzzle(board?.trim());
  const parsed = await api("boards/parse", { board, doubles, accepted: times?.accepted }, signal);
  return times ? { ...parsed, date: times.date, par: times.par } : parsed;
}
