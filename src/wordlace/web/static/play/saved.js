/** Stores games in the browser, and computes streaks and statistics from them. */

import { UserError } from "../common/api.js";
import { load, loadAll, save } from "../common/store.js";
import { dayBefore, isDay } from "./days.js";

const BAD_REQUEST = 400;
export const GAME = "game:";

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
export const keyOf = ({ code, freeChain }) => `${GAME}${code}${freeChain ? ":free" : ""}`;

/** @param {any} value */
const validDay = (value) => (isDay(value) ? value : null);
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
function loadGame({ code, board, doubles, date, accepted }, freeChain) {
  const stored = sanitized(load(keyOf({ code, freeChain })));
  const daily = accepted.length ? null : date; // A Times puzzle's day is no part of a streak.
  return { ...stored, code, board, doubles, freeChain, date: daily ?? stored.date };
}

/** @param {SavedGame} game */
export const saveGame = (game) => save(keyOf(game), { ...game, touched: Date.now() });

/**
 * Load a board's saved game. If the backend now refuses its words, the game starts afresh.
 * @param {import("./backend.js").Backend} backend
 * @param {import("../common/board.js").Board} board
 * @param {boolean} freeChain
 * @param {AbortSignal} signal
 * @returns {Promise<[SavedGame, import("./backend.js").State]>}
 */
export async function restoreGame(backend, board, freeChain, signal) {
  const saved = loadGame(board, freeChain);
  const request = { board: board.code, accepted: board.accepted, free_chain: freeChain };
  try {
    return [saved, await backend.play({ ...request, played: saved.chain }, signal)];
  } catch (error) {
    if (!(error instanceof UserError && error.cause === BAD_REQUEST)) throw error;
    return [saved, await backend.play({ ...request, played: [] }, signal)];
  }
}

/**
 * Credit a solve, unless it is of a daily board whose day has not come.
 * @param {SavedGame} game
 * @param {number} words
 */
export function recordSolve(game, words) {
  if (game.date && game.date > dayBefore(0)) return;
  game.solvedOn ??= dayBefore(0);
  game.fewest = Math.min(game.fewest ?? Infinity, words);
}

/**
 * One game from two stored ones of a board. It has the earliest and the best solve of either.
 * The browser's words stay, unless the other's carry on from them.
 * @param {any} stored The browser's.
 * @param {any} restored A backup's.
 * @returns {Partial<SavedGame>} The fields of the browser's game that should change.
 */
export function mergeGames(stored, restored) {
  const [own, other] = [sanitized(stored), sanitized(restored)];
  const carriesOn =
    other.chain.length > own.chain.length &&
    own.chain.every((word, at) => word === other.chain[at]);
  const { chain, draft, level, familiar } = carriesOn ? other : own;
  const merged = {
    chain,
    draft,
    level,
    familiar,
    date: own.date ?? other.date,
    hints: Math.max(own.hints, other.hints),
    solvedOn: [own.solvedOn, other.solvedOn].filter(Boolean).sort()[0] ?? null,
    fewest:
      own.fewest && other.fewest
        ? Math.min(own.fewest, other.fewest)
        : (own.fewest ?? other.fewest),
  };
  const fields = /** @type {[keyof SavedGame, unknown][]} */ (Object.entries(merged));
  return Object.fromEntries(fields.filter(([name, value]) => value !== own[name]));
}

/** The games that were more than looked at, the latest first. @returns {SavedGame[]} */
export const playedGames = () =>
  loadAll(GAME)
    .map(sanitized)
    .filter((game) => game.chain.length || game.solvedOn || game.hints)
    .sort((a, b) => b.touched - a.touched);

/** @param {boolean} doubles */
export function statistics(doubles) {
  const games = playedGames().filter((game) => game.doubles === doubles);
  /** The best solve of each board, under either rule for chains. @type {Map<string, number>} */
  const boards = new Map();
  for (const { date, board, code, fewest } of games) {
    const key = date ?? board ?? code;
    boards.set(key, Math.min(boards.get(key) ?? Infinity, fewest ?? Infinity));
  }
  // The first release also credited a board that was solved early, and those streaks stand.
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
    played: boards.size,
    solves: [...boards.values()].filter(Number.isFinite),
    streak: streakEndingOn(dayBefore(0)) || streakEndingOn(dayBefore(1)),
    longest: Math.max(0, ...ends.map(streakEndingOn)),
  };
}
