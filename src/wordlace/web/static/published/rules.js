/**
 * The rules of a game, for a page with no server. With hints.js and finishes.js, this is all the
 * logic that is repeated from the library's game/ package. tests/web/test_published_rules.py plays
 * the same games through both, so change them together.
 */

import { UserError } from "../common/api.js";
import { plural } from "../common/dom.js";

/**
 * @import { Board } from "../common/board.js"
 * @import { Review, State } from "../play/backend.js"
 *
 * @typedef {object} BoardData As publishing/boards.py works it out.
 * @property {Board} board
 * @property {number} min_length
 * @property {boolean | string} keep_accents
 * @property {string[] | null} reference
 * @property {string} words Those that can be played, in alphabetical order.
 * @property {number[]} scores
 * @property {number} rare_below
 * @property {number} familiar_from
 * @property {Review[]} reviews
 */

const BAD_REQUEST = 400;
const SQUARES = [..."🟦🟧🟩🟪🟨🟥"];
/** @type {Record<string, string>} */
const ASCII_FORMS = { Æ: "AE", Œ: "OE", ẞ: "SS", Þ: "TH", Ø: "O", Ł: "L", Đ: "D", Ð: "D" };

/** @type {(chain: string[]) => number} */
const charactersOf = (chain) => [...chain.join("")].length;
/** @type {(text: string) => string} */
const quoted = (text) => (text.includes("'") ? `"${text}"` : `'${text}'`);

/** A board and the words played on it. It never changes. */
export class Position {
  /**
   * @param {BoardData} data
   * @param {boolean} isFree Whether a word may start with any letter.
   * @param {string[]} chain
   */
  constructor(data, isFree, chain = []) {
    this.data = data;
    this.isFree = isFree;
    this.chain = chain;
    const used = chain.join("");
    this.missing = [...data.board.sides.join("")].filter((each) => !used.includes(each)).sort();
    this.nextLetter = (!isFree && [...used].at(-1)) || null;
  }

  /**
   * The position after some words, which need not be listed. An illegal one throws a UserError.
   * @type {(data: BoardData, isFree: boolean, played: unknown[]) => Position}
   */
  static after(data, isFree, played) {
    let position = new Position(data, isFree);
    for (const word of played) {
      const refusal = position.#refusal(String(word), false);
      if (refusal) throw new UserError(refusal, { cause: BAD_REQUEST });
      position = position.#with(String(word));
    }
    return position;
  }

  /** The state after a word, if one is given and is accepted. @type {(word?: string) => State} */
  play(word) {
    const refusal = word === undefined ? null : this.#refusal(word, true);
    const { chain, missing, nextLetter } = word === undefined || refusal ? this : this.#with(word);
    return {
      chain,
      missing: missing.join(""),
      next_letter: nextLetter,
      characters: charactersOf(chain),
      is_solved: !missing.length,
      refusal,
    };
  }

