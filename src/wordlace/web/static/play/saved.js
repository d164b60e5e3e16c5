/** Stores games in the browser, and computes streaks and statistics from them. */

import { load, loadAll, save } from "../common/store.js";

/**
 * Stored under "game:CODE" or "game:CODE:free".
 * @typedef {object} SavedGame
 * @property {string} code
 * @property {string} board
 * @property {boolean} doubles
 * @property {boolean} freeChain
 * @property {string | null} date The date, for a daily board.
 * @property {string[]} chain
 * @property {string} draft
 * @property {number} hints How many were taken in all.
 * @property {number} level The last hint's level, if no word was played or undone since.
 * @property {boolean} familiar Whether hints follow the shortest finish in familiar words.
 * @property {string | null} solvedOn The day of the first solve.
 * @property {number | null} fewest The words in the best solve.
 * @property {number} touched When it was last played, in milliseconds.
 */

/** @param {{code: string, freeChain: boolean}} game */
export const keyOf = ({ code, freeChain }) => `game:${code}${freeChain ? ":free" : ""}`;

/** @param {any} value */
const validDay = (value) => (/^\d{4}-\d\d-\d\d$/.test(value) && Date.parse(value) ? value : null);
/** @param {any} value */
const validCount = (value) => (Number.isInteger(value) && value > 0 ? value : 0);

/**
 * The stored game, with a default for each field that is missing or damaged.
 * @param {any} stored
 * @returns {SavedGame}
 */
const sanitized = (stored) => ({
  ...stored,
  date: validDay(stored?.date),
  chain: Array.isArray(stored?.chain) ? stored.chain : [],
  draft: typeof stored?.draft === "string" ? stored.draft : "",
  hints: validCount(stored?.hints),
  level: validCount(stored?.level),
  familiar: stored?.familiar === true,
  solvedOn: validDay(stored?.solvedOn),
  fewest: validCount(stored?.fewest) || null,
});

/**
 * A board's saved game, or a new one.
 * @param {import("../common/board.js").Board} board
 * @param {boolean} freeChain
 * @returns {SavedGame}
 */
export function loadGame({ code, board, doubles, date, accepted }, freeChain) {
  const stored = sanitized(load(keyOf({ code, freeChain })));
  const daily = accepted.length ? null : date; // A Times puzzle's day is no part of a streak.
  return { ...stored, code, board, doubles, freeChain, date: daily ?? stored.date };
}

/** @param {SavedGame} game */
export const saveGame = (game) => save(keyOf(game), { ...game, touched: Date.now() });

/**
 * The latest first.
 * @param {boolean} doubles
 * @returns {SavedGame[]}
 */
export const gamesOf = (doubles) =>
  loadAll("game:")
    .filter((game) => game.doubles === doubles)
    .map(sanitized)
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
  const streakEndingOn = (last) => {
    let days = 0;
    while (onTime.has(dayBefore(days, last))) days += 1;
    return days;
  };
  const ends = [...onTime].filter((day) => !onTime.has(dayBefore(-1, day)));
  return {
    played: games.length,
    solves: games.flatMap((game) => game.fewest ?? []),
    streak: streakEndingOn(dayBefore(0)) || streakEndingOn(dayBefore(1)),
    longest: Math.max(0, ...ends.map(streakEndingOn)),
  };
}
