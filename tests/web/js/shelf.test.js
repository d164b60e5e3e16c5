import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";

import {
  backupOf,
  restoreBackup,
} from "../../../src/wordlace/web/static/crossword/shelf/backup.js";
import { Editor } from "../../../src/wordlace/web/static/crossword/shelf/editor.js";
import { adoptReleasedWork } from "../../../src/wordlace/web/static/crossword/shelf/migration.js";
import { nameOf, Shelf } from "../../../src/wordlace/web/static/crossword/shelf/shelf.js";
import { FakeStorage, lettersOf, picker, typed, workOf } from "./support.js";

const PLACE = { cursor: 0, direction: "A" };
const sample = (version) =>
  JSON.parse(readFileSync(new URL(`../../stored/${version}/browser.json`, import.meta.url)))
    .storage;
const store = (values) => {
  for (const [key, value] of Object.entries(values)) storage.setItem(key, JSON.stringify(value));
};
/** A puzzle as a newly loaded tab has it. */
const opened = (id, own = new Shelf()) => new Editor(own, own.get(id));
const shown = (own = new Shelf()) =>
  own
    .list()
    .map(({ work }) => lettersOf(work))
    .sort();
const guessed = (letters) => ({ cells: workOf(letters).cells });
/** The solver's letters in each puzzle. */
const guesses = () =>
  shelf
    .list()
    .map(({ id }) => lettersOf(shelf.load(`progress:${id}`)))
    .sort();

let storage, shelf;
beforeEach(() => {
  [storage, shelf] = [FakeStorage.install(), new Shelf()];
});

test("a random walk in two tabs keeps every puzzle and its own history", () => {
  for (let seed = 1; seed <= 20; seed++) {
    FakeStorage.install();
    const pick = picker(seed * 7919);
    /** By id, the letters after each edit, and how many edits are in force. */
    const models = new Map();
    const create = () => {
      const id = new Shelf().add(workOf("...", "..."));
      models.set(id, { states: ["......"], at: 0 });
      return opened(id);
    };
    const tabs = [create(), create()];
    for (let step = 0; step < 200; step++) {
      const tab = pick([0, 1]);
      const editor = tabs[tab];
      const model = models.get(editor.puzzle.id);
      const action = pick(["new", "open", "reload", "follow", "edit", "edit", "undo", "redo"]);
      if (action === "new" && models.size < 3) tabs[tab] = create();
      if (action === "open") tabs[tab] = opened(pick([...models.keys()]));
      if (action === "reload") tabs[tab] = opened(editor.puzzle.id);
      if (action === "follow") editor.follow();
      if (action === "undo" && editor.travel("past", PLACE)) model.at -= 1;
      else if (action === "undo") assert.equal(model.at, 0);
      if (action === "redo" && editor.travel("future", PLACE)) model.at += 1;
      else if (action === "redo") assert.equal(model.at, model.states.length - 1);
      const [at, letter] = [pick([0, 1, 2, 3, 4, 5]), pick([..."ABCDEFGH"])];
      // The tab may not have heard of the other's edits.
      if (action === "edit" && editor.edit(typed(editor.work, at, letter), PLACE)) {
        const next = [...model.states[model.at]].with(at, letter).join("");
        model.states = [...model.states.slice(0, ++model.at), next];
      }
      for (const [id, { states, at }] of models)
        assert.equal(lettersOf(new Shelf().get(id).work), states[at], `seed ${seed}, step ${step}`);
    }
  }
});

test("changes in one group are one step, and undo removes what they added", () => {
  const editor = opened(shelf.add(workOf("..")));
  for (const text of ["P", "Pe", "Pet"])
    editor.edit({ ...editor.work, title: text, clues: { A0: { text } } }, PLACE, "typing");
  editor.travel("past", PLACE);
  assert.deepEqual(editor.work, workOf(".."));
  editor.travel("future", PLACE);
  assert.deepEqual(editor.work.clues, { A0: { text: "Pet" } });
});

