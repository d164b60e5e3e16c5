/** The Solve page's answers: the best one, the words that the game refused, and the ranked list. */

import { api, LatestTask } from "../common/api.js";
import { chainOf, wordClass } from "../common/board.js";
import { button, el, html, input, onSubmit, plural, say, wordsIn } from "../common/dom.js";

const MAX_FETCHED = 2000;
const ROWS_PER_PAGE = 25;
const solving = new LatestTask(el("verdict"));
const listing = new LatestTask(el("listed"));

/** @type {import("./page.js").OpenBoard | null} */
let current = null;
/** @type {{status: string, solutions: string[][], rare: string[]}} */
let listed = { status: "complete", solutions: [], rare: [] };
let shown = ROWS_PER_PAGE;

/**
 * @param {import("./page.js").OpenBoard} opened
 * @param {boolean} isNew Whether the user has just revealed them.
 */
export function showAnswers(opened, isNew = false) {
  current = opened;
  solving.run(async (signal) => {
    const best = await api("solve", opened.request, signal);
    /** @type {string[]} */
    const chain = best.solution ?? [];
    const hadFocus = el("answers").contains(document.activeElement);
    el("best").replaceChildren(...chain.map((word, index) => bestItem(word, index, best.rare)));
    el("refused").replaceChildren(...opened.request.exclude.map(refusedItem));
    say(el("verdict"), verdictOn(best));
    opened.view.draw(chain);
    if (isNew || hadFocus) el("best-title").focus({ preventScroll: true });
    const maxWords = input("max-words");
    maxWords.valueAsNumber = Math.max(chain.length, isNew ? 2 : maxWords.valueAsNumber || 2);
    await list();
    if (isNew) el("best-title").closest("section")?.scrollIntoView({ block: "nearest" });
  });
}

/** @param {import("./page.js").OpenBoard} opened */
export function hideAnswers(opened) {
  solving.cancel();
  listing.cancel();
  for (const id of ["best", "list", "verdict", "listed", "refused"]) el(id).replaceChildren();
  input("include").value = input("letters").value = "";
  opened.view.draw([]);
}

/** @param {{solution: string[] | null, optimal: boolean, characters: number, reason: string | null}} best */
function verdictOn({ solution, optimal, characters, reason }) {
  if (!solution) return reason ? `There is none: ${reason}.` : "None was found in time.";
  const proof = optimal ? "No answer has fewer words." : "One with fewer words may exist.";
  return `${plural(solution.length, "word")}, ${plural(characters, "character")}. ${proof}`;
}

/**
 * @param {string} word
 * @param {number} index
 * @param {string[]} rare
 */
function bestItem(word, index, rare) {
  const click = () => current?.setRefused([...new Set(current.request.exclude).add(word)]);
  const shownWord = chainOf([word], rare);
  shownWord.firstElementChild?.setAttribute("class", wordClass(index));
  const refuse = html(
    "button",
    { class: "small", click },
    "The game refused ",
    html("span", { class: "visually-hidden" }, word),
    html("span", { "aria-hidden": "true" }, "it"),
  );
  return html("li", { class: "row" }, shownWord, refuse);
}

/** @param {string} word */
function refusedItem(word) {
  const click = () => current?.setRefused(current.request.exclude.filter((each) => each !== word));
  return html("button", { class: "small quiet", click }, `Allow ${word} again`);
}

function list() {
  const filters = {
    max_words: input("max-words").valueAsNumber || 2,
    include: wordsIn(input("include")),
    min_score: input("familiar").checked ? Number(input("familiar").value) : 0,
    padding: input("padding").checked,
    limit: MAX_FETCHED,
  };
  return listing.run(async (signal) => {
    listed = { status: "complete", solutions: [], rare: [] };
    el("list").replaceChildren();
    button("more").hidden = true;
    say(el("listed"), "Searching…");
    listed = await api("list", { ...current?.request, ...filters }, signal);
    showList(ROWS_PER_PAGE);
  });
}

/** @param {number} count */
function showList(count) {
  shown = count;
  const letters = input("letters").value.trim().toUpperCase();
  const chains = listed.solutions.filter((chain) => chain.join(" ").includes(letters));
  el("list").replaceChildren(...chains.slice(0, shown).map(listItem));
  button("more").hidden = chains.length <= shown;
  const isTruncated = listed.solutions.length === MAX_FETCHED || listed.status !== "complete";
  const fetched = listed.solutions.length.toLocaleString("en");
  const found =
    isTruncated && !letters
      ? `The first ${plural(chains.length, "answer")}`
      : plural(chains.length, "answer") + (isTruncated ? ` among the first ${fetched}` : "");
  say(el("listed"), `${found}.${chains.length ? " Choose one to draw it." : ""}`);
}

/** @param {string[]} chain */
function listItem(chain) {
  const click = () => {
    for (const each of el("list").querySelectorAll("button"))
      each.ariaPressed = String(each === row);
    current?.view.draw(chain);
  };
  const length = html(
    "span",
    { class: "muted" },
    String([...chain.join("")].length),
    html("span", { class: "visually-hidden" }, " characters"),
  );
  const row = html(
    "button",
    { "aria-pressed": "false", click },
    chainOf(chain, listed.rare),
    length,
  );
  return html("li", {}, row);
}

onSubmit("filters", list);
for (const id of ["max-words", "include", "familiar", "padding"])
  input(id).addEventListener("change", list);
input("letters").addEventListener("input", () => showList(ROWS_PER_PAGE));
button("more").addEventListener("click", () => {
  const next = shown;
  showList(shown + 4 * ROWS_PER_PAGE);
  el("list").querySelectorAll("button")[next]?.focus();
});
