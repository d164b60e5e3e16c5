/** Makes the browser print a blank puzzle with its clues, in place of the page. */

import { html } from "../../common/dom.js";
import { GridView } from "./grid.js";
import { creditsOf, HEADINGS, styledText } from "./text.js";

/** @import { Puzzle } from "../solve/game.js" */

/**
 * @param {() => Puzzle | null} current The puzzle to print, if there is one.
 * @param {AbortSignal} [signal] Ends it.
 */
export function printInstead(current, signal) {
  const remove = () => document.querySelector(".printed")?.remove();
  const add = () => {
    const puzzle = current();
    if (!puzzle) return;
    remove();
    document.body.append(printed(puzzle));
  };
  addEventListener("beforeprint", add, { signal });
  addEventListener("afterprint", remove, { signal });
}

/** @param {Puzzle} puzzle */
function printed(puzzle) {
  const { title, notes, copyright, width, cells, clues } = puzzle;
  const grid = new GridView(html("div", { class: "grid" }), "printed");
  const squares = cells.map((cell) => ({ ...cell, text: cell.given ? cell.answers[0] : "" }));
  grid.draw({ width, rightToLeft: puzzle.right_to_left, squares });
  const lists = Object.entries(HEADINGS).flatMap(([direction, heading]) => [
    html("h2", {}, heading),
    ...clues
      .filter(({ slots }) => slots[0].endsWith(direction))
      .map(({ label, runs }) => html("p", {}, html("b", {}, label), styledText(runs))),
  ]);
  return html(
    "article",
    { class: "printed" },
    html("h1", { dir: "auto" }, title),
    ...[creditsOf(puzzle), notes].map((text) => html("p", { dir: "auto" }, text)),
    grid.element,
    html("div", { class: "columns", dir: grid.element.dir }, ...lists),
    html("small", {}, copyright),
  );
}
