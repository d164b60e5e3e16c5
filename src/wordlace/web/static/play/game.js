/** One game's view and moves. The backend validates each move, and input is queued meanwhile. */

import { LatestTask } from "../common/api.js";
import { BoardView } from "../common/board.js";
import { button, el, input, plural, say } from "../common/dom.js";
import { setUpGestures } from "./gestures.js";
import { goalOf, hintText, showAbout, showChain, showRarity } from "./labels.js";
import { showResult } from "./result.js";
import { recordSolve, restoreGame, saveGame } from "./saved.js";
import { WordInput } from "./word-input.js";

/**
 * @import { Board } from "../common/board.js"
 * @import { Backend, State } from "./backend.js"
 * @import { SavedGame } from "./saved.js"
 */

const field = input("word");
const message = el("message");
const checks = new LatestTask(message);
const moves = new LatestTask(message);

export const entry = new WordInput(field, () => Game.current?.onDraftChanged());

const REFUSED =
  "Your saved game has a word that this list lacks. It is kept until you play another.";

/** Focus the word input, unless that would cover the board with a phone's keyboard. */
export function focusWord() {
  if (!matchMedia("(pointer: coarse)").matches) field.focus();
}

export class Game {
  /** @type {Game | null} */
  static current = null;
  /** @type {number | null} The index of the word that is highlighted on the board. */
  #highlighted = null;
  #hint = "";
  #hasMoreHints = false;
  /** The game as it was last stored or reloaded. Storing it again might undo another tab's move. */
  #stored = "";
  #isMoving = false;
  /** Whether the stored words were refused. They stay stored until the player plays another. */
  #isRefused = false;
  /** @type {(() => unknown)[]} Input that arrived while a move was being validated. */
  #queued = [];

  /**
   * Show a board, and resume its saved game.
   * @param {Backend} backend
   * @param {Board} board
   * @param {boolean} freeChain
   * @param {AbortSignal} signal
   */
  static async open(backend, board, freeChain, signal) {
    const [saved, state] = await restoreGame(backend, board, freeChain, signal);
    Game.close();
    Game.current = new Game(backend, board, saved, state);
    Game.current.#resume(saved, state);
  }

  static close() {
    moves.cancel();
    checks.cancel();
    Game.current = null;
  }

  /**
   * @param {Backend} backend
   * @param {Board} board
   * @param {SavedGame} saved
   * @param {State} state
   */
  constructor(backend, board, saved, state) {
    this.backend = backend;
    this.board = board;
    this.saved = saved;
    this.state = state;
    this.view = new BoardView(el("board"), board, true);
    setUpGestures(
      this.view,
      () => [...entry.text].at(-1),
      (letter) => this.add(letter),
    );
    showAbout(board, saved);
  }

  /** The fields that every request about this game has. */
  get request() {
    const { code, accepted } = this.board;
    return { board: code, accepted, played: this.state.chain, free_chain: this.saved.freeChain };
  }

  /** Whether a move is being validated, so that input must be queued through methods like `add`. */
  get isMoving() {
    return this.#isMoving;
  }

