/** The answers to the whole board, which show on request: the best one, and the official one. */

import { api, LatestTask } from "../common/api.js";
import { chainOf } from "../common/board.js";
import { button, el, html, plural, say } from "../common/dom.js";
import { closeList, openList, referenceName } from "./list.js";
import { drawPlayed } from "./position.js";
import { onRefusals, requestFor, suggestion } from "./refusals.js";

const solving = new LatestTask(el("verdict"));

/** @type {import("./page.js").OpenBoard | null} */
let current = null;

/** @param {import("./page.js").OpenBoard | null} opened */
export function openAnswers(opened) {
  current = opened;
  reveal(false);
}

/** @param {boolean} isShown */
function reveal(isShown) {
  button("reveal").ariaExpanded = String(isShown);
  button("reveal").textContent = `${isShown ? "Hide" : "Reveal"} the answers`;
  el("answers").hidden = !isShown;
  if (isShown) return solve(true);
  solving.cancel();
  for (const id of ["best", "verdict", "reference"]) el(id).replaceChildren();
  closeList();
}

/** @param {boolean} isNew Whether the user has just revealed the answers. */
function solve(isNew) {
  const opened = current;
  if (!opened) return;
  solving.run(async (signal) => {
    say(el("verdict"), "Searching…");
    const best = await api("solve", requestFor(opened.board), signal);
    /** @type {string[]} */
    const chain = best.solution ?? [];
    const hadFocus = el("best").contains(document.activeElement);
    el("best").replaceChildren(...chain.map((word, index) => suggestion(word, index, best.rare)));
    say(el("verdict"), verdictOn(best));
    el("reference").replaceChildren(...referenceNote(best, chain));
    opened.view.draw(chain);
    if (isNew || hadFocus) el("best-title").focus({ preventScroll: true });
    await openList(opened, chain.length, isNew);
    if (isNew) el("best-title").closest("section")?.scrollIntoView({ block: "nearest" });
  });
}

/** @param {{solution: string[] | null, optimal: boolean, characters: number, reason: string | null}} best */
function verdictOn({ solution, optimal, characters, reason }) {
  if (!solution) return reason ? `There is none: ${reason}.` : "None was found in time.";
  const proof = optimal ? "No answer has fewer words." : "One with fewer words may exist.";
  return `${plural(solution.length, "word")}, ${plural(characters, "character")}. ${proof}`;
}

/**
 * @param {import("./list.js").Found} found
 * @param {string[]} best
 */
function referenceNote(found, best) {
  if (!found.reference) return [];
  const name = referenceName(found);
  if (String(found.reference) === String(best)) return [html("p", {}, `This is the ${name}.`)];
  return [html("p", { class: "label" }, `The ${name}`), chainOf(found.reference)];
}

button("reveal").addEventListener("click", () => {
  reveal(Boolean(el("answers").hidden));
  drawPlayed();
});
onRefusals(() => el("answers").hidden || solve(false));
