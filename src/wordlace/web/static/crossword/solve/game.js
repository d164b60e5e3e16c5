/** The rules of solving. A Game never changes its puzzle: each move gives a new Progress. */

import { crossing, neighbour } from "../parts/geometry.js";

/**
 * @import { Direction } from "../parts/geometry.js"
 *
 * @typedef {{text: string, styles: string[]}} Run
 * @typedef {{slots: string[], label: string, runs: Run[], continues: string}} Clue
 *
 * @typedef {object} Puzzle As the route crossword/playable gives it.
 * @property {number} width
 * @property {boolean} right_to_left
 * @property {{kind: string, number: number | null, answers: string[], given: boolean,
 *   circled: boolean, shaded: boolean, bars: string}[]} cells
 * @property {{name: string, cells: number[]}[]} slots
 * @property {Clue[]} clues
 * @property {string} title
 * @property {string} author
 * @property {string} copyright
 * @property {string} notes
 * @property {string} editor
 * @property {string} publisher
 * @property {string} date
 *
 * @typedef {object} Guess What the solver has in one cell.
 * @property {string} [letters]
 * @property {"right" | "wrong" | "revealed"} [mark]
 * @property {number} [confidence] For a hint's letter, the probability that it is right.
 *
 * @typedef {{cursor: number, direction: Direction}} Place
 * @typedef {Place & {cells: Guess[], seconds: number, helped: boolean}} Progress
 * @typedef {"letter" | "word" | "grid"} Scope
 */

// Such as "17-Across", "3 down" or "17-, 23- and 45-Across".
const REFERENCES = /((?:\d+-?(?:,? (?:and |or |& )?|\/)?){1,12})(across|down)\b/gi;

/** @type {(name: string) => Direction} */
const directionOf = (name) => (name.endsWith("A") ? "A" : "D");

