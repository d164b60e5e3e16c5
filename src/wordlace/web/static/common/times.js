/** Stores the words, date and par of recent Times puzzles, since a board's code omits them. */

import { load, save } from "./store.js";

/** @typedef {Pick<import("./board.js").Board, "code" | "accepted" | "date" | "par">} TimesPuzzle */

// A puzzle's words take as much room as 30 games, and a browser has 5 MB for everything.
const MAX_PUZZLES = 30;

/** @returns {TimesPuzzle[]} The latest first. */
const puzzles = () => [load("times")?.puzzles].flat().filter((each) => each?.accepted?.length);

/** @param {string | undefined} code */
export const timesPuzzle = (code) => puzzles().find((each) => each.code === code);

/**
 * @param {TimesPuzzle} puzzle
 * @returns {boolean} Whether it was stored.
 */
export function saveTimesPuzzle({ code, accepted, date, par }) {
  const others = puzzles().filter((each) => each.code !== code);
  const latest = { ...timesPuzzle(code), code, accepted, date, par };
  return save("times", { puzzles: [latest, ...others].slice(0, MAX_PUZZLES) });
}
