/** The ranked list of a board's answers, and its filters. */

import { api, LatestTask, UserError } from "../common/api.js";
import { chainOf } from "../common/board.js";
import { button, el, html, input, onSubmit, plural, say, wordsIn } from "../common/dom.js";
import { requestFor } from "./refusals.js";

/**
 * @typedef {{reference: string[] | null, reference_is_official: boolean, unlisted: string[]}} Found
 * @typedef {Found & {status: string, truncated: boolean, solutions: string[][], rare: string[]}} Listed
 */

const MAX_FETCHED = 2000;
const ROWS_PER_PAGE = 25;
const TYPING_PAUSE_MS = 600;
const [message, maxWords, fromPlayed] = [el("listed"), input("max-words"), input("from-played")];
const listing = new LatestTask(message);

/** @type {import("./page.js").OpenBoard | null} */
let current = null;
/** @type {Listed | null} */
let listed = null;
/** @type {string[]} */
let played = [];
let shown = ROWS_PER_PAGE;
/** The timer of a search that waits for a pause in the typing. */
let waiting = 0;

/** @param {Found} found */
export const referenceName = (found) =>
  found.reference_is_official ? "Times' official answer" : "author's answer";

/**
 * @param {import("./page.js").OpenBoard} opened
 * @param {number} fewest The length of the best answer.
 * @param {boolean} isNew Whether to forget the length that was chosen before.
 */
export function openList(opened, fewest, isNew) {
  current = opened;
  maxWords.valueAsNumber = Math.max(fewest, isNew ? 2 : maxWords.valueAsNumber || 2);
  return search();
}

export function closeList() {
  current = null;
  clear();
  input("include").value = input("letters").value = "";
  fromPlayed.checked = false;
}

/** @param {string[]} words The player's, which the answers can be made to start with. */
export function setPlayed(words) {
  if (String(words) === String(played)) return;
  played = words;
  el("from-played-label").hidden = !words.length;
  if (!fromPlayed.checked) return;
  fromPlayed.checked = false;
  search();
}

function clear() {
  listing.cancel();
  clearTimeout(waiting);
  [listed, waiting] = [null, 0];
  el("list").replaceChildren();
  button("more").hidden = true;
  say(message, "");
}

/** @param {boolean} makesRoom Whether to allow as many words as the player's finish needs. */
async function search(makesRoom = false) {
  clear();
  if (!current) return;
  const start = fromPlayed.checked ? played : [];
  const request = requestFor(current.board, start);
  await listing.run(async (signal) => {
    say(message, "Searching…");
    if (makesRoom) {
      const { finish } = await api("game/finish", { ...request, played: start }, signal);
      maxWords.valueAsNumber = Math.max(maxWords.valueAsNumber || 1, start.length + finish.length);
    }
    if (!maxWords.validity.valid)
      throw new UserError(`give a number of words from 1 to ${maxWords.max}.`);
    const filters = {
      start,
      max_words: maxWords.valueAsNumber,
      include: wordsIn(input("include")),
      min_score: input("familiar").checked ? Number(input("familiar").value) : 0,
      // A word that was played stays, even if it turns out to be spare.
      padding: input("padding").checked || start.length > 0,
      limit: MAX_FETCHED,
    };
    listed = await api("list", { ...request, ...filters }, signal);
    show(ROWS_PER_PAGE);
  });
}

/** @param {number} count */
function show(count) {
  if (!listed || !current) return;
  const [found, { board }] = [listed, current];
  shown = count;
  const letters = input("letters").value.toUpperCase().match(/\p{L}/gu) ?? [];
  const chains = found.solutions.filter((chain) => chain.some((word) => hasAll(word, letters)));
  el("list").replaceChildren(...chains.slice(0, shown).map((chain) => item(chain, found)));
  button("more").hidden = chains.length <= shown;
  const stray = letters.find((letter) => !board.board.includes(letter));
  if (stray) return say(message, `${stray} is not on the board.`, true);
  const isCut = found.truncated || found.status !== "complete";
  const fetched = found.solutions.length.toLocaleString("en");
  const total =
    isCut && !letters.length
      ? `The first ${plural(chains.length, "answer")}.`
      : `${plural(chains.length, "answer")}${isCut ? ` among the first ${fetched}` : ""}.`;
  const sentences = [
    found.unlisted.length && `Not in the word list: ${found.unlisted.join(", ")}.`,
    total,
    chains.length && "Choose one to draw it.",
  ];
  say(message, sentences.filter(Boolean).join(" "));
}

/**
 * Whether a word has these letters in any order, each as often as it is given.
 * @param {string} word
 * @param {string[]} letters
 */
function hasAll(word, letters) {
  const rest = letters.reduce((left, letter) => left.replace(letter, ""), word);
  return rest.length === word.length - letters.join("").length;
}

/**
 * @param {string[]} chain
 * @param {Listed} found
 */
function item(chain, found) {
  const click = () => {
    for (const each of el("list").querySelectorAll("button"))
      each.ariaPressed = String(each === row);
    current?.view.draw(chain);
  };
  const words = chainOf(chain, found.rare);
  chain.forEach((word, at) => {
    if (found.unlisted.includes(word))
      words.children[at].append(html("small", {}, "not in the list"));
  });
  if (String(chain) === String(found.reference))
    words.append(html("small", { class: "tag" }, referenceName(found)));
  const length = html(
    "span",
    { class: "muted" },
    String([...chain.join("")].length),
    html("span", { class: "visually-hidden" }, " characters"),
  );
  const row = html("button", { "aria-pressed": "false", click }, words, length);
  return html("li", {}, row);
}

onSubmit("filters", search);
for (const field of [maxWords, input("include")]) {
  field.addEventListener("input", () => {
    clear();
    waiting = setTimeout(search, TYPING_PAUSE_MS);
  });
  field.addEventListener("change", () => waiting && search());
}
for (const id of ["familiar", "padding"]) input(id).addEventListener("change", () => search());
fromPlayed.addEventListener("change", () => search(fromPlayed.checked));
input("letters").addEventListener("input", () => show(ROWS_PER_PAGE));
button("more").addEventListener("click", () => {
  const next = shown;
  show(shown + 4 * ROWS_PER_PAGE);
  el("list").querySelectorAll("button")[next]?.focus();
});
