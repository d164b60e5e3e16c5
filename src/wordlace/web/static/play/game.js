/** One game: what is shown, and the moves, which the server judges. */

import { ask, Failure, Latest } from "../common/api.js";
import { BoardView, difficultyOf, wordClass } from "../common/board.js";
import { button, html, input, part, plural, say } from "../common/dom.js";
import { Entry } from "./entry.js";
import { showResult } from "./result.js";
import { dayBefore, gameOn, keep, nameOfDay } from "./saved.js";
import { trace } from "./tracing.js";

/**
 * @typedef {object} State
 * @property {string[]} chain
 * @property {string} missing
 * @property {string | null} next_letter
 * @property {number} characters
 * @property {boolean} is_solved
 * @property {string | null} refusal
 */

const BAD_INPUT = 400;
const field = input("word");
const message = part("message");
const checks = new Latest(message);
const moves = new Latest(message);

/** @type {Game | null} */
export let current = null;
export const entry = new Entry(field, () => current?.drafted());

const REFUSED =
  "Your saved game has a word that this list lacks. It is kept until you play another.";

/** Put the cursor in the word, unless that would cover the board with a phone's keyboard. */
export function offerTyping() {
  if (!matchMedia("(pointer: coarse)").matches) field.focus();
}

/**
 * The game that was left on a board. If the word list now refuses its words, it starts afresh.
 * @param {import("../common/board.js").Board} board
 * @param {boolean} freeChain
 * @param {AbortSignal} signal
 * @returns {Promise<[import("./saved.js").Saved, State]>}
 */
async function takeUp(board, freeChain, signal) {
  const saved = gameOn(board, freeChain);
  const body = { board: board.code, accepted: board.accepted, free_chain: freeChain };
  try {
    return [saved, await ask("game/play", { ...body, played: saved.chain }, signal)];
  } catch (error) {
    if (!(error instanceof Failure && error.cause === BAD_INPUT)) throw error;
    return [saved, await ask("game/play", body, signal)];
  }
}

export class Game {
  /** @type {number | null} The place of the word that is brought out on the board. */
  #chosen = null;
  #hint = "";
  #hasMoreHints = false;
  /** The game as it was last stored or followed. Storing it again might undo another tab's move. */
  #stored = "";
  #isMoving = false;
  /** Whether the stored words were refused. They stay stored until the player plays another. */
  #isRefused = false;
  /** @type {(() => unknown)[]} What the player did while a move was being judged. */
  #waiting = [];

  /**
   * Put a board on the table, with the game that was left on it.
   * @param {import("../common/board.js").Board} board
   * @param {boolean} freeChain
   * @param {AbortSignal} signal
   */
  static async open(board, freeChain, signal) {
    const [saved, state] = await takeUp(board, freeChain, signal);
    moves.cancel();
    current = new Game(board, saved, state);
    current.#resume(saved, state);
  }

