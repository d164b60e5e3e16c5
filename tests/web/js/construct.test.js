import assert from "node:assert/strict";
import { test } from "node:test";

import * as cluing from "../../../src/wordlace/web/static/crossword/cluing.js";
import {
  withBarToggled,
  withBlocks,
} from "../../../src/wordlace/web/static/crossword/construct/changes.js";
import { rectangle } from "../../../src/wordlace/web/static/crossword/parts/geometry.js";
import { withLetters } from "../../../src/wordlace/web/static/crossword/work.js";
import { slotOf, typed, workOf } from "./support.js";

const SLOTS = [slotOf("1A", 0, 1, 2), slotOf("2A", 4, 5)];
const [FIRST, SECOND] = SLOTS;
const clued = (row, clue = {}) =>
  cluing.withClue(workOf(row), SLOTS, FIRST, { text: "Pet", ...clue });

test("a clue is stale once its entry has another letter or length", () => {
  const work = clued("CAT#..");
  assert.equal(cluing.isStale(typed(work, 2, ""), SLOTS, FIRST), false);
  assert.equal(cluing.isStale(typed(work, 2, "R"), SLOTS, FIRST), true);
  assert.equal(cluing.isStale(work, SLOTS, slotOf("1A", 0, 1)), true);
  assert.deepEqual(cluing.strandedKeys(work, [slotOf("1A", 1, 2)]), ["A0"]);
});

test("a clue that came before its entry is tied to the first complete one", () => {
  const work = cluing.withAnswersNoted(typed(clued("CA.#.."), 2, "T"), SLOTS);
  assert.equal(cluing.isStale(typed(work, 2, "R"), SLOTS, FIRST), true);
});

test("a linked clue covers all of its slots", () => {
  const work = clued("CAT#NO", { links: [SECOND.key] });
  assert.deepEqual(cluing.uncluedSlots(work, SLOTS), []);
  assert.deepEqual([...cluing.cluedCells(work, SLOTS)], [0, 1, 2, 4, 5]);
  assert.equal(cluing.isStale(work, [FIRST], FIRST), true);
});

test("a bar has a symmetric twin, and goes when a block covers either side", () => {
  const barsOf = (work) => work.cells.map((cell) => cell.bars ?? "-").join("");
  const turn = (at) => 8 - at;
  const across = withBarToggled(workOf("...", "...", "..."), 0, "A", turn);
  const both = withBarToggled(across, 1, "D", turn);
  assert.equal(barsOf(both), "AD--D--A-");
  assert.equal(barsOf(withBarToggled(both, 4, "D", turn)), barsOf(across));
  assert.equal(barsOf(withBarToggled(both, 2, "A", turn)), barsOf(both));
  assert.equal(barsOf(withBlocks(both, [1])), "----D--A-");
});

test("new letters keep a cell's marks, and drop its other answers", () => {
  const cell = { letters: "A", alternatives: ["B"], shaded: true, bars: "A", pencil: true };
  const changed = JSON.parse(JSON.stringify(withLetters(cell, "C")));
  assert.deepEqual(changed, { letters: "C", shaded: true, bars: "A" });
  assert.deepEqual(withLetters(cell, "A").alternatives, ["B"]);
});

test("a rectangle is the same from any two opposite corners", () => {
  const work = workOf("....", "....", "....");
  assert.deepEqual(rectangle(work, 1, 10), [1, 2, 5, 6, 9, 10]);
  assert.deepEqual(rectangle(work, 9, 2), [1, 2, 5, 6, 9, 10]);
});
