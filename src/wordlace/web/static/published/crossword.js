/** The Crossword page's Solve view, as it is published. */

import { el, html } from "../common/dom.js";
import { load, onStored, save } from "../common/store.js";
import { icon } from "../crossword/parts/icons.js";
import { showSolveView } from "../crossword/solve/view.js";
import { startPage } from "./packing.js";
import { HOME, isInFolder, makeInstallable } from "./site.js";

startPage("crossword", ({ id, puzzle }) => {
  const key = `published:${id}`;
  const unsaved =
    "This browser cannot save your letters, so they last only while this tab is open.";
  const warning = html("p", { class: "unsaved", role: "status", hidden: true }, unsaved);
  /** @type {import("../crossword/solve/solver.js").Keeper} */
  const keeper = { load: () => load(key), save: (fields) => (warning.hidden = save(key, fields)) };
  const link = { class: "button quiet", href: HOME, "aria-label": "All puzzles" };
  const back = isInFolder ? html("a", link, icon("back")) : undefined;
  const solver = showSolveView(el("crossword"), puzzle, { keeper, back, name: document.title });
  el("crossword").prepend(warning);
  onStored((changed) => changed === key && solver.follow());
  makeInstallable();
});
