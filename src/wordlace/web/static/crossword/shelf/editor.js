/** Edits one puzzle on the shelf, with undo and redo. Every change is stored at once. */

import { isWork } from "../work.js";
import { difference, isNothing, isPatch, patched } from "./patches.js";
import { newId, PUZZLE } from "./shelf.js";

/** @import { Work } from "../work.js" */
/** @import { Shelf, Shelved, Step } from "./shelf.js" */
/** @typedef {Pick<Step, "cursor" | "direction">} Place */

// A browser keeps about 5 million characters in all. This is about 700 typed letters, or 10 fills.
const MAX_HISTORY_CHARACTERS = 80_000;

const OPPOSITE = /** @type {const} */ ({ past: "future", future: "past" });

export class Editor {
  /** @type {unknown} */
  #lastGroup = null;

  /**
   * @param {Shelf} shelf
   * @param {Shelved} puzzle
   */
  constructor(shelf, puzzle) {
    this.shelf = shelf;
    this.puzzle = puzzle;
  }

  get work() {
    return this.puzzle.work;
  }

  /** @param {"past" | "future"} side */
  steps(side) {
    return [this.puzzle[side] ?? []].flat().filter(isPatch);
  }

  /** Take up what another tab has stored. An unchanged work stays the same object. */
  follow() {
    const stored = this.shelf.get(this.puzzle.id);
    if (!stored) return;
    const isSame = stored.revision === this.puzzle.revision;
    if (!isSame) this.#lastGroup = null;
    this.puzzle = isSame ? { ...stored, work: this.work } : stored;
  }

  /**
   * Change the work, as one step of undo. If another tab has got ahead, both changes are kept.
   * @param {Work} work
   * @param {Place} place Where Undo puts the cursor.
   * @param {unknown} group Consecutive changes in one group, such as typing a clue, are one step.
   * @returns {boolean} Whether anything changed.
   */
  edit(work, place, group = null) {
    const change = difference(this.work, work);
    if (isNothing(change)) return false;
    this.follow();
    const past = this.steps("past");
    const last = group !== null && group === this.#lastGroup ? past.pop() : undefined;
    const after = patched(this.work, change);
    const back = difference(after, last ? patched(this.work, last) : this.work);
    const { cursor, direction } = last ?? place;
    const steps = newest([...past, { ...back, cursor, direction }]);
    this.#store(after, {
      past: steps,
      future: [],
      cursor: place.cursor,
      direction: place.direction,
    });
    this.#lastGroup = group;
    return true;
  }

  /**
   * Undo, from the past, or redo.
   * @param {"past" | "future"} from
   * @param {Place} place
   * @returns {Place | undefined} Where the cursor goes, if there was a step to take.
   */
  travel(from, { cursor, direction }) {
    this.follow();
    const [steps, to] = [this.steps(from), OPPOSITE[from]];
    const step = steps.pop();
    const work = step && patched(this.work, step);
    if (!work || !isWork(work)) return undefined;
    const back = { ...difference(work, this.work), cursor, direction };
    this.#store(work, { [from]: steps, [to]: [...this.steps(to), back] });
    this.#lastGroup = null;
    return { cursor: step.cursor, direction: step.direction };
  }

  /** It stores the whole puzzle, which so comes back if another tab has deleted it. */
  #store(/** @type {Work} */ work, /** @type {Partial<Shelved>} */ history) {
    const stamp = { revision: newId(), touched: Date.now(), deleted: false };
    this.puzzle = { ...this.puzzle, work, ...history, ...stamp };
    this.shelf.save(PUZZLE + this.puzzle.id, { ...this.puzzle, id: undefined });
  }
}

/** The latest steps that fit the limit, and always the last. @param {Step[]} steps */
function newest(steps) {
  let characters = 0;
  const tooOld = steps.findLastIndex(
    (step) => (characters += JSON.stringify(step).length) > MAX_HISTORY_CHARACTERS,
  );
  return steps.slice(Math.min(tooOld + 1, steps.length - 1));
}
