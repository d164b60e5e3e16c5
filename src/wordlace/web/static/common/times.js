/** Stores the words, date and par of recent Times puzzles, since a board's code omits them. */

import { load, save } from "./store.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {Pick<Board, "code" | "accepted" | "date" | "par"> & {sides?: string}} TimesPuzzle
 */

// A puzzle's words take as much room as 30 games, and a browser has 5 MB for everything.
const MAX_PUZZLES = 30;

/** @returns {TimesPuzzle[]} The latest first. */
const puzzles = () => [load("times")?.puzzles].flat().filter((each) => each?.accepted?.length);

/** @param {string | undefined} code */
export const timesPuzzle = (code) => puzzles().find((each) => each.code === code);

/**
 * What is the same for a board, in whatever order its sides and their letters are typed.
 * @param {Board} board
 */
export const sidesKey = ({ sides }) =>
  sides
    .map((side) => [...side].sort().join(""))
    .sort()
    .join("-");

/**
 * The puzzle that has a board's sides, under the Times' own rules.
 * @param {Board} board
 */
export const timesPuzzleOn = (board) => puzzles().find((each) => each.sides === sidesKey(board));

/**
 * @param {Board} board
 * @returns {boolean} Whether it was stored.
 */
export function saveTimesPuzzle(board) {
  const { code, accepted, date, par } = board;
  const sides = board.doubles ? undefined : sidesKey(board);
  const others = puzzles().filter((each) => each.code !== code);
  const latest = { ...timesPuzzle(code), code, accepted, date, par, sides };
  return save("times", { puzzles: [latest, ...others].slice(0, MAX_PUZZLES) });
}
