/** Help from where the player stands: the words played so far, hints level by level, and the finish. */

import { api, LatestTask } from "../common/api.js";
import { button, el, html, input, onSubmit, pauseTaps, say, wordsIn } from "../common/dom.js";
import { load, remove, save } from "../common/store.js";
import { sidesKey } from "../common/times.js";
import { setPlayed } from "./list.js";
import { onRefusals, requestFor, suggestion, wordButton } from "./refusals.js";

/**
 * @typedef {object} Hint
 * @property {string} text
 * @property {boolean} is_last
 * @property {number | null} words_left
 * @property {string | null} outline
 * @property {string | null} prefix
 * @property {string | null} word
 * @property {string | null} note
 * @property {number | null} familiar_words_left
 *
 * @typedef {object} Game
 * @property {string[]} chain
 * @property {string} missing
 * @property {string | null} next_letter
 * @property {boolean} is_solved
 * @property {string[]} unlisted
 */

// What the Hint button offers after each level. From there on, a level adds one letter.
const OFFERS = ["Hint: word count", "Hint: outline", "Hint: a letter"];
const NOTHING_ASKED = { level: 0, familiar: false, finish: false };
const [field, standing] = [input("played"), el("standing")];
const helping = new LatestTask(standing);

/** @type {import("./page.js").OpenBoard | null} */
let current = null;
/** What the player has asked for, and is shown. */
let asked = NOTHING_ASKED;

/** @param {import("./page.js").OpenBoard | null} opened */
export function openPosition(opened) {
  current = opened;
  const stored = opened && load(keyOf(opened));
  field.value = String(stored?.played ?? "");
  clear();
  if (stored) ask({ level: Number(stored.level) || 0, familiar: stored.familiar === true }, false);
}

/** Draw the words that are typed, and nothing else. */
export function drawPlayed() {
  current?.view.draw(wordsIn(field).map((word) => word.toUpperCase()));
}

/** @param {import("./page.js").OpenBoard} opened */
const keyOf = ({ board }) => `solve:${sidesKey(board)}`;

/** A phone may reload the page while the player is in the game's own app. */
function remember() {
  if (!current) return;
  const [key, played, { level, familiar }] = [keyOf(current), field.value.trim(), asked];
  if (played || level) save(key, { played, level, familiar, touched: Date.now() });
  else if (load(key)) remove(key);
}

/** Withdraw all that was said of earlier words. */
function clear() {
  helping.cancel();
  asked = NOTHING_ASKED;
  say(standing, "");
  showHints([], 0);
  showFinish([], [], 0);
  setPlayed([]);
  drawPlayed();
}

/**
 * Check the played words, and show the help that is asked for.
 * @param {Partial<typeof asked>} more
 * @param {boolean} scrolls Whether to bring it into view.
 */
function ask(more = {}, scrolls = true) {
  if (!current) return;
  const { board, view } = current;
  const wanted = { ...asked, ...more };
  helping.run(async (signal) => {
    const words = { board: board.code, accepted: board.accepted, played: wordsIn(field) };
    /** @type {Game} */
    const game = await api("game/play", words, signal);
    const played = game.chain;
    const request = { ...requestFor(board, played), played, familiar: wanted.familiar };
    // The first two hints stay on show. Each later one includes the one before.
    const levels = [...new Set([1, 2, wanted.level])].filter((at) => at && at <= wanted.level);
    const [found, ...hints] = await Promise.all([
      wanted.finish ? api("game/finish", request, signal) : { finish: [], rare: [] },
      ...levels.map((level) => api("game/hint", { ...request, level }, signal)),
    ]);
    if (wanted.finish && !found.finish.length && !hints.length)
      hints.push(await api("game/hint", request, signal)); // It says why there is none.
    asked = wanted;
    remember();
    const hadFocus = el("help").contains(document.activeElement);
    say(standing, describe(game));
    showHints(hints, played.length);
    showFinish(found.finish, found.rare, played.length);
    setPlayed(played);
    view.draw([...played, ...found.finish]);
    if (hadFocus) el("help").focus({ preventScroll: true });
    if (scrolls)
      (el("help").offsetHeight ? el("help") : standing).scrollIntoView({ block: "nearest" });
  });
}

/** @param {Game} game */
function describe({ chain, missing, next_letter, is_solved, unlisted }) {
  if (!chain.length) return "";
  const state = is_solved
    ? "Those words solve the board."
    : `Still to use: ${[...missing].join(" ")}. The next word starts with ${next_letter}.`;
  if (!unlisted.length) return state;
  return `${state} Taken as played, but not in the word list: ${unlisted.join(", ")}.`;
}

/**
 * @param {Hint[]} hints
 * @param {number} played How many words were played.
 */
function showHints(hints, played) {
  const shown = hints.filter((hint, at) => !at || hint.words_left);
  const last = shown.at(-1);
  el("hints").replaceChildren(...shown.map((hint) => hintItem(hint, played)));
  say(el("rarity-note"), last?.note ?? "");
  const other = button("familiar-finish");
  other.hidden = !(last?.familiar_words_left || asked.familiar);
  other.textContent = `Follow the ${asked.familiar ? "shortest" : "familiar"} finish`;
  const next = button("hint");
  if (last?.is_last && document.activeElement === next) {
    el("help").focus({ preventScroll: true });
    pauseTaps(); // The word's own buttons may scroll to where Hint was.
  }
  next.disabled = Boolean(last?.is_last);
  next.textContent = OFFERS[Math.min(asked.level, OFFERS.length - 1)];
}

/**
 * @param {Hint} hint
 * @param {number} played
 */
function hintItem({ text, outline, prefix, word }, played) {
  if (!outline && !prefix) return html("li", {}, text);
  const label = outline ? "First letter, last letter and length" : "The next word";
  const title = html("p", { class: "label" }, label);
  if (!word)
    return html("li", {}, title, html("p", { class: outline ? "clue" : "clue spaced" }, text));
  const accept = wordButton("I played it", `I played ${word}`, () => {
    field.value = [...wordsIn(field), word].join(" ");
    ask({ level: 0, finish: false });
  });
  return html(
    "li",
    {},
    title,
    html("ol", { class: "words plain" }, suggestion(word, played, [], accept)),
  );
}

/**
 * @param {string[]} words
 * @param {string[]} rare
 * @param {number} played
 */
function showFinish(words, rare, played) {
  el("finish").replaceChildren(...words.map((word, at) => suggestion(word, played + at, rare)));
  el("finish-title").textContent = words.length ? "The finish" : "";
  button("show-finish").ariaExpanded = String(asked.finish);
  button("show-finish").textContent = asked.finish ? "Hide finish" : "Show finish";
}

field.addEventListener("input", () => {
  clear();
  remember();
});
onSubmit("playing", ask);
button("hint").addEventListener("click", () => ask({ level: asked.level + 1 }));
button("show-finish").addEventListener("click", () => ask({ finish: !asked.finish }));
// Another finish has other words, of which the player has asked for no more than the number.
button("familiar-finish").addEventListener("click", () =>
  ask({ familiar: !asked.familiar, level: 1, finish: false }),
);
onRefusals(() => {
  if (asked.level || asked.finish) ask({ level: Math.min(asked.level, 1) }, false);
});
