/**
 * The Solve view. It takes one self-contained puzzle, and builds all of its own elements.
 *
 * Nothing in this folder or in parts/ may import code that needs the server, the shelf or the
 * Construct view, so that the view can run from a static file. The caller plugs such things in.
 */

import { html } from "../../common/dom.js";
import { ask, hasOverlay, showKeys } from "../parts/dialogs.js";
import { icon } from "../parts/icons.js";
import { keyRows } from "../parts/keyboard.js";
import { menuButton } from "../parts/menu.js";
import { printInstead } from "../parts/print.js";
import { clockTime, creditsOf } from "../parts/text.js";
import { board, KEYS } from "./board.js";
import { clueBar, clueLists } from "./clues.js";
import { Solver } from "./solver.js";

/** @import { Action } from "../parts/menu.js" */
/** @import { Puzzle, Scope } from "./game.js" */

/**
 * @param {HTMLElement} root Its children are replaced.
 * @param {Puzzle} puzzle
 * @param {object} options
 * @param {import("./solver.js").Keeper} options.keeper
 * @param {string} [options.name] A heading to use in place of the title.
 * @param {Node} [options.back] A link to put before the heading.
 * @param {(solver: Solver) => Action[]} [options.hints] The items of a Hints menu.
 * @param {Action[]} [options.actions] Further items for the last menu.
 * @param {AbortSignal} [options.signal] Stops the clock, when the view is left.
 */
export function showSolveView(root, puzzle, { keeper, name, back, hints, actions = [], signal }) {
  const solver = new Solver(puzzle, keeper);
  const grid = board(solver);
  const view = html("div", { class: "solve view" });
  const focusGrid = () => hasOverlay() || grid.focus({ preventScroll: true });
  const showList = (/** @type {boolean} */ isShown) => {
    view.classList.toggle("listing", isShown);
    lister.setAttribute("aria-pressed", String(isShown));
    if (isShown) view.querySelector("li.current")?.scrollIntoView({ block: "center" });
    focusGrid();
  };
  const toggleList = () => showList(!view.classList.contains("listing"));
  const lister = html("button", { class: "quiet lister", "aria-label": "All clues" }, icon("list"));
  lister.addEventListener("click", toggleList);

  /** @type {(face: string, items: () => Action[]) => HTMLElement} */
  const menu = (face, items) =>
    menuButton(face ? {} : { "aria-label": "More" }, face || icon("more"), () =>
      items().map(({ label, run }) => ({ label, run: () => (focusGrid(), run()) })),
    );
  /** @type {(verb: string, run: (scope: Scope) => unknown) => HTMLElement} */
  const scoped = (verb, run) =>
    menu(verb, () => SCOPES.map((scope) => ({ label: `${verb} ${scope}`, run: () => run(scope) })));
  const tools = html(
    "div",
    { class: "tools" },
    clock(solver, signal),
    html(
      "button",
      { class: "quiet rebus", click: () => (focusGrid(), solver.askForRebus()) },
      "Rebus",
    ),
    solver.game.hasSolution ? scoped("Check", (scope) => solver.check(scope)) : "",
    solver.game.hasSolution ? scoped("Reveal", (scope) => solver.reveal(scope)) : "",
    hints ? menu("Hints", () => hints(solver)) : "",
    lister,
  );
  const more = menu("", () => [...ownActions(solver), ...actions]);
  const keys = keyRows({
    letters: puzzle.cells.flatMap((cell) => cell.answers.flatMap((answer) => [...answer])),
    type: (letter) => solver.type(letter),
    backspace: () => solver.backspace(),
    rebus: () => solver.askForRebus(),
  });
  const resume = html("button", { class: "primary resume" }, "Resume");
  resume.addEventListener("click", () => solver.togglePause());
  view.append(
    html("header", { class: "bar" }, back ?? "", heading(puzzle, name), tools, more),
    html("p", { class: "notes", dir: "auto", tabindex: 0, hidden: !puzzle.notes }, puzzle.notes),
    clueBar(solver),
    html("div", { class: "stage" }, grid, resume),
    solver.message,
    clueLists(solver, () => showList(false)),
    html("div", { class: "keypad", role: "group", "aria-label": "Keyboard" }, ...keys),
  );
  view.addEventListener("click", ({ target }) => {
    if (target instanceof Element && !target.closest(".menu-button, .notes, a")) focusGrid();
  });
  view.addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape" && !hasOverlay())
      (target === grid ? tools.querySelector("button") : grid)?.focus();
  });
  solver.watchers.push(() => {
    view.classList.toggle("paused", solver.isPaused);
    view.classList.toggle("solved", solver.isSolved);
  });
  root.replaceChildren(view);
  printInstead(() => puzzle, signal);
  solver.follow();
  showList(false);
  return solver;
}

/** @type {Scope[]} */
const SCOPES = ["letter", "word", "grid"];

/** @type {(puzzle: Puzzle, name?: string) => HTMLElement} */
function heading(puzzle, name) {
  return html(
    "div",
    { class: "heading" },
    html("h1", { dir: "auto" }, name || puzzle.title || "Crossword"),
    html("p", { class: "muted", dir: "auto" }, creditsOf(puzzle)),
  );
}

/** The time, on a button that pauses. @type {(solver: Solver, signal?: AbortSignal) => Node} */
function clock(solver, signal) {
  const button = html("button", { class: "quiet clock", click: () => solver.togglePause() });
  const time = html("span");
  const showTime = () => (time.textContent = clockTime(solver.progress.seconds));
  const icons = [icon("pause"), icon("play")];
  button.append(...icons, time);
  solver.watchers.push(showTime, () => (button.title = solver.isPaused ? "Resume" : "Pause"));
  const timer = setInterval(() => !document.hidden && solver.tick() && showTime(), 1000);
  signal?.addEventListener("abort", () => clearInterval(timer));
  return button;
}

/** @type {(solver: Solver) => Action[]} */
function ownActions(solver) {
  const { puzzle } = solver.game;
  const about = [creditsOf(puzzle), puzzle.notes, puzzle.copyright].filter(Boolean);
  const skipping = solver.skips ? "Stop skipping filled cells" : "Skip filled cells";
  return [
    { label: "About this puzzle", run: () => ask(puzzle.title || "Crossword", about) },
    { label: skipping, run: () => solver.toggleSkipping() },
    { label: "Undo", run: () => solver.travel("past") },
    { label: "Start again", run: () => solver.startAgain() },
    { label: "Print", run: () => print() },
    { label: "Keys", run: () => showKeys(KEYS) },
  ];
}