  /** Why no legal word can start with a draft. @type {(draft: string) => string | null} */
  draftFault(draft) {
    const letters = [...this.#normalize(draft)];
    if (letters.length && this.nextLetter && letters[0] !== this.nextLetter)
      return `the next word must start with ${this.nextLetter}.`;
    const stray = letters.find((char) => !/[\p{L}\p{Mn}\p{Mc}]/u.test(char));
    if (stray) return `${quoted(stray)} is not a letter.`;
    const fault = this.#pathFault(letters);
    return fault && `${fault}.`;
  }

  /** The rating of a solved game. */
  rate() {
    const { reference } = this.data;
    const characters = charactersOf(this.chain);
    const delta = reference && characters - charactersOf(reference);
    const [title, praise] = delta === null ? praiseWords(this.chain.length) : praiseDelta(delta);
    return { title, message: title ? `${title}! ${praise}` : praise, characters, delta };
  }

  /** @type {(hints: number, date: string | null) => string} */
  shareText(hints, date) {
    const { board, doubles, code } = this.data.board;
    const name = ["wordlace", date ?? board, doubles && "doubles", this.isFree && "free chain"];
    const help = hints ? `, with ${hints} hint${hints === 1 ? "" : "s"}` : "";
    return [
      name.filter(Boolean).join(" · "),
      `Solved in ${plural(this.chain.length, "word")}${help}`,
      ...this.#gains().map((count, at) => SQUARES[at % SQUARES.length].repeat(count) || "⬜"),
      `wordlace play ${code}`,
    ].join("\n");
  }

  /** The review that the library prepared for a solve like this. @returns {Review} */
  review() {
    const { reviews, reference } = this.data;
    const [length, bridges] = [this.chain.length, this.#gains().includes(0)];
    const found = reviews.find((each) => each.length === length && each.bridges === bridges);
    const unknown = { length, bridges, solutions: null, shortest: null, most_familiar: null };
    return { ...(found ?? unknown), reference };
  }

  /** The solution with the fewest words, in the most familiar ones. */
  get best() {
    return this.data.reviews.find((each) => each.most_familiar)?.most_familiar ?? null;
  }

  /** How many new letters each word brought. */
  #gains() {
    const used = (/** @type {number} */ words) => new Set(this.chain.slice(0, words).join("")).size;
    return this.chain.map((_, at) => used(at + 1) - used(at));
  }

  /** @param {string} word */
  #with(word) {
    return new Position(this.data, this.isFree, [...this.chain, this.#normalize(word)]);
  }

  /**
   * The first rule that a word breaks.
   * @param {string} typed
   * @param {boolean} mustBeListed
   */
  #refusal(typed, mustBeListed) {
    const { min_length: minLength, words } = this.data;
    const word = this.#normalize(typed);
    const [letters, before] = [[...word], this.chain.at(-1)];
    if (!/^\p{L}[\p{L}\p{Mn}\p{Mc}]*$/u.test(word))
      return `${quoted(typed)} is not a word: give letters only.`;
    if (!this.missing.length) return `${word} is not needed: ${before} completes the board.`;
    if (this.nextLetter && letters[0] !== this.nextLetter)
      return `${word} cannot follow ${before}: it must start with ${this.nextLetter}.`;
    const tooShort = letters.length < minLength && `a word needs at least ${minLength} letters`;
    const fault = this.#pathFault(letters) || tooShort;
    if (fault) return `${word} cannot be played: ${fault}.`;
    const isAccepted = !mustBeListed || ` ${words} `.includes(` ${word} `);
    return isAccepted ? null : `${word} is not in the word list.`;
  }

  /** @param {string[]} letters */
  #pathFault(letters) {
    const followers = new Map(this.data.board.letters.map((each) => [each.letter, each.followers]));
    const absent = letters.find((letter) => !followers.has(letter));
    if (absent) return `${absent} is not on the board`;
    const at = letters.findIndex((each, i) => i && !followers.get(letters[i - 1])?.includes(each));
    if (at < 0) return null;
    const [before, after] = letters.slice(at - 1);
    if (before === after) return `${before} may follow itself only with doubles`;
    return `${before} and ${after} are on the same side`;
  }

  /** In capitals, without the accents that the word list ignores. @param {string} text */
  #normalize(text) {
    const kept = this.data.keep_accents;
    const capitals = text.trim().normalize("NFKC").toUpperCase().normalize("NFC");
    const visible = capitals.replace(/\p{Cf}/gu, "");
    if (kept === true) return visible;
    return visible.replace(/[\p{sc=Latin}\p{sc=Greek}]\p{Mn}*|[\u0300\u0301]/gu, (letter) => {
      const base = letter.normalize("NFD").replace(/\p{Mn}/gu, "");
      return kept && kept.includes(letter) ? letter : (ASCII_FORMS[base] ?? base);
    });
  }
}

/** A title and praise, by the characters over the reference's. @type {(delta: number) => string[]} */
function praiseDelta(delta) {
  if (!delta) return ["Dead Reckoner", "Your chain is exactly as long as the reference."];
  if (Math.abs(delta) === 1) {
    const side = delta > 0 ? "over" : "under";
    return ["Dead Reckoner", `Your chain is within a hair of the reference: 1 character ${side}.`];
  }
  if (delta > 0)
    return [
      "Vocabulary Wrangler",
      `You found room for ${delta} characters more than the reference.`,
    ];
  const praise = `You found a way round that is ${-delta} characters shorter than the reference.`;
  return ["Efficiency Engineer", praise];
}

/** The same for a board with no reference. @type {(words: number) => [string | null, string]} */
function praiseWords(words) {
  if (words > 2) return [null, `Solved in ${words} words.`];
  return ["Outstanding", `You needed only ${words === 1 ? "one word" : "two words"}.`];
}