  /** Reload the stored game, after another tab has changed it. */
  reload() {
    this.#enqueue(() =>
      this.#move(async (signal) => {
        const [saved, state] = await restoreGame(
          this.backend,
          this.board,
          this.saved.freeChain,
          signal,
        );
        this.#stored = JSON.stringify(Object.assign(this.saved, saved));
        this.#resume(saved, state);
      }),
    );
  }

  /** @param {string} letter */
  add(letter) {
    this.#enqueue(() => this.state.is_solved || entry.add(letter));
  }

  /** Delete a letter or, with none left, take the last word back to edit it. */
  deleteLast() {
    this.#enqueue(() => (entry.isEmpty ? this.#goBack(1, true) : entry.deleteLast()));
  }

  /** Clear the unfinished word or, if there is none, the one before. */
  undo() {
    this.#enqueue(() => (entry.isEmpty ? this.#goBack(1, false) : this.#setState(this.state)));
  }

  restart() {
    this.#enqueue(() => this.#goBack(this.state.chain.length, false));
  }

  enter() {
    this.#enqueue(() => {
      if (this.state.is_solved) return;
      if (entry.isEmpty) return say(message, "Make a word first.");
      const word = entry.text;
      // With doubles, ERIE after a given E may have meant EERIE.
      const doubled = this.board.doubles && entry.isRetyped && this.state.next_letter + word;
      this.#move(async (signal) => {
        let state = await this.backend.play({ ...this.request, word }, signal);
        if (state.refusal && doubled) {
          const second = await this.backend.play({ ...this.request, word: doubled }, signal);
          if (!second.refusal) state = second;
        }
        if (state.refusal) {
          this.#queued = [];
          return this.#showError(state.refusal);
        }
        this.saved.level = 0;
        if (state.is_solved) recordSolve(this.saved, state.chain.length);
        this.#setState(state);
        if (!state.is_solved) return;
        button("open-result").focus(); // For the dialog to give the focus back to.
        showResult(this);
      });
    });
  }

  /** Show the next hint, or the last one again if it is no longer on screen, as after a reload. */
  hint() {
    this.#enqueue(() => this.#showHint(this.saved.familiar, this.saved.level));
  }

  /** Switch the hints between the shortest finish and the familiar one, from their first level. */
  switchHints() {
    this.#enqueue(() => this.#showHint(!this.saved.familiar, 0));
  }

  /** Show the unfinished word, and ask whether it is legal so far. */
  onDraftChanged() {
    this.#highlighted = null;
    this.#show();
    checks.run(async (signal) => {
      const { fault } = entry.isEmpty
        ? { fault: null }
        : await this.backend.check({ ...this.request, draft: entry.text }, signal);
      if (fault) return this.#showError(fault);
      field.ariaInvalid = "false";
      const isStarting = entry.isEmpty || !this.state.chain.length;
      say(message, this.#hint || (isStarting ? goalOf(this.board, this.state) : ""));
    });
  }

  /**
   * @param {boolean} familiar
   * @param {number} taken The last level that was shown of that finish.
   */
  #showHint(familiar, taken) {
    this.#move(async (signal) => {
      const level = taken && !this.#hasMoreHints ? taken : taken + 1;
      const hint = await this.backend.hint({ ...this.request, level, familiar }, signal);
      if (hint.level > taken) this.saved.hints += 1;
      this.#hasMoreHints = !hint.is_last;
      this.saved.level = hint.level;
      this.saved.familiar = familiar;
      this.#hint = hintText(hint);
      this.#show();
      field.ariaInvalid = "false";
      say(message, this.#hint);
      showRarity(hint, familiar);
    });
  }

  /** @param {() => unknown} action */
  #enqueue(action) {
    if (this.#isMoving) this.#queued.push(action);
    else action();
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} task */
  async #move(task) {
    checks.cancel();
    this.#isMoving = true;
    const isDone = await moves.run(task);
    this.#isMoving = false;
    for (const action of this.#queued.splice(0)) if (isDone) this.#enqueue(action);
  }

  /**
   * @param {number} words
   * @param {boolean} isEdited Whether the word that is taken back becomes the draft.
   */
  #goBack(words, isEdited) {
    const { chain } = this.state;
    if (!chain.length) return;
    this.#move(async (signal) => {
      const state = await this.backend.play(
        { ...this.request, played: chain.slice(0, -words) },
        signal,
      );
      this.saved.level = 0;
      this.#setState(state, isEdited ? chain.at(-1) : "");
      focusWord();
    });
  }

  /**
   * @param {State} state
   * @param {string} [draft]
   */
  #setState(state, draft) {
    this.state = state;
    this.#hint = "";
    this.#hasMoreHints = false;
    showRarity(null);
    entry.start(state.is_solved ? "" : (state.next_letter ?? ""), draft);
    showChain(state, (index) => {
      this.#highlighted = this.#highlighted === index ? null : index;
      this.#show();
    });
    this.onDraftChanged();
  }

  /**
   * @param {SavedGame} saved
   * @param {State} state The backend's state after the saved words.
   */
  #resume(saved, state) {
    this.#isRefused = saved.chain.length > state.chain.length;
    this.#setState(state, saved.draft);
    if (!this.#isRefused) return;
    this.#hint = REFUSED;
    say(message, this.#hint);
  }

  #show() {
    const { chain, characters } = this.state;
    this.view.draw(chain, entry.text, this.#highlighted);
    for (const [index, each] of el("chain").querySelectorAll("button").entries()) {
      each.ariaPressed = String(index === this.#highlighted);
    }
    const typed = entry.isEmpty ? 0 : [...entry.text].length;
    el("tally").textContent = plural(characters + typed, "character");
    button("hint").textContent = this.#hasMoreHints ? "More" : "Hint";
    this.#isRefused &&= !chain.length;
    if (!this.#isRefused) this.saved.chain = chain;
    this.saved.draft = entry.isEmpty ? "" : entry.text;
    const now = JSON.stringify(this.saved);
    if (now === this.#stored || saveGame(this.saved)) this.#stored = now;
    else el("tally").append(" · not saved");
  }

  /** @param {string} fault */
  #showError(fault) {
    field.ariaInvalid = "true";
    say(message, fault, true);
  }
}