export class Game {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.slots = new Map(puzzle.slots.map(({ name, cells }) => [name, cells]));
    this.clues = new Map(puzzle.clues.map((clue) => [clue.slots[0], clue]));
    this.open = [...puzzle.cells.keys()].filter((at) => puzzle.cells[at].kind === "open");
    this.hasSolution = puzzle.cells.some((cell) => cell.answers.length && !cell.given);
  }

  /**
   * Progress that fits the puzzle, from whatever was stored. The puzzle may have been edited since.
   * @param {any} [stored]
   * @returns {Progress}
   */
  resume(stored) {
    const cells = this.puzzle.cells.map(({ kind, given, answers }, at) => {
      if (given) return { letters: answers[0] };
      const guess = stored?.cells?.[at];
      if (kind !== "open" || typeof guess?.letters !== "string") return {};
      const isMarkTrue = (guess.mark === "wrong") !== answers.includes(guess.letters);
      return isMarkTrue ? guess : { letters: guess.letters, confidence: guess.confidence };
    });
    const seconds = Math.max(0, Number(stored?.seconds) || 0);
    /** @type {Progress} */
    const progress = { cells, cursor: 0, direction: "A", seconds, helped: Boolean(stored?.helped) };
    if (this.open.includes(stored?.cursor))
      return this.select(progress, stored.cursor, stored.direction === "D" ? "D" : "A");
    const [first] = this.puzzle.clues;
    return first ? this.goTo(progress, first) : this.select(progress, this.open[0] ?? 0);
  }

  /** The name of the slot that a place is in. @param {Place} place */
  slotAt({ cursor, direction }) {
    const slot = this.puzzle.slots.find(
      ({ name, cells }) => name.endsWith(direction) && cells.includes(cursor),
    );
    return slot?.name;
  }

  /** The clue for a place. In a linked answer it is that of the first slot. @param {Place} place */
  clueAt(place) {
    const clue = this.clues.get(this.slotAt(place) ?? "");
    return this.clues.get(clue?.continues ?? "") ?? clue;
  }

  /** The places of a clue's answer, in order. @type {(clue?: Clue) => Place[]} */
  placesOf(clue) {
    return (clue?.slots ?? []).flatMap((name) =>
      (this.slots.get(name) ?? []).map((cursor) => ({ cursor, direction: directionOf(name) })),
    );
  }

  /** The slots that a clue runs on into, or that its text names. @param {Clue} [clue] */
  linkedSlots(clue) {
    const text = clue?.runs.map((run) => run.text).join("") ?? "";
    const named = [...text.matchAll(REFERENCES)].flatMap(([, numbers, way]) =>
      (numbers.match(/\d+/g) ?? []).map((number) => number + way[0].toUpperCase()),
    );
    return [...(clue?.slots ?? []), ...named].filter((name) => this.slots.has(name));
  }

  /** @type {(progress: Progress, clue: Clue) => boolean} */
  isFilled({ cells }, clue) {
    return this.placesOf(clue).every(({ cursor }) => cells[cursor].letters);
  }

  /** @type {(progress: Progress) => "unfinished" | "full" | "wrong" | "solved"} */
  status({ cells }) {
    if (!this.open.every((at) => cells[at].letters)) return "unfinished";
    if (this.open.some((at) => this.#isWrong(cells, at))) return "wrong";
    return this.open.every((at) => this.puzzle.cells[at].answers.length) ? "solved" : "full";
  }

  /** Go to a cell, and turn if it has a slot only the other way. @param {Progress} progress */
  select(progress, cursor = progress.cursor, direction = progress.direction) {
    if (this.puzzle.cells[cursor].kind !== "open") return progress;
    const turned = { cursor, direction: crossing(direction) };
    const mustTurn = !this.slotAt({ cursor, direction }) && this.slotAt(turned);
    return { ...progress, ...(mustTurn ? turned : { cursor, direction }) };
  }

  /** @param {Progress} progress */
  turn(progress) {
    return this.select(progress, progress.cursor, crossing(progress.direction));
  }

  /**
   * Follow an arrow key, over any blocks. One across the cursor's direction first only turns it.
   * @type {(progress: Progress, direction: Direction, step: number) => Progress}
   */
  move(progress, direction, step) {
    if (direction !== progress.direction && this.slotAt({ ...progress, direction }))
      return { ...progress, direction };
    let [from, to] = [-1, progress.cursor];
    do [from, to] = [to, neighbour(this.puzzle, to, direction, step)];
    while (to !== from && this.puzzle.cells[to].kind !== "open");
    return this.select(progress, to);
  }

  /** Go to a clue's first empty cell. @type {(progress: Progress, clue: Clue) => Progress} */
  goTo(progress, clue) {
    const places = this.placesOf(clue);
    const empty = places.find(({ cursor }) => !progress.cells[cursor].letters);
    return { ...progress, ...(empty ?? places[0]) };
  }

  /** Go to the next clue, or the one before. Filled ones are skipped while any other is left. */
  nextClue(/** @type {Progress} */ progress, step = 1, skips = true) {
    const clues = this.puzzle.clues.filter((clue) => !clue.continues);
    if (step < 0) clues.reverse();
    const current = this.clueAt(progress);
    const after = clues.findIndex((clue) => clue === current) + 1;
    const inTurn = [...clues.slice(after), ...clues.slice(0, after)];
    const clue = inTurn.find((each) => skips && !this.isFilled(progress, each)) ?? inTurn[0];
    return clue ? this.goTo(progress, clue) : progress;
  }

  /** Write in the cursor's cell, and move on. With `skips`, that is to the next empty cell. */
  type(/** @type {Progress} */ progress, /** @type {string} */ letters, skips = true) {
    const written = this.#write(progress, [progress.cursor], () => ({ letters }));
    const [places, index] = this.#answerAt(progress);
    const later = places.slice(index + 1);
    if (!skips || progress.cells[progress.cursor].letters) return { ...written, ...later[0] };
    const empty = [...later, ...places].find(({ cursor }) => !written.cells[cursor].letters);
    if (empty) return { ...written, ...empty };
    return this.status(written) === "unfinished" ? this.nextClue(written) : written;
  }

  /** Erase the cursor's cell or, if it has nothing to erase, the one before. */
  backspace(/** @type {Progress} */ progress) {
    const { cells, cursor } = progress;
    const [places, index] = this.#answerAt(progress);
    const stays = cells[cursor].letters && !this.#isLocked(cells, cursor);
    return this.erase(stays ? progress : { ...progress, ...places[index - 1] }, "letter");
  }

  /** @type {(progress: Progress, scope: Scope) => Progress} */
  erase(progress, scope) {
    return this.#write(progress, this.cellsIn(progress, scope), () => ({}));
  }

  /** Mark letters right or wrong. A mark lasts until its letter changes. */
  check(/** @type {Progress} */ progress, /** @type {Scope} */ scope) {
    const { cells } = progress;
    const tried = this.#known(progress, scope).filter((at) => cells[at].letters);
    return this.#write(
      { ...progress, helped: progress.helped || tried.length > 0 },
      tried,
      (at) => ({
        ...cells[at],
        mark: this.#isWrong(cells, at) ? "wrong" : "right",
      }),
    );
  }

  /** Put in the right letters wherever the solver lacks them. */
  reveal(/** @type {Progress} */ progress, /** @type {Scope} */ scope) {
    const { cells } = progress;
    return this.#write({ ...progress, helped: true }, this.#known(progress, scope), (at) =>
      cells[at].letters && !this.#isWrong(cells, at)
        ? { letters: cells[at].letters, mark: "right" }
        : { letters: this.puzzle.cells[at].answers[0], mark: "revealed" },
    );
  }

  /** Put a hint's letters wherever the solver has none of their own. */
  hint(/** @type {Progress} */ progress, /** @type {Scope} */ scope, /** @type {Guess[]} */ hints) {
    const free = this.cellsIn(progress, scope).filter((at) => !ownLetters(progress.cells[at]));
    return this.#write({ ...progress, helped: true }, free, (at) => hints[at]);
  }

  /** @param {Progress} progress */
  withoutHints(progress) {
    const hinted = this.open.filter((at) => progress.cells[at].confidence !== undefined);
    return this.#write(progress, hinted, () => ({}));
  }

  /** @type {(progress: Progress, scope: Scope) => number[]} */
  cellsIn(progress, scope) {
    if (scope === "grid") return this.open;
    const places = scope === "word" ? this.placesOf(this.clueAt(progress)) : [];
    return places.length ? places.map(({ cursor }) => cursor) : [progress.cursor];
  }

  /**
   * Typed letters as the puzzle spells them: Ó becomes O, unless the solution has an Ó somewhere.
   * @param {string} typed
   */
  spell(typed) {
    const used = this.puzzle.cells.flatMap((cell) => cell.answers).join("");
    const spelled = [...typed.normalize("NFC").toUpperCase()].map((letter) => {
      const [base] = letter.normalize("NFD");
      return !used.includes(letter) && used.includes(base) ? base : letter;
    });
    return spelled.join("");
  }

  /** @type {(progress: Progress, scope: Scope) => number[]} */
  #known(progress, scope) {
    return this.cellsIn(progress, scope).filter((at) => this.puzzle.cells[at].answers.length);
  }

  /** @type {(cells: Guess[], at: number) => boolean} */
  #isWrong(cells, at) {
    const { answers } = this.puzzle.cells[at];
    return answers.length > 0 && !answers.includes(cells[at].letters ?? "");
  }

  /** @type {(cells: Guess[], at: number) => boolean} */
  #isLocked(cells, at) {
    const { kind, given } = this.puzzle.cells[at];
    return kind !== "open" || given || cells[at].mark === "revealed";
  }

  /** The current answer's places, and the cursor's index. @type {(at: Place) => [Place[], number]} */
  #answerAt(at) {
    const places = this.placesOf(this.clueAt(at));
    const index = places.findIndex(
      ({ cursor, direction }) => cursor === at.cursor && direction === at.direction,
    );
    return [places, index];
  }

  /** @type {(progress: Progress, indices: number[], guess: (at: number) => Guess) => Progress} */
  #write(progress, indices, guess) {
    const cells = [...progress.cells];
    for (const at of indices) if (!this.#isLocked(cells, at)) cells[at] = guess(at);
    return { ...progress, cells };
  }
}

/** A cell's letters, unless they came from a hint or are known to be wrong. @param {Guess} guess */
export const ownLetters = ({ letters, confidence, mark }) =>
  confidence === undefined && mark !== "wrong" ? letters : undefined;
