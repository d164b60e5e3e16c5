/** Plugs the shelf and the server's clue solver into the Solve view. */

import { api, LatestTask } from "../common/api.js";
import { dialog, el, html, plural, say } from "../common/dom.js";
import { ask, offer } from "./parts/dialogs.js";
import { icon } from "./parts/icons.js";
import { fetchCrossword, fetchSlots } from "./server.js";
import { offerFormats } from "./shelf/exporting.js";
import { go, onChanged, shelf } from "./shelf/instance.js";
import { isSameWork } from "./shelf/patches.js";
import { nameOf, PROGRESS, PUZZLE } from "./shelf/shelf.js";
import { SURE } from "./solve/board.js";
import { ownLetters } from "./solve/game.js";
import { showSolveView } from "./solve/view.js";
import { crosswordOf } from "./wire.js";
import { withLetters } from "./work.js";

/** @import { Shelved } from "./shelf/shelf.js" */
/** @import { Solver } from "./solve/solver.js" */
/** @import { Work } from "./work.js" */

const reopen = () => dispatchEvent(new Event("hashchange"));

/** @type {(puzzle: Shelved, signal: AbortSignal) => Promise<void>} */
export async function showSolve(puzzle, signal) {
  const { id, work } = puzzle;
  const back = html("a", { class: "button quiet", href: "#", "aria-label": "Shelf" }, icon("back"));
  const message = html("p", { class: "message", role: "status" });
  el("solve").replaceChildren(html("div", { class: "bar" }, back, message));
  const loading = new LatestTask(message);
  signal.addEventListener("abort", () => loading.cancel());
  const isShown = await loading.run(async (request) => {
    const playable = await api("crossword/playable", await fetchCrossword(work, request), request);
    const model = await api("crossword/model", undefined, request);
    const solver = showSolveView(el("solve"), playable, {
      keeper: { load: () => shelf.load(PROGRESS + id), save: (part) => keepProgress(puzzle, part) },
      name: nameOf(puzzle),
      back,
      hints: hintsFor(work, model.installed, signal),
      actions: [
        { label: "Export…", run: () => offerFormats(puzzle, "solve") },
        { label: "Edit (shows the answers)", run: () => go("construct", id) },
      ],
      signal,
    });
    onChanged(signal, (key) => {
      if (key === PROGRESS + id) solver.follow();
      else if (key === PUZZLE + id && !isSameWork(shelf.get(id)?.work ?? work, work)) reopen();
    });
  });
  if (!isShown && !signal.aborted)
    offer(message, message.textContent ?? "", { label: "Try again", run: reopen }, true);
}

/**
 * A change of letters brings back a puzzle that another tab has deleted, as an edit does.
 * @type {(puzzle: Shelved, fields: object) => void}
 */
function keepProgress(puzzle, fields) {
  const { id, work } = puzzle;
  const isShelved = shelf.keys().includes(PUZZLE + id);
  if ("cells" in fields) {
    if (!isShelved) shelf.add(work, { ...puzzle, view: "solve" });
    shelf.update(id, { touched: Date.now(), deleted: false });
  } else if (!isShelved) return;
  shelf.save(PROGRESS + id, fields);
}

/**
 * The items of the Hints menu.
 * @type {(work: Work, hasModel: boolean, left: AbortSignal) => (solver: Solver) => any}
 */
function hintsFor(work, hasModel, left) {
  /** @type {LatestTask | undefined} */
  let task;
  left.addEventListener("abort", () => task?.cancel());
  return (solver) => {
    const searching = (task ??= new LatestTask(solver.message));
    const stop = () => {
      searching.cancel();
      say(solver.message, "Stopped.");
    };
    /** @param {"word" | "grid"} scope */
    const start = (scope, useModel = false) => {
      offer(solver.message, "Thinking… The first time can take a minute.", {
        label: "Stop",
        run: stop,
      });
      searching.run((signal) => solveFromClues(work, solver, { scope, useModel }, signal));
    };
    const erase = () => solver.play(solver.game.withoutHints(solver.progress));
    return [
      { label: "Hint for this clue", run: () => start("word") },
      { label: "Solve from clues", run: () => start("grid") },
      ...(hasModel
        ? [{ label: "Solve with a language model", run: () => start("grid", true) }]
        : []),
      { label: "Erase the hints", run: erase },
    ];
  };
}

/** Whether the model is here, or the user agrees to its download. @param {AbortSignal} signal */
async function mayUseModel(signal) {
  const { size } = await api("crossword/model/size", undefined, signal);
  const megabytes = Math.round(size / 1e6).toLocaleString("en");
  const text = `It is slower, and gets more letters right. It comes once from Hugging Face: ${megabytes} MB.`;
  return !size || Boolean(await ask("Download the language model?", [text], ["Download"]));
}

/**
 * The server gets the solver's own letters, and never the solution.
 * @param {Work} work
 * @param {Solver} solver
 * @param {{scope: "word" | "grid", useModel: boolean}} options
 * @param {AbortSignal} signal
 */
async function solveFromClues(work, solver, { scope, useModel }, signal) {
  const { game, message, progress: asked } = solver;
  if (useModel && !(await mayUseModel(signal))) return say(message, "");
  if (!useModel && !(await api("crossword/library", undefined, signal)).total) {
    say(message, "");
    return dialog("no-library").showModal();
  }
  const cells = work.cells.map((cell, at) => ({
    ...withLetters(cell, ownLetters(asked.cells[at])),
    alternatives: undefined,
  }));
  const request = crosswordOf({ ...work, cells }, await fetchSlots(work, signal));
  const answer = await api("crossword/solve", { ...request, use_model: useModel }, signal);
  const [found, probabilities] = [answer.grid.flat(), answer.confidence.flat()];
  const hints = cells.map((_, at) => ({
    letters: found[at].letters,
    confidence: probabilities[at],
  }));
  const place = { cursor: asked.cursor, direction: asked.direction };
  solver.play(game.hint({ ...solver.progress, ...place }, scope, hints));
  if (solver.isSolved) return;
  const given = game
    .cellsIn(asked, scope)
    .flatMap((at) => solver.progress.cells[at].confidence ?? []);
  const unsure = given.filter((probability) => probability < SURE).length;
  const doubt = unsure ? `The ${unsure} dotted or striped are in doubt.` : "None is in doubt.";
  const trick = answer.may_have_trick ? " The grid looks wrong: the puzzle may have a trick." : "";
  if (!given.length) say(message, "Your own letters stay, so erase some to get a hint.");
  else say(message, `${plural(given.length, "letter")} in pencil. ${doubt}${trick}`);
}
