/** Parses and builds links to a board: #daily=DATE, with &doubles, or #board=CODE. */

import { api } from "./api.js";
import { timesPuzzle } from "./times.js";

/**
 * @typedef {object} BoardRef
 * @property {string} [daily] The date of a daily board.
 * @property {string} [board] Or else a code, or sides.
 * @property {string} [times] Or else the date of a Times puzzle.
 * @property {boolean} [doubles] With none of those, it chooses between today's two boards.
 */

const LINK = /#((?:\S*&)?(?:board|daily)=\S+)/;
// What a sentence may put straight after a link.
const PUNCTUATION = /[^\p{L}\p{N}]+$/u;
const CODE = /\bwl\d[0-9a-z]{10,}/i;
// The last line of a Times puzzle's share text. A paste into one line may have lost its breaks.
const TIMES_COMMAND = /wordlace play (\d{4}-\d\d-\d\d)/;

/**
 * @param {string} text A link, which may be part of a sentence.
 * @returns {BoardRef | null} Null if it names no board.
 */
export function parseLink(text) {
  const fields = new URLSearchParams(text.match(LINK)?.[1].replace(PUNCTUATION, ""));
  const [board, daily] = [fields.get("board"), fields.get("daily")];
  if (board) return { board };
  return daily ? { daily, doubles: fields.has("doubles") } : null;
}

/**
 * The board in whatever a friend sent: a link, a share text, a code or the sides.
 * @param {string} text
 * @param {boolean} doubles The rule for bare sides.
 * @returns {BoardRef}
 */
export function findBoard(text, doubles) {
  const linked = parseLink(text);
  if (linked) return linked;
  // Mail may break a long code with spaces, which the server ignores.
  if (/^\s*wl\d[0-9a-z\s\p{Cf}]*$/iu.test(text) && !/\s[a-z]+(\s|$)/i.test(text))
    return { board: text.trim() };
  const [code, times] = [text.match(CODE)?.[0], text.match(TIMES_COMMAND)?.[1]];
  if (code) return { board: code };
  return times ? { times } : { board: text.trim(), doubles };
}

/** @param {BoardRef} choice */
export function hashOf({ daily, board, doubles }) {
  if (board) return `#${new URLSearchParams({ board })}`;
  return `#${[daily && `daily=${daily}`, doubles && "doubles"].filter(Boolean).join("&")}`;
}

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
