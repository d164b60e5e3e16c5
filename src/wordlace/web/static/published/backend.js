/** The Play page's backend in a published file or folder. It knows only the published boards. */

import { UserError } from "../common/api.js";
import { html } from "../common/dom.js";
import { hashOf } from "../common/links.js";
import { dayBefore, nameOfDay } from "../play/days.js";
import { unpack } from "./packing.js";
import { localReferee } from "./referee.js";
import { isHosted, isInFolder } from "./site.js";

/**
 * @import { BoardRef } from "../common/links.js"
 * @import { BoardData } from "./rules.js"
 *
 * @typedef {object} Entry As in publishing/catalogue.py.
 * @property {"board" | "crossword"} kind
 * @property {string} path
 * @property {string} name
 * @property {string} about
 * @property {string | null} code
 * @property {boolean} doubles
 * @property {string | null} date
 */

/** @type {(entries: Entry[]) => import("../play/backend.js").Backend} */
export function publishedBackend(entries) {
  const boards = entries.filter(({ kind }) => kind === "board");
  /** @type {Map<string, BoardData>} */
  const loaded = new Map();
  /** @type {(doubles: boolean) => string[]} */
  const daysOf = (doubles) =>
    boards.flatMap((each) => (each.doubles === doubles && each.date) || []).sort();

  /** @param {BoardRef} ref */
  function find({ daily, board, doubles = false }) {
    const typed = board?.trim().toLowerCase();
    const letters = lettersOf(typed ?? "");
    /** @type {(entry: Entry) => boolean} */
    const isNamed = (entry) => {
      if (!typed) return entry.date === daily && entry.doubles === doubles;
      return entry.code === typed || lettersOf(entry.name) === letters;
    };
    const named = boards.filter(isNamed);
    return named.find(({ date }) => date) ?? named.find((e) => e.doubles === doubles) ?? named[0];
  }

  /** @param {BoardRef} ref */
  async function dataOf(ref) {
    const entry = find(ref);
    if (!entry) throw new UserError("That board is not published here.");
    if (entry.date && entry.date > dayBefore(0)) {
      const day = nameOfDay(entry.date, { dateStyle: "long" });
      throw new UserError(`That board opens on ${day}.`);
    }
    const data = loaded.get(entry.path) ?? (await unpack(await packedData(entry.path)));
    loaded.set(entry.path, data);
    return /** @type {BoardData} */ (data);
  }

  return {
    ...localReferee((board) => dataOf({ board })),
    async open(ref, signal) {
      const { board } = await dataOf(ref);
      signal.throwIfAborted();
      return board;
    },
    has: (ref) => Boolean(find(ref)),
    days(doubles) {
      const days = daysOf(doubles).filter((day) => day <= dayBefore(0));
      return days.length ? { first: days[0], last: days[days.length - 1] } : null;
    },
    home(doubles) {
      for (const mode of [doubles, !doubles]) {
        const daily = this.days(mode)?.last;
        if (daily) return { daily, doubles: mode };
      }
      if (entries.length === 1 && entries[0].code) return { board: entries[0].code };
      const [first] = daysOf(doubles);
      return first && !this.puzzles.length ? { daily: first, doubles } : null;
    },
    link: (ref) => (isHosted ? location.href.split("#")[0] + hashOf(ref) : null),
    isPublic: isHosted,
    isOneBoard: !isInFolder,
    puzzles: entries
      .filter(({ date }) => !date)
      .map(({ name, about, code, path }) => ({
        name,
        about,
        code,
        href: code ? hashOf({ board: code }) : path,
      }))
      .reverse(),
  };
}

/** @param {string} sides */
const lettersOf = (sides) => sides.toLowerCase().replace(/[^\p{L}\d]/gu, "");

/** A folder keeps each board in a script, which leaves the data on its own element. @param {string} path */
async function packedData(path) {
  if (!isInFolder) return document.getElementById("board-data")?.textContent ?? "";
  const script = html("script", { src: path });
  await new Promise((resolve) => {
    script.onload = script.onerror = resolve;
    document.head.append(script);
  });
  script.remove();
  if (!script.dataset.packed) throw new UserError("That board did not load. Are you online?");
  return script.dataset.packed;
}
