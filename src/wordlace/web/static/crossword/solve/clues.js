/** The solver's clues: the current one in a bar, and all of them in two lists. */

import { html } from "../../common/dom.js";
import { crossing } from "../parts/geometry.js";
import { icon } from "../parts/icons.js";
import { HEADINGS, styledText } from "../parts/text.js";

/** @import { Solver } from "./solver.js" */

/** @param {Solver} solver */
export function clueBar(solver) {
  const { game } = solver;
  const turn = () => solver.play(game.turn(solver.progress));
  const text = html("p", {
    class: "current-clue",
    "aria-live": "polite",
    tabindex: 0,
    click: turn,
  });
  /** @type {(name: string, label: string, step: number) => HTMLElement} */
  const arrow = (name, label, step) => {
    const click = () => solver.nextClue(step);
    return html("button", { class: "quiet", tabindex: -1, "aria-label": label, click }, icon(name));
  };
  /** @type {unknown} */
  let shown = null;
  solver.watchers.push(() => {
    const clue = game.clueAt(solver.progress);
    if (clue === shown) return;
    shown = clue;
    const name = clue?.slots.join(", ") ?? "";
    text.replaceChildren(html("b", {}, name), " ", styledText(clue?.runs ?? []));
  });
  const arrows = [arrow("back", "Previous clue", -1), arrow("next", "Next clue", 1)];
  return html("div", { class: "clue-bar" }, arrows[0], text, arrows[1]);
}

/**
 * @param {Solver} solver
 * @param {() => void} onChosen
 */
export function clueLists(solver, onChosen) {
  const { game } = solver;
  const rows = game.puzzle.clues.map((clue) => {
    const click = () => {
      solver.play(game.goTo(solver.progress, clue));
      onChosen();
    };
    const row = html("li", { click }, html("b", {}, clue.label), " ", styledText(clue.runs));
    return { clue, name: clue.slots[0], row };
  });
  let shownPlace = "";
  solver.watchers.push(() => {
    const { progress } = solver;
    const current = game.clueAt(progress);
    const linked = game.linkedSlots(current);
    const crossed = game.slotAt({ ...progress, direction: crossing(progress.direction) });
    const place = progress.direction + progress.cursor;
    for (const { clue, name, row } of rows) {
      row.classList.toggle("current", current?.slots.includes(name) ?? false);
      row.classList.toggle("linked", linked.includes(name));
      row.classList.toggle("crossed", name === crossed);
      row.classList.toggle("done", game.isFilled(progress, clue));
      if (place !== shownPlace && (clue === current || name === crossed))
        row.scrollIntoView({ block: "nearest" });
    }
    shownPlace = place;
  });
  const lists = Object.entries(HEADINGS).map(([direction, heading]) => {
    const own = rows.filter(({ name }) => name.endsWith(direction)).map(({ row }) => row);
    const list = html("ol", { class: "plain", tabindex: 0, "aria-label": heading }, ...own);
    return html("section", { hidden: !own.length }, html("h2", {}, heading), list);
  });
  return html("div", { class: "clue-lists", dir: game.puzzle.right_to_left && "rtl" }, ...lists);
}
