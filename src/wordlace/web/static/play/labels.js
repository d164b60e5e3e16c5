/** The texts round the board: what it is, the goal, the words played and the hints. */

import { difficultyOf, wordClass } from "../common/board.js";
import { button, el, html, plural, say } from "../common/dom.js";
import { nameOfDay } from "./days.js";

/**
 * @import { Board } from "../common/board.js"
 * @import { Hint, State } from "./backend.js"
 */

/** @type {(board: Board, saved: import("./saved.js").SavedGame) => void} */
export function showAbout(board, saved) {
  const date = board.date ?? saved.date;
  const about = [
    board.accepted.length && "Times",
    date && nameOfDay(date, { month: "short", day: "numeric" }),
    difficultyOf(board),
    board.doubles && el("modes").hidden && "doubles",
    saved.freeChain && "free chain",
  ];
  el("about").textContent = about.filter(Boolean).join(" · ");
}

/** What is left to do. @type {(board: Board, state: State) => string} */
export function goalOf({ par }, { chain, missing }) {
  if (chain.length) return missing && `${plural([...missing].length, "letter")} to go.`;
  const aim = par ? ` Par, ${par}, is a good score.` : "";
  return `Use every letter, in as few words as you can.${aim}`;
}

/**
 * @param {State} state
 * @param {(index: number) => void} choose Called when a word is chosen.
 */
export function showChain({ chain, is_solved: isSolved }, choose) {
  const items = chain.map((word, index) => {
    const number = html("small", {}, `${index + 1} `);
    const face = html("button", { click: () => choose(index) }, number, word);
    return html("li", { class: wordClass(index) }, face);
  });
  el("chain").replaceChildren(...items);
  el("chain").scrollTop = el("chain").scrollHeight;
  el("entry").hidden = el("moves").hidden = isSolved;
  el("solved").hidden = el("after").hidden = !isSolved;
  el("solved").textContent = `Solved in ${plural(chain.length, "word")}`;
}

/** @param {Hint} hint */
export function hintText({ level, outline, prefix, text }) {
  const what = outline ? "ends and lengths are " : prefix ? "next is " : "";
  return `Hint ${level}: ${what}${text.replaceAll("_", " _")}`;
}

/**
 * Say if a hint's finish needs a rare word, and offer the hints of the other finish.
 * @param {Hint | null} hint
 * @param {boolean} [familiar] Whether a familiar finish was asked for.
 */
export function showRarity(hint, familiar = false) {
  const isFamiliar = familiar && Boolean(hint?.words_left) && !hint?.note;
  say(el("rarity-note"), isFamiliar ? "These hints use familiar words." : (hint?.note ?? ""));
  button("familiar").hidden = !isFamiliar && !hint?.familiar_words_left;
  button("familiar").textContent = isFamiliar ? "Shortest finish" : "Familiar finish";
}
