import assert from "node:assert/strict";
import { test } from "node:test";

import { Game } from "../../../src/wordlace/web/static/crossword/solve/game.js";
import { lettersOf, picker } from "./support.js";

/** CAT over A#O over ÑEW, with some cells and clues changed. */
function gameOf(cells = {}, clues = {}) {
  const slots = { "1A": [0, 1, 2], "3A": [6, 7, 8], "1D": [0, 3, 6], "2D": [2, 5, 8] };
  return new Game({
    width: 3,
    cells: [..."CATA#OÑEW"].map((letter, at) =>
      letter === "#"
        ? { kind: "block", answers: [] }
        : { kind: "open", answers: [letter], ...cells[at] },
    ),
    slots: Object.entries(slots).map(([name, cells]) => ({ name, cells })),
    clues: Object.keys(slots).map((name) => ({
      slots: [name],
      runs: [],
      continues: "",
      ...clues[name],
    })),
  });
}

const type = (game, text, from = game.resume(), skips = true) =>
  [...text].reduce((progress, letter) => game.type(progress, letter, skips), from);
const marksOf = ({ cells }) => cells.map(({ mark }) => mark?.[0] ?? "-").join("");

test("typing skips filled cells and clues, unless asked not to", () => {
  const game = gameOf();
  const progress = type(game, "CATÑEWA");
  assert.deepEqual([progress.cursor, progress.direction], [5, "D"]);
  assert.equal(game.nextClue(progress).cursor, 5);
  assert.equal(game.status(type(game, "O", progress)), "solved");
  assert.equal(game.status(type(game, "X", progress)), "wrong");
  assert.equal(lettersOf(type(game, "CATS", game.resume(), false)), "CAS......");
});

test("typing over a full word goes letter by letter", () => {
  const game = gameOf();
  assert.equal(lettersOf(type(game, "DOG", game.select(type(game, "CAT"), 0))), "DOG......");
});

test("a linked answer is typed straight through, and named clues are linked too", () => {
  const runs = [{ text: "With 1- and 2-Down, or 9 across", styles: [] }];
  const game = gameOf({}, { "1A": { slots: ["1A", "3A"], runs }, "3A": { continues: "1A" } });
  assert.equal(game.clueAt({ cursor: 7, direction: "A" }).slots[0], "1A");
  assert.equal(lettersOf(type(game, "CATNEW", game.resume(), false)), "CAT...NEW");
  assert.deepEqual(game.linkedSlots(game.puzzle.clues[0]), ["1A", "3A", "1D", "2D"]);
});

test("a mark lasts until its own letter changes, across a reload", () => {
  const game = gameOf();
  const checked = game.check(type(game, "XYZ"), "grid");
  assert.equal(marksOf(game.resume(type(game, "A", game.select(checked, 1)))), "w-w------");
});

test("any of a cell's answers is right, and a rebus needs all its letters", () => {
  const game = gameOf({ 0: { answers: ["C", "B"] }, 1: { answers: ["HEART"] } });
  assert.equal(marksOf(game.check(type(game, "BH"), "word")), "rw-------");
  assert.equal(marksOf(game.check(type(game, ["B", "HEART"]), "word")), "rr-------");
});

test("a hint keeps the solver's own letters", () => {
  const game = gameOf();
  const hints = Array(9).fill({ letters: "H", confidence: 0.5 });
  const hinted = game.hint(type(game, "X"), "word", hints);
  assert.deepEqual([hinted, game.withoutHints(hinted)].map(lettersOf), ["XHH......", "X........"]);
});

test("an accent stays only if the puzzle uses it", () => {
  assert.equal(gameOf().spell("ñóü"), "ÑOÜ");
});

test("no moves can change the puzzle, a block, a given letter or a revealed one", () => {
  const game = gameOf({ 2: { given: true } });
  const [puzzle, pick] = [structuredClone(game.puzzle), picker(1)];
  const moves = [
    (at) => game.type(at, pick([..."CATX"])),
    (at) => game.backspace(at),
    (at) => game.erase(at, pick(["letter", "word", "grid"])),
    (at) => game.check(at, "grid"),
    (at) => game.select(at, pick([...at.cells.keys()])),
    (at) => game.move(at, pick(["A", "D"]), pick([1, -1])),
    (at) => game.nextClue(at, pick([1, -1])),
  ];
  let progress = game.reveal(game.resume(), "letter");
  for (let step = 0; step < 2000; step++) {
    progress = pick(moves)(progress);
    assert.match(lettersOf(progress), /^C.T.\..{4}$/);
    assert.ok(game.slotAt(progress));
  }
  assert.deepEqual(game.puzzle, puzzle);
});
