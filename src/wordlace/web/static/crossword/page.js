/** The Crossword page. Its address names the shelf, `#construct=ID` or `#solve=ID`. */

import { el, say, setUpDialogs } from "../common/dom.js";
import { setUpConstruct, showConstruct } from "./construct/view.js";
import { icon } from "./parts/icons.js";
import { setUpBackups } from "./shelf/safekeeping.js";
import { setUpDesigning } from "./shelf/designing.js";
import { setUpExporting } from "./shelf/exporting.js";
import { shelf } from "./shelf/instance.js";
import { adoptReleasedWork } from "./shelf/migration.js";
import { nameOf, PUZZLE } from "./shelf/shelf.js";
import { setUpStarting } from "./shelf/starting.js";
import { showShelf } from "./shelf/view.js";
import { showSolve } from "./solving.js";

/** Aborted when the current view is left. */
let visit = new AbortController();
/** The address of that view. */
let visited = "";

function route() {
  const isArrival = location.hash !== visited;
  visited = location.hash;
  visit.abort();
  const { signal } = (visit = new AbortController());
  const [, asked, id] = location.hash.match(/^#(construct|solve)=(.+)/) ?? [];
  const puzzle = id ? shelf.get(id) : null;
  const view = puzzle ? /** @type {"construct" | "solve"} */ (asked) : "shelf";
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const name of ["shelf", "construct", "solve"]) el(name).hidden = name !== view;
  document.body.dataset.view = view;
  document.title = `${puzzle ? nameOf(puzzle) : "Crossword"} · wordlace`;
  if (!puzzle || view === "shelf") {
    showShelf(signal);
    if (id) say(el("shelf-message"), whyMissing(id), true);
    return;
  }
  // A view that follows another tab's edit must not write, or it could undo the next edit.
  if (isArrival && (puzzle.view !== view || puzzle.deleted))
    shelf.update(id, { view, deleted: false });
  (view === "solve" ? showSolve : showConstruct)(puzzle, signal);
}

/** @param {string} id */
const whyMissing = (id) =>
  shelf.keys().includes(PUZZLE + id)
    ? "that puzzle is damaged, or from a later wordlace. It is left as it is."
    : "that address names no puzzle in this browser.";

for (const each of document.querySelectorAll("[data-icon]"))
  each.prepend(icon(each.getAttribute("data-icon") ?? ""));
setUpDialogs();
setUpBackups();
setUpStarting();
setUpDesigning();
setUpExporting();
setUpConstruct();
adoptReleasedWork(shelf);
addEventListener("hashchange", route);
// A page that comes back from the browser's cache has missed what other tabs stored.
addEventListener("pageshow", ({ persisted }) => persisted && route());
route();
