/** The Play page's backend in the web app, where the server holds the rules. */

import { api } from "../common/api.js";
import { downloadBoard } from "../common/downloads.js";
import { fetchBoard, hashOf } from "../common/links.js";
import { saveTimesPuzzle } from "../common/times.js";
import { dayBefore } from "./days.js";

/** @type {import("./backend.js").Backend} */
export const serverBackend = {
  play: (request, signal) => api("game/play", request, signal),
  check: (request, signal) => api("game/check", request, signal),
  hint: (request, signal) => api("game/hint", request, signal),
  rate: (request, signal) => api("game/rate", request, signal),
  review: (request, signal) => api("game/review", request, signal),

  async open(ref, signal) {
    if (ref.times) {
      const puzzle = await api("boards/times", { day: ref.times }, signal);
      saveTimesPuzzle(puzzle);
      return puzzle;
    }
    const board = await fetchBoard(ref, signal);
    if (board.date || board.accepted.length) return board;
    const { date } = await api("game/day", { board: board.code, today: dayBefore(0) }, signal);
    return { ...board, date };
  },
  has: () => true,
  days: () => ({ last: dayBefore(0) }),
  home: (doubles) => ({ daily: dayBefore(0), doubles }),
  link: (ref) => `${location.origin}/play${hashOf(ref)}`,
  isPublic: false,
  isOneBoard: false,
  puzzles: [],
  make: (difficulty, doubles, signal) => api("boards/make", { difficulty, doubles }, signal),
  download: downloadBoard,
};