test("a long history drops its oldest steps", () => {
  const editor = opened(shelf.add(workOf("..")));
  for (const letter of "ABCDEFGH")
    editor.edit({ ...editor.work, notes: letter.repeat(30_000) }, PLACE);
  assert.equal(editor.steps("past").length, 2);
  editor.travel("past", PLACE);
  assert.equal(editor.work.notes[0], "G");
});

test("an edit brings back a puzzle that another tab deleted for good", () => {
  const editor = opened(shelf.add(workOf("A.")));
  shelf.purge(editor.puzzle.id);
  editor.edit(typed(editor.work, 1, "B"), PLACE);
  assert.deepEqual(shown(), ["AB"]);
});

test("full storage keeps the work in memory and in a backup, until there is room", () => {
  const [old, editor] = [shelf.add(workOf("OLD")), opened(shelf.add(workOf("..")), shelf)];
  storage.leaveRoom(0);
  editor.edit(typed(editor.work, 0, "A"), PLACE);
  assert.deepEqual([shelf.isAtRisk, shown(shelf), shown()], [true, ["A.", "OLD"], ["..", "OLD"]]);
  assert.match(backupOf(shelf), /"letters":"A"/);
  storage.leaveRoom(200);
  shelf.purge(old);
  assert.deepEqual([shelf.isAtRisk, shown()], [false, ["A."]]);
});

test("unstored work becomes a copy when another tab writes over it", () => {
  const id = shelf.add(workOf(".."));
  storage.leaveRoom(0);
  opened(id, shelf).edit(workOf("A."), PLACE);
  storage.leaveRoom(Infinity);
  opened(id).edit(workOf("B."), PLACE);
  shelf.yieldTo(`puzzle:${id}`);
  assert.deepEqual(shown(), ["A.", "B."]);
});

test("unstored work stays in place when another tab only moves its cursor", () => {
  const id = shelf.add(workOf(".."), { cursor: 0 });
  storage.leaveRoom(0);
  opened(id, shelf).edit(workOf("A."), PLACE);
  new Shelf().update(id, { cursor: 1 });
  shelf.yieldTo(`puzzle:${id}`);
  assert.deepEqual(shown(shelf), ["A."]);
});

test("a solver's unstored letters outlast another tab's clock, and then its letters", () => {
  const key = `progress:${shelf.add(workOf("AB"))}`;
  shelf.save(key, { ...guessed(".."), seconds: 1 });
  storage.leaveRoom(0);
  shelf.save(key, guessed("A."));
  new Shelf().save(key, { seconds: 2 });
  shelf.yieldTo(key);
  assert.deepEqual(guesses(), ["A."]);
  storage.leaveRoom(Infinity);
  new Shelf().save(key, guessed(".B"));
  shelf.yieldTo(key);
  assert.deepEqual(guesses(), [".B", "A."]);
});

test("a released solver's letters that could not be stored move at the next visit", () => {
  const work = { width: 1, cells: [{ solution: "A", letters: "X" }], clues: {} };
  store({ "wordlace:crossword": { version: 1, work } });
  storage.setItem = (key, text) => {
    if (key.includes("progress")) throw new DOMException("Full", "QuotaExceededError");
    storage[key] = text;
  };
  adoptReleasedWork(new Shelf());
  delete storage.setItem;
  adoptReleasedWork(shelf);
  assert.deepEqual(guesses(), ["X"]);
});

test("the first release's works move onto the shelf once, and its value stays", () => {
  const released = sample(1)["wordlace:crossword"];
  released.replaced[0].cells[1].letters = "X";
  store({ "wordlace:crossword": released });
  adoptReleasedWork(shelf);
  const [draft, hidden] = shelf.list();
  assert.deepEqual(JSON.parse(JSON.stringify(draft.work.cells)), released.work.cells);
  assert.deepEqual([draft.cursor, draft.region, draft.settings], [2, [4, 8], released.settings]);
  assert.deepEqual([hidden.view, lettersOf(hidden.work)], ["solve", "ATNO"]);
  assert.equal(lettersOf(shelf.load(`progress:${hidden.id}`)), ".X..");
  shelf.purge(hidden.id);
  adoptReleasedWork(new Shelf());
  assert.deepEqual(shelf.list().map(nameOf), ["Small hours"]);
  assert.deepEqual(JSON.parse(storage["wordlace:crossword"]), released);
});

