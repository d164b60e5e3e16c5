/** One sitting at a puzzle: its progress, clock and undo history, and the solver's commands. */

import { html, plural, say } from "../../common/dom.js";
import { ask, field } from "../parts/dialogs.js";
import { clockTime } from "../parts/text.js";
import { Game } from "./game.js";

/** @import { Progress, Puzzle, Scope } from "./game.js" */

/**
 * @typedef {object} Keeper Keeps the progress between visits.
 * @property {() => any} load
 * @property {(fields: object) => void} save It merges them into what is kept.
 */

const MAX_UNDO_STEPS = 500;

export class Solver {
  message = html("p", { class: "message", role: "status" });
  isPaused = false;
  /** @type {{past: Progress[], future: Progress[]}} */
  #history = { past: [], future: [] };
  /** Called after every change. @type {(() => void)[]} */
  watchers = [];

  /**
   * @param {Puzzle} puzzle
   * @param {Keeper} keeper
   */
  constructor(puzzle, keeper) {
    const stored = keeper.load();
    this.game = new Game(puzzle);
    this.keeper = keeper;
    this.progress = this.game.resume(stored);
    /** Whether typing and Tab pass over filled cells and clues. */
    this.skips = stored?.skips !== false;
    this.#announce();
  }

  get isSolved() {
    return this.game.status(this.progress) === "solved";
  }

  /** Make a move. @param {Progress} progress */
  play(progress) {
    if (JSON.stringify(progress.cells) !== JSON.stringify(this.progress.cells)) {
      const past = [...this.#history.past, this.progress].slice(-MAX_UNDO_STEPS);
      this.#history = { past, future: [] };
    }
    this.#show(progress);
  }

  /** Take up what another tab has stored. */
  follow() {
    const { cursor, direction, cells, seconds } = this.progress;
    const stored = this.game.resume(this.keeper.load());
    const isSame = JSON.stringify(stored.cells) === JSON.stringify(cells);
    const time = isSame ? Math.max(seconds, stored.seconds) : stored.seconds;
    this.progress = { ...stored, cursor, direction, seconds: time };
    if (!isSame) {
      this.#history = { past: [], future: [] };
      this.#announce();
    }
    this.#notify();
  }

  /** Count one second. @returns {boolean} Whether the clock is running. */
  tick() {
    if (this.isPaused || this.isSolved) return false;
    this.progress = { ...this.progress, seconds: this.progress.seconds + 1 };
    // From a window in the background, this could write old letters over another's new ones.
    if (document.hasFocus()) this.keeper.save({ seconds: this.progress.seconds });
    return true;
  }

  togglePause() {
    this.isPaused = !this.isPaused && !this.isSolved;
    this.#notify();
  }

  toggleSkipping() {
    this.skips = !this.skips;
    this.keeper.save({ skips: this.skips });
  }

  /** @param {"past" | "future"} from */
  travel(from) {
    const step = this.#history[from].pop();
    if (!step) return;
    this.#history[from === "past" ? "future" : "past"].push(this.progress);
    // Undo takes back neither time nor help, and undoing "Start again" returns both.
    const seconds = Math.max(step.seconds, this.progress.seconds);
    this.#show({ ...step, seconds, helped: step.helped || this.progress.helped });
  }

  /** @param {string} typed */
  type(typed) {
    if (this.isSolved) return;
    const letters = this.game.spell(typed);
    this.play(this.game.type(this.progress, letters, this.skips));
    const isRespelled = letters !== typed.toUpperCase() || letters.length !== typed.length;
    if (isRespelled && !this.isSolved)
      say(this.message, `This puzzle writes ${typed} as ${letters}.`);
  }

  backspace() {
    if (!this.isSolved) this.play(this.game.backspace(this.progress));
  }

  erase() {
    if (!this.isSolved) this.play(this.game.erase(this.progress, "letter"));
  }

  /** @param {number} step */
  nextClue(step) {
    this.play(this.game.nextClue(this.progress, step, this.skips));
  }

  async askForRebus() {
    const value = this.progress.cells[this.progress.cursor].letters ?? "";
    const input = html("input", { value, maxlength: 64, autocapitalize: "characters" });
    if (!(await ask("Rebus", [field("Several letters for one cell", input)], ["Place"]))) return;
    const letters = input.value.replace(/\s/g, "");
    if (letters) this.type(letters);
    else this.erase();
  }

  /** @param {Scope} scope */
  check(scope) {
    if (this.isSolved) return;
    this.play(this.game.check(this.progress, scope));
    const marks = this.game.cellsIn(this.progress, scope).map((at) => this.progress.cells[at].mark);
    const wrong = marks.filter((mark) => mark === "wrong").length;
    if (wrong) say(this.message, `${plural(wrong, "letter")} wrong.`);
    else say(this.message, marks.some(Boolean) ? "All right so far." : "Nothing to check yet.");
  }

  /** @param {Scope} scope */
  async reveal(scope) {
    if (this.isSolved) return;
    if (scope === "grid" && !(await ask("Reveal the whole grid?", [], ["Reveal"]))) return;
    this.play(this.game.reveal(this.progress, scope));
  }

  async startAgain() {
    const question = "Your letters are erased, and the clock goes back to zero.";
    if (await ask("Start again?", [question], ["Start again"])) this.play(this.game.resume());
  }

  /** @param {Progress} progress */
  #show(progress) {
    const hasChanged = progress.cells !== this.progress.cells;
    [this.progress, this.isPaused] = [progress, false];
    const { cursor, direction } = progress;
    this.keeper.save(hasChanged ? { ...progress, solved: this.isSolved } : { cursor, direction });
    if (hasChanged) this.#announce();
    this.#notify();
  }

  #announce() {
    const { seconds, helped } = this.progress;
    const texts = {
      unfinished: "",
      full: "The grid is full. This puzzle has no complete solution to check it against.",
      wrong: "The grid is full, but something is wrong.",
      solved: `Solved in ${clockTime(seconds)}${helped ? ", with help." : ", with no help!"}`,
    };
    say(this.message, texts[this.game.status(this.progress)]);
  }

  #notify() {
    for (const watcher of this.watchers) watcher();
  }
}
