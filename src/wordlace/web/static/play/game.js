/** One game's view and moves. The server validates each move, and input is queued meanwhile. */

import { api, LatestTask, UserError } from "../common/api.js";
import { BoardView, difficultyOf, wordClass } from "../common/board.js";
import { button, el, html, input, plural, say } from "../common/dom.js";
import { WordInput } from "./word-input.js";
import { showResult } from "./result.js";
import { dayBefore, loadGame, nameOfDay, saveGame } from "./saved.js";
import { setUpGestures } from "./gestures.js";

/**
 * @import { Board } from "../common/board.js"
 * @import { SavedGame } from "./saved.js"
 * @typedef {object} State
 * @property {string[]} chain
 * @property {string} missing
 * @property {string | null} next_letter
 * @property {number} characters
 * @property {boolean} is_solved
 * @property {string | null} refusal
 */

const BAD_REQUEST = 400;
const field = input("word");
const message = el("message");
const checks = new LatestTask(message);
const moves = new LatestTask(message);

/** @type {Game | null} */
export let current = null;
export const entry = new WordInput(field, () => current?.onDraftChanged());

const REFUSED =
  "Your saved game has a word that this list lacks. It is kept until you play another.";

/** Focus the word input, unless that would cover the board with a phone's keyboard. */
export function focusWord() {
  if (!matchMedia("(pointer: coarse)").matches) field.focus();
}

/**
 * Say if a hint's finish needs a rare word, and offer the hints of the other finish.
 * @param {{note: string | null, words_left: number | null, familiar_words_left: number | null} | null} hint
 * @param {boolean} [familiar] Whether a familiar finish was asked for.
 */
function showRarity(hint, familiar = false) {
  const isFamiliar = familiar && Boolean(hint?.words_left) && !hint?.note;
  say(el("rarity-note"), isFamiliar ? "These hints use familiar words." : (hint?.note ?? ""));
  button("familiar").hidden = !isFamiliar && !hint?.familiar_words_left;
  button("familiar").textContent = isFamiliar ? "Shortest finish" : "Familiar finish";
}

/**
 * Load a board's saved game. If the server now refuses its words, the game starts afresh.
 * @param {Board} board
 * @param {boolean} freeChain
 * @param {AbortSignal} signal
 * @returns {Promise<[SavedGame, State]>}
 */
async function restoreGame(board, freeChain, signal) {
  const saved = loadGame(board, freeChain);
  const body = { board: board.code, accepted: board.accepted, free_chain: freeChain };
  try {
    return [saved, await api("game/play", { ...body, played: saved.chain }, signal)];
  } catch (error) {
    if (!(error instanceof UserError && error.cause === BAD_REQUEST)) throw error;
    return [saved, await api("game/play", body, signal)];
  }
}

export class Game {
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
   * @param {Board} board
   * @param {boolean} freeChain
   * @param {AbortSignal} signal
   */
  static async open(board, freeChain, signal) {
    const [saved, state] = await restoreGame(board, freeChain, signal);
    moves.cancel();
    current = new Game(board, saved, state);
    current.#resume(saved, state);
  }

  /**
   * @param {Board} board
   * @param {SavedGame} saved
   * @param {State} state
   */
  constructor(board, saved, state) {
    this.board = board;
    this.saved = saved;
    this.state = state;
    this.view = new BoardView(el("board"), board, true);
    setUpGestures(
      this.view,
      () => [...entry.text].at(-1),
      (letter) => this.add(letter),
    );
    const date = board.date ?? saved.date;
    const day = date && nameOfDay(date, { month: "short", day: "numeric" });
    const about = [
      board.accepted.length && "Times",
      day,
      difficultyOf(board),
      saved.freeChain && "free chain",
    ];
    el("about").textContent = about.filter(Boolean).join(" · ");
    button("classic").ariaPressed = String(!board.doubles);
    button("doubles").ariaPressed = String(board.doubles);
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
        const [saved, state] = await restoreGame(this.board, this.saved.freeChain, signal);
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
        /** @type {State} */
        let state = await api("game/play", { ...this.request, word }, signal);
        if (state.refusal && doubled) {
          const second = await api("game/play", { ...this.request, word: doubled }, signal);
          if (!second.refusal) state = second;
        }
        if (state.refusal) {
          this.#queued = [];
          return this.#showError(state.refusal);
        }
        this.saved.level = 0;
        this.#setState(state);
        if (!state.is_solved)
          return say(message, `${plural([...state.missing].length, "letter")} to go.`);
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
        : await api("game/check", { ...this.request, draft: entry.text }, signal);
      if (fault) return this.#showError(fault);
      field.ariaInvalid = "false";
      say(message, this.#hint);
    });
  }

  /**
   * @param {boolean} familiar
   * @param {number} taken The last level that was shown of that finish.
   */
  #showHint(familiar, taken) {
    this.#move(async (signal) => {
      const level = taken && !this.#hasMoreHints ? taken : taken + 1;
      const hint = await api("game/hint", { ...this.request, level, familiar }, signal);
      if (hint.level > taken) this.saved.hints += 1;
      this.#hasMoreHints = !hint.is_last;
      this.saved.level = hint.level;
      this.saved.familiar = familiar;
      const what = hint.outline ? "ends and lengths are " : hint.prefix ? "next is " : "";
      this.#hint = `Hint ${hint.level}: ${what}${hint.text.replaceAll("_", " _")}`;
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
      const state = await api(
        "game/play",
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
    if (state.is_solved) {
      this.saved.solvedOn ??= dayBefore(0);
      this.saved.fewest = Math.min(this.saved.fewest ?? Infinity, state.chain.length);
    }
    entry.start(state.is_solved ? "" : (state.next_letter ?? ""), draft);
    el("chain").replaceChildren(...state.chain.map((word, index) => this.#item(word, index)));
    el("chain").scrollTop = el("chain").scrollHeight;
    el("entry").hidden = el("moves").hidden = state.is_solved;
    el("solved").hidden = el("after").hidden = !state.is_solved;
    el("solved").textContent = `Solved in ${plural(state.chain.length, "word")}`;
    this.onDraftChanged();
  }

  /**
   * @param {SavedGame} saved
   * @param {State} state The server's state after the saved words.
   */
  #resume(saved, state) {
    this.#isRefused = saved.chain.length > state.chain.length;
    this.#setState(state, saved.draft);
    if (!this.#isRefused) return;
    this.#hint = REFUSED;
    say(message, this.#hint);
  }

  /**
   * @param {string} word
   * @param {number} index
   */
  #item(word, index) {
    const click = () => {
      this.#highlighted = this.#highlighted === index ? null : index;
      this.#show();
    };
    const number = html("small", {}, `${index + 1} `);
    return html("li", { class: wordClass(index) }, html("button", { click }, number, word));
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