test("a backup restores every value in an empty browser", () => {
  store({ ...sample(1), ...sample(2) });
  adoptReleasedWork(shelf);
  const [before, backup] = [shelf.everything(), backupOf(shelf)];
  FakeStorage.install();
  restoreBackup(shelf, backup);
  assert.deepEqual(shelf.everything(), before);
});

test("restoring replaces no puzzle, and doing it twice adds nothing", () => {
  const editor = opened(shelf.add(workOf("A.")));
  const backup = backupOf(shelf);
  editor.edit(workOf("AB"), PLACE);
  assert.deepEqual(
    [1, 2].map(() => restoreBackup(shelf, backup).puzzles),
    [1, 0],
  );
  assert.deepEqual(shown(), ["A.", "AB"]);
});

test("restoring never replaces a solver's letters, however long either took", () => {
  const key = `progress:${shelf.add(workOf("ABC"))}`;
  const backupWith = (letters, seconds) => {
    shelf.save(key, { ...guessed(letters), seconds });
    return backupOf(shelf);
  };
  const [behind, other, ahead] = [
    backupWith("A..", 900),
    backupWith("X..", 900),
    backupWith("ABC", 1),
  ];
  backupWith("AB.", 60);
  for (const [backup, added, after] of [
    [behind, 0, ["AB."]],
    [other, 1, ["AB.", "X.."]],
    [other, 0, ["AB.", "X.."]],
    [ahead, 1, ["ABC", "X.."]],
  ])
    assert.deepEqual([restoreBackup(shelf, backup).puzzles, guesses()], [added, after]);
});

test("restoring keeps a game's words, and the solves of both", () => {
  const solved = { chain: ["GEAR", "RUN"], solvedOn: "2027-01-02", fewest: 2 };
  const other = { chain: ["RUN"], solvedOn: "2027-01-01", fewest: 3 };
  for (const [own, restored, after] of [
    [solved, { chain: [] }, solved],
    [solved, other, { ...solved, solvedOn: "2027-01-01" }],
    [{ chain: ["RUN"] }, solved, { ...solved, chain: ["RUN"] }],
    [{ chain: ["GEAR"] }, solved, solved],
    [{ chain: [] }, solved, solved],
  ]) {
    for (const touched of [1, 3]) {
      store({ "wordlace:game:a": { ...restored, touched, version: 1 } });
      const backup = backupOf(shelf);
      store({ "wordlace:game:a": { ...own, touched: 2, version: 1 } });
      restoreBackup(shelf, backup);
      assert.deepEqual(shelf.load("game:a"), { ...after, touched: 2, version: 1 });
      assert.equal(restoreBackup(shelf, backup).others, 0);
    }
  }
});

test("a damaged or later backup is refused, or its bad values are counted", () => {
  const backup = (version, values) =>
    JSON.stringify({ format: "wordlace backup", version, values });
  assert.throws(() => restoreBackup(shelf, backup(1, {}).slice(0, -1)), /not a whole backup/);
  assert.throws(() => restoreBackup(shelf, "null"), /not a backup/);
  assert.throws(() => restoreBackup(shelf, backup(2, {})), /later wordlace/);
  const work = { width: 1, cells: [{ letters: 5 }], clues: {} };
  const values = { "puzzle:a": { version: 1, work }, "puzzle:b": { version: 2 }, c: null };
  assert.equal(restoreBackup(shelf, backup(1, values)).unreadable, 3);
  assert.deepEqual(shelf.keys(), []);
});
