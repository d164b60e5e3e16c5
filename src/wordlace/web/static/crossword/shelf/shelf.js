/**
 * The shelf: every puzzle under a key of its own, so that writing one can never harm another.
 *
 *   puzzle:ID    a Shelved
 *   progress:ID  the solver's Progress, with `solved` and `skips`
 *   shelf        {adopted}: the ids that were made from the key "crossword"
 *
 * What the browser refuses to store is held in memory, and `isAtRisk` says so.
 */

import { load, read, remove, save, storedKeys, VERSION } from "../../common/store.js";
import { isWork, sizeOf } from "../work.js";

/**
 * @import { Direction } from "../parts/geometry.js"
 * @import { Work } from "../work.js"
 *
 * @typedef {import("./patches.js").Patch & {cursor: number, direction: Direction}} Step
 *
 * @typedef {object} Shelved
 * @property {string} id
 * @property {Work} work
 * @property {"construct" | "solve"} view The one in which it was last open.
 * @property {number} touched When it last changed, in milliseconds since 1970.
 * @property {string} [name] If it is empty, the title serves.
 * @property {boolean} [deleted]
 * @property {string} [revision] It changes whenever the work does.
 * @property {Step[]} [past] What Undo does, the next one last.
 * @property {Step[]} [future] What Redo does.
 * @property {number} [cursor]
 * @property {Direction} [direction]
 * @property {number[]} [region] The cells to fill, or none for all.
 * @property {Record<string, string>} [settings]
 */

export const [PUZZLE, PROGRESS] = ["puzzle:", "progress:"];

/** `crypto.randomUUID` is missing on a page that is served to another device. */
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");

/** @param {Shelved} puzzle */
export const nameOf = ({ name, work }) => String(name || work.title || `Untitled ${sizeOf(work)}`);

/** Whether one solver's progress has every letter of another. @type {(...both: any[]) => boolean} */
export const hasLettersOf = (progress, other) =>
  [other?.cells]
    .flat()
    .every((guess, at) => !guess?.letters || guess.letters === progress?.cells?.[at]?.letters);

/** A puzzle's work or a solver's letters, as text to compare. @param {any} value */
const contentOf = (value) => JSON.stringify(value?.work ?? value?.cells);

export class Shelf {
  /** @type {Map<string, any>} */
  #unstored = new Map();
  /** By key, the content that was in storage when a write was refused. @type {Map<string, string>} */
  #contentAtRefusal = new Map();
  /** Called after each write. */
  onWrite = () => {};

  /** Whether anything would be lost with this tab. */
  get isAtRisk() {
    return this.#unstored.size > 0;
  }

  /** Every puzzle, deleted or not, the latest first. */
  list() {
    const ids = this.keys().flatMap((key) =>
      key.startsWith(PUZZLE) ? key.slice(PUZZLE.length) : [],
    );
    return ids.flatMap((id) => this.get(id) ?? []).sort((a, b) => b.touched - a.touched);
  }

  /** How many stored puzzles this release cannot open. They are left as they are. */
  countUnreadable() {
    return this.keys().filter((key) => key.startsWith(PUZZLE)).length - this.list().length;
  }

  /** @type {(id: string) => Shelved | null} */
  get(id) {
    const puzzle = this.load(PUZZLE + id);
    return isWork(puzzle?.work) ? { ...puzzle, id } : null;
  }

  /** @type {(work: Work, fields?: Partial<Shelved>) => string} The new puzzle's id. */
  add(work, { id = newId(), ...fields } = {}) {
    this.save(PUZZLE + id, { view: "construct", touched: Date.now(), ...fields, work });
    return id;
  }

  /** @type {(id: string, fields: Partial<Shelved>) => void} */
  update(id, fields) {
    if (this.get(id)) this.save(PUZZLE + id, fields);
  }

  /** A copy, without its history or a solver's progress. @param {Shelved} puzzle */
  copy(puzzle) {
    const { work, view, settings } = puzzle;
    return this.add(work, { view, settings, name: `${nameOf(puzzle)} (copy)` });
  }

  /** Delete for good. @param {string} id */
  purge(id) {
    for (const key of [PUZZLE + id, PROGRESS + id]) {
      this.#unstored.delete(key);
      remove(key);
    }
    for (const key of [...this.#unstored.keys()]) this.save(key, {}); // There may be room now.
    this.onWrite();
  }

  /**
   * Give way if another tab has changed the work or the solver's letters, and not just the cursor or
   * the clock. What this tab changed but could not store becomes a copy.
   */
  yieldTo(/** @type {string} */ key) {
    const [own, theirs] = [this.#unstored.get(key), load(key)];
    const before = this.#contentAtRefusal.get(key);
    if (!own || !theirs || contentOf(theirs) === before) return;
    this.#unstored.delete(key);
    if (![before, contentOf(theirs)].includes(contentOf(own))) {
      const puzzle = key.startsWith(PROGRESS) && this.get(key.slice(PROGRESS.length));
      if (puzzle) this.save(PROGRESS + this.copy(puzzle), own);
      else if (own.work) this.copy(own);
    }
    this.onWrite();
  }

  keys() {
    return [...new Set([...storedKeys(), ...this.#unstored.keys()])];
  }

  /** @param {string} key */
  load(key) {
    return this.#unstored.get(key) ?? load(key);
  }

  /** Every value that the browser keeps for wordlace, whichever release wrote it. */
  everything() {
    return Object.fromEntries(
      this.keys().map((key) => [key, this.#unstored.get(key) ?? read(key)]),
    );
  }

  /** Merge fields into a value. @type {(key: string, fields: object) => void} */
  save(key, fields) {
    const value = { ...this.#unstored.get(key), ...fields };
    if (save(key, value)) this.#unstored.delete(key);
    else {
      this.#unstored.set(key, { ...load(key), ...value, version: VERSION });
      if (value.work) save(key, { ...value, past: [], future: [] }); // The work alone may fit.
      this.#contentAtRefusal.set(key, contentOf(load(key)));
    }
    this.onWrite();
  }
}
