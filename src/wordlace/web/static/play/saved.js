/** The games that this browser has seen, and the statistics that follow from them. */

import { load, loadAll, save } from "../common/store.js";

/**
 * Stored under "game:CODE" or "game:CODE:free".
 * @typedef {object} Saved
 * @property {string} code
 * @property {string} board
 * @property {boolean} doubles
 * @property {boolean} freeChain
 * @property {string | null} date Of a daily board.
 * @property {string[]} chain
 * @property {string} draft
 * @property {number} hints How many were taken in all.
 * @property {number} level That of the last hint, if no word was played or undone since.
 * @property {string | null} solvedOn The day of the first solve.
 * @property {number | null} fewest The words in the best solve.
 * @property {number} touched When it was last played, in milliseconds.
 */

/** @param {{code: string, freeChain: boolean}} game */
export const keyOf = ({ code, freeChain }) => `game:${code}${freeChain ? ":free" : ""}`;

/** @param {any} value */
const dayIn = (value) => (/^\d{4}-\d\d-\d\d$/.test(value) && Date.parse(value) ? value : null);
/** @param {any} value */
const countIn = (value) => (Number.isInteger(value) && value > 0 ? value : 0);

/**
 * What was stored, with a new game's value for each part that is missing or damaged.
 * @param {any} kept
 * @returns {Saved}
 */
const mended = (kept) => ({
  ...kept,
  date: dayIn(kept?.date),
  chain: Array.isArray(kept?.chain) ? kept.chain : [],
  draft: typeof kept?.draft === "string" ? kept.draft : "",
  hints: countIn(kept?.hints),
  level: countIn(kept?.level),
  solvedOn: dayIn(kept?.solvedOn),
  fewest: countIn(kept?.fewest) || null,
});

/**
 * The game on a board, new or as it was left.
 * @param {import("../common/board.js").Board} board
 * @param {boolean} freeChain
 * @returns {Saved}
 */
export function gameOn({ code, board, doubles, date, accepted }, freeChain) {
  const kept = mended(load(keyOf({ code, freeChain })));
  const daily = accepted.length ? null : date; // A Times puzzle's day is no part of a streak.
  return { ...kept, code, board, doubles, freeChain, date: daily ?? kept.date };
}

/** @param {Saved} game */
export const keep = (game) => save(keyOf(game), { ...game, touched: Date.now() });

/**
 * The latest first.
 * @param {boolean} doubles
 * @returns {Saved[]}
 */
export const gamesOf = (doubles) =>
  loadAll("game:")
    .filter((game) => game.doubles === doubles)
    .map(mended)
    .sort((a, b) => b.touched - a.touched);

/**
 * A day of the player's own calendar, as YYYY-MM-DD.
 * @param {number} back How many days before `from`.
 * @param {string} [from] By default today.
 */
export function dayBefore(back, from) {
  const now = new Date();
  const start = from
    ? Date.parse(from)
    : Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
  return new Date(start - back * 86_400_000).toISOString().slice(0, 10);
}

/**
 * @param {string} day
 * @param {Intl.DateTimeFormatOptions} parts
 */
export const nameOfDay = (day, parts) =>
  new Date(day).toLocaleDateString("en", { ...parts, timeZone: "UTC" });

/** @param {boolean} doubles */
export function statistics(doubles) {
  const games = gamesOf(doubles).filter((game) => game.chain.length || game.solvedOn);
  // A link from a friend in another time zone may bring a daily board a day early.
  const onTime = new Set(
    games.flatMap(({ date, solvedOn }) => (date && solvedOn && solvedOn <= date ? [date] : [])),
  );
  /** @param {string} last */
  const runTo = (last) => {
    let days = 0;
    while (onTime.has(dayBefore(days, last))) days += 1;
    return days;
  };
  const ends = [...onTime].filter((day) => !onTime.has(dayBefore(-1, day)));
  return {
    played: games.length,
    solves: games.flatMap((game) => game.fewest ?? []),
    streak: runTo(dayBefore(0)) || runTo(dayBefore(1)),
    longest: Math.max(0, ...ends.map(runTo)),
  };
}
