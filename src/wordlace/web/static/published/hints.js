/** The hints of game/hints.py, for a page with no server. */

import { plural } from "../common/dom.js";
import { bestFinish } from "./finishes.js";
import { Position } from "./rules.js";

/**
 * @import { Hint } from "../play/backend.js"
 * @import { Edge } from "./finishes.js"
 */

const OUTLINE_LEVEL = 2;
// The player knows the words that they have played, however rare.
const KNOWN_SCORE = 100;
const EMPTY = {
  level: 1,
  is_last: true,
  words_left: null,
  outline: null,
  prefix: null,
  familiar_words_left: null,
  note: null,
};

/** @type {(position: Position, level: number, familiar: boolean) => Hint} */
export function hintFor(position, level, familiar) {
  if (!position.missing.length) return { ...EMPTY, text: "The board is solved.", words_left: 0 };
  const more = position.chain.length ? "more " : "";
  const preferred = familiar ? familiarFinish(position) : [];
  if (preferred.length) return reveal(preferred, level, `${more}familiar word`);
  const rest = finish(position, 0);
  if (!rest.length) return { ...EMPTY, text: deadEnd(position) };
  const found = reveal(rest, level, `${more}word`);
  const rare = rest.map(({ score }) => score < position.data.rare_below);
  if (!rare.includes(true)) return found;
  const which = rare[0] ? "This word is rare." : "A later word is rare.";
  const warning = found.level <= OUTLINE_LEVEL ? "That needs a rare word." : which;
  const left = familiarFinish(position).length;
  const offer = left
    ? `A familiar finish takes ${plural(left, "word")}.`
    : "No finish from here avoids rare words.";
  return { ...found, familiar_words_left: left || null, note: `${warning} ${offer}` };
}

/** The best finish in words that score `floor` or more. @type {(position: Position, floor: number) => Edge[]} */
function finish({ data, chain, missing, nextLetter, isFree }, floor) {
  const board = [...data.board.sides.join("")];
  /** @type {(letters: string[]) => number} */
  const bitsOf = (letters) => letters.reduce((set, each) => set | (1 << board.indexOf(each)), 0);
  const scores = new Map(data.words.split(" ").map((word, at) => [word, data.scores[at]]));
  for (const word of chain) scores.set(word, KNOWN_SCORE);
  const edges = [...scores.keys()].sort().map((word) => {
    const letters = [...word];
    const ends = [letters[0], letters[letters.length - 1]];
    const [first, last] = ends.map((letter) => (isFree ? 0 : board.indexOf(letter)));
    const score = scores.get(word) ?? 0;
    return { word, score, length: letters.length, letters: bitsOf(letters), first, last };
  });
  const allowed = edges.filter(({ score }) => score >= floor);
  const first = nextLetter ? board.indexOf(nextLetter) : null;
  return bestFinish(allowed, board.length, bitsOf(missing), first);
}

/** @param {Position} position */
function familiarFinish(position) {
  const found = finish(position, position.data.familiar_from);
  return found.length ? found : finish(position, position.data.rare_below);
}

/** @type {(rest: Edge[], asked: number, noun: string) => Hint} */
function reveal(rest, asked, noun) {
  const [{ word, length }] = rest;
  const lastLevel = Math.max(length, 2) + 1;
  const level = Math.min(asked, lastLevel);
  const hint = { ...EMPTY, level, is_last: level === lastLevel, words_left: rest.length };
  if (level < OUTLINE_LEVEL)
    return { ...hint, text: `It can be finished in ${plural(rest.length, noun)}.` };
  if (level === OUTLINE_LEVEL) {
    const outlines = rest.map(({ word: [...all] }) => `${all[0]} - ${all.at(-1)}(${all.length})`);
    return { ...hint, text: outlines.join(", "), outline: outlines.join(", ") };
  }
  const shown = Math.min(level - 1, length);
  const prefix = [...word].slice(0, shown).join("");
  return { ...hint, text: prefix + "_".repeat(length - shown), prefix };
}

/** @param {Position} position */
function deadEnd({ data, isFree, chain }) {
  for (let undone = 1; undone <= chain.length; undone += 1) {
    if (finish(new Position(data, isFree, chain.slice(0, -undone)), 0).length)
      return `It cannot be finished from here. Take back ${plural(undone, "word")}.`;
  }
  return "This board has no solution.";
}