  /**
   * @param {import("../common/board.js").Board} board
   * @param {import("./saved.js").Saved} saved
   * @param {State} state
   */
  constructor(board, saved, state) {
    this.board = board;
    this.saved = saved;
    this.state = state;
    this.view = new BoardView(part("board"), board, true);
    trace(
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
    part("about").textContent = about.filter(Boolean).join(" · ");
    button("classic").ariaPressed = String(!board.doubles);
    button("doubles").ariaPressed = String(board.doubles);
  }

  /** What every request about this game starts with. */
  get position() {
    const { code, accepted } = this.board;
    return { board: code, accepted, played: this.state.chain, free_chain: this.saved.freeChain };
  }

  /** Whether input must go through `add` and the like, so as to wait for the server's verdict. */
  get isMoving() {
    return this.#isMoving;
  }

  /** Catch up with the stored game, which another tab has played on. */
  follow() {
    this.#inTurn(() =>
      this.#move(async (signal) => {
        const [saved, state] = await takeUp(this.board, this.saved.freeChain, signal);
        this.#stored = JSON.stringify(Object.assign(this.saved, saved));
        this.#resume(saved, state);
      }),
    );
  }

  /** @param {string} letter */
  add(letter) {
    this.#inTurn(() => this.state.is_solved || entry.add(letter));
  }

  /** Delete a letter or, with none left, take the last word back to edit it. */
  deleteLast() {
    this.#inTurn(() => (entry.isBare ? this.#goBack(1, true) : entry.deleteLast()));
  }

  /** Clear the word that is being made or, if there is none, the one before. */
  undo() {
    this.#inTurn(() => (entry.isBare ? this.#goBack(1, false) : this.#take(this.state)));
  }

  restart() {
    this.#inTurn(() => this.#goBack(this.state.chain.length, false));
  }

  enter() {
    this.#inTurn(() => {
      if (this.state.is_solved) return;
      if (entry.isBare) return say(message, "Make a word first.");
      const word = entry.text;
      // With doubles, ERIE after a given E may have meant EERIE.
      const doubled = this.board.doubles && entry.isRetyped && this.state.next_letter + word;
      this.#move(async (signal) => {
        /** @type {State} */
        let state = await ask("game/play", { ...this.position, word }, signal);
        if (state.refusal && doubled) {
          const second = await ask("game/play", { ...this.position, word: doubled }, signal);
          if (!second.refusal) state = second;
        }
        if (state.refusal) {
          this.#waiting = [];
          return this.#object(state.refusal);
        }
        this.saved.level = 0;
        this.#take(state);
        if (!state.is_solved)
          return say(message, `${plural([...state.missing].length, "letter")} to go.`);
        button("open-result").focus(); // For the dialog to give the focus back to.
        showResult(this);
      });
    });
  }

  /** Take the next hint. One that was taken but is not shown, as after a reload, comes first. */
  hint() {
    this.#inTurn(() =>
      this.#move(async (signal) => {
        const taken = this.saved.level;
        const level = taken && !this.#hasMoreHints ? taken : taken + 1;
        const hint = await ask("game/hint", { ...this.position, level }, signal);
        if (hint.level > taken) this.saved.hints += 1;
        this.#hasMoreHints = !hint.is_last;
        this.saved.level = hint.level;
        const what = hint.outline ? "ends and lengths are " : hint.prefix ? "next is " : "";
        this.#hint = `Hint ${hint.level}: ${what}${hint.text.replaceAll("_", " _")}`;
        this.#show();
        field.ariaInvalid = "false";
        say(message, this.#hint);
      }),
    );
  }

  /** Show the word that is being made, and ask whether it is legal so far. */
  drafted() {
    this.#chosen = null;
    this.#show();
    checks.run(async (signal) => {
      const { fault } = entry.isBare
        ? { fault: null }
        : await ask("game/check", { ...this.position, draft: entry.text }, signal);
      if (fault) return this.#object(fault);
      field.ariaInvalid = "false";
      say(message, this.#hint);
    });
  }

  /** @param {() => unknown} action */
  #inTurn(action) {
    if (this.#isMoving) this.#waiting.push(action);
    else action();
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} work */
  async #move(work) {
    checks.cancel();
    this.#isMoving = true;
    const isDone = await moves.run(work);
    this.#isMoving = false;
    for (const action of this.#waiting.splice(0)) if (isDone) this.#inTurn(action);
  }

  /**
   * @param {number} words
   * @param {boolean} isEdited Whether the word that is taken back becomes the draft.
   */
  #goBack(words, isEdited) {
    const { chain } = this.state;
    if (!chain.length) return;
    this.#move(async (signal) => {
      const state = await ask(
        "game/play",
        { ...this.position, played: chain.slice(0, -words) },
        signal,
      );
      this.saved.level = 0;
      this.#take(state, isEdited ? chain.at(-1) : "");
      offerTyping();
    });
  }

  /**
   * @param {State} state
   * @param {string} [draft]
   */
  #take(state, draft) {
    this.state = state;
    this.#hint = "";
    this.#hasMoreHints = false;
    if (state.is_solved) {
      this.saved.solvedOn ??= dayBefore(0);
      this.saved.fewest = Math.min(this.saved.fewest ?? Infinity, state.chain.length);
    }
    entry.start(state.is_solved ? "" : (state.next_letter ?? ""), draft);
    part("chain").replaceChildren(...state.chain.map((word, place) => this.#item(word, place)));
    part("chain").scrollTop = part("chain").scrollHeight;
    part("entry").hidden = part("moves").hidden = state.is_solved;
    part("solved").hidden = part("after").hidden = !state.is_solved;
    part("solved").textContent = `Solved in ${plural(state.chain.length, "word")}`;
    this.drafted();
  }

  /**
   * @param {import("./saved.js").Saved} saved
   * @param {State} state What the server made of its words.
   */
  #resume(saved, state) {
    this.#isRefused = saved.chain.length > state.chain.length;
    this.#take(state, saved.draft);
    if (!this.#isRefused) return;
    this.#hint = REFUSED;
    say(message, this.#hint);
  }

  /**
   * @param {string} word
   * @param {number} place
   */
  #item(word, place) {
    const click = () => {
      this.#chosen = this.#chosen === place ? null : place;
      this.#show();
    };
    const number = html("small", {}, `${place + 1} `);
    return html(
      "li",
      { class: wordClass(place) },
      html("button", { type: "button", click }, number, word),
    );
  }

  #show() {
    const { chain, characters } = this.state;
    this.view.draw(chain, entry.text, this.#chosen);
    for (const [place, each] of part("chain").querySelectorAll("button").entries()) {
      each.ariaPressed = String(place === this.#chosen);
    }
    const typed = entry.isBare ? 0 : [...entry.text].length;
    part("tally").textContent = plural(characters + typed, "character");
    button("hint").textContent = this.#hasMoreHints ? "More" : "Hint";
    this.#isRefused &&= !chain.length;
    if (!this.#isRefused) this.saved.chain = chain;
    this.saved.draft = entry.isBare ? "" : entry.text;
    const now = JSON.stringify(this.saved);
    if (now === this.#stored || keep(this.saved)) this.#stored = now;
    else part("tally").append(" · not saved");
  }

  /** @param {string} fault */
  #object(fault) {
    field.ariaInvalid = "true";
    say(message, fault, true);
  }
}
