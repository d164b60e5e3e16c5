/** The answers behind the reveal: the best one, with its refusals, and the ranked list. */

import { ask, Latest } from "../common/api.js";
import { chainOf, wordClass } from "../common/board.js";
import { button, html, input, onSubmit, part, plural, say, wordsIn } from "../common/dom.js";

const FETCHED = 2000;
const A_PAGE = 25;
const FAMILIAR = 40;
const solving = new Latest(part("verdict"));
const listing = new Latest(part("listed"));

/** @type {import("./page.js").Case | null} */
let current = null;
/** @type {{status: string, solutions: string[][], rare: string[]}} */
let listed = { status: "complete", solutions: [], rare: [] };
let shown = A_PAGE;

/**
 * @param {import("./page.js").Case} on
 * @param {boolean} isNew Whether they were only now revealed.
 */
export function showAnswers(on, isNew = false) {
  current = on;
  solving.run(async (signal) => {
    const best = await ask("solve", on.question, signal);
    /** @type {string[]} */
    const chain = best.solution ?? [];
    const hadFocus = part("answers").contains(document.activeElement);
    part("best").replaceChildren(...chain.map((word, place) => bestItem(word, place, best.rare)));
    part("refused").replaceChildren(...on.question.exclude.map(refusedItem));
    say(part("verdict"), verdictOn(best));
    on.view.draw(chain);
    if (isNew || hadFocus) part("best-title").focus({ preventScroll: true });
    const maxWords = input("max-words");
    maxWords.valueAsNumber = Math.max(chain.length, isNew ? 2 : maxWords.valueAsNumber || 2);
    await list();
    if (isNew) part("best-title").closest("section")?.scrollIntoView({ block: "nearest" });
  });
}

/** @param {import("./page.js").Case} on */
export function hideAnswers(on) {
  solving.cancel();
  listing.cancel();
  for (const id of ["best", "list", "verdict", "listed", "refused"]) part(id).replaceChildren();
  input("include").value = input("letters").value = "";
  on.view.draw([]);
}

/** @param {{solution: string[] | null, optimal: boolean, characters: number, reason: string | null}} best */
function verdictOn({ solution, optimal, characters, reason }) {
  if (!solution) return reason ? `There is none: ${reason}.` : "None was found in time.";
  const proof = optimal ? "No answer has fewer words." : "One with fewer words may exist.";
  return `${plural(solution.length, "word")}, ${plural(characters, "character")}. ${proof}`;
}

/**
 * @param {string} word
 * @param {number} place
 * @param {string[]} rare
 */
function bestItem(word, place, rare) {
  const click = () => current?.setRefused([...new Set(current.question.exclude).add(word)]);
  const shownWord = chainOf([word], rare);
  shownWord.firstElementChild?.setAttribute("class", wordClass(place));
  const refuse = html(
    "button",
    { type: "button", class: "small", click },
    "The game refused ",
    html("span", { class: "unseen" }, word),
    html("span", { "aria-hidden": "true" }, "it"),
  );
  return html("li", {}, shownWord, refuse);
}

/** @param {string} word */
function refusedItem(word) {
  const click = () => current?.setRefused(current.question.exclude.filter((each) => each !== word));
  return html("button", { type: "button", class: "small quiet", click }, `Allow ${word} again`);
}

function list() {
  const wishes = {
    max_words: input("max-words").valueAsNumber || 2,
    include: wordsIn(input("include")),
    min_score: input("familiar").checked ? FAMILIAR : 0,
    padding: input("padding").checked,
    limit: FETCHED,
  };
  return listing.run(async (signal) => {
    listed = { status: "complete", solutions: [], rare: [] };
    part("list").replaceChildren();
    button("more").hidden = true;
    say(part("listed"), "Searching…");
    listed = await ask("list", { ...current?.question, ...wishes }, signal);
    showList(A_PAGE);
  });
}

/** @param {number} count */
function showList(count) {
  shown = count;
  const letters = input("letters").value.trim().toUpperCase();
  const chains = listed.solutions.filter((chain) => chain.join(" ").includes(letters));
  part("list").replaceChildren(...chains.slice(0, shown).map(listItem));
  button("more").hidden = chains.length <= shown;
  const isCut = listed.solutions.length === FETCHED || listed.status !== "complete";
  const among = isCut ? ` among the first ${listed.solutions.length.toLocaleString("en")}` : "";
  const found =
    isCut && !letters
      ? `The first ${plural(chains.length, "answer")}`
      : plural(chains.length, "answer") + among;
  say(part("listed"), `${found}.${chains.length ? " Choose one to draw it." : ""}`);
}

/** @param {string[]} chain */
function listItem(chain) {
  const click = () => {
    for (const each of part("list").querySelectorAll("button"))
      each.ariaPressed = String(each === row);
    current?.view.draw(chain);
  };
  const length = html(
    "span",
    { class: "muted" },
    String([...chain.join("")].length),
    html("span", { class: "unseen" }, " characters"),
  );
  const row = html(
    "button",
    { type: "button", "aria-pressed": "false", click },
    chainOf(chain, listed.rare),
    length,
  );
  return html("li", {}, row);
}

onSubmit("filters", list);
for (const id of ["max-words", "include", "familiar", "padding"])
  input(id).addEventListener("change", list);
input("letters").addEventListener("input", () => showList(A_PAGE));
button("more").addEventListener("click", () => {
  const next = shown;
  showList(shown + 4 * A_PAGE);
  part("list").querySelectorAll("button")[next]?.focus();
});
