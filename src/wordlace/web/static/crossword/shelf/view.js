/** Shows the shelf: a card for each puzzle, and those that were deleted. */

import { el, html, plural, say } from "../../common/dom.js";
import { ask, field, hasOverlay, offer } from "../parts/dialogs.js";
import { icon } from "../parts/icons.js";
import { menuButton } from "../parts/menu.js";
import { clockTime } from "../parts/text.js";
import { sizeOf } from "../work.js";
import { offerFormats } from "./exporting.js";
import { addressOf, go, onChanged, shelf } from "./instance.js";
import { nameOf, PROGRESS, PUZZLE } from "./shelf.js";
import { thumbnail } from "./thumbnail.js";

/** @import { Shelved } from "./shelf.js" */

const message = el("shelf-message");

/** @param {AbortSignal} signal */
export function showShelf(signal) {
  const unreadable = shelf.countUnreadable();
  const note = `${plural(unreadable, "stored puzzle")} cannot be shown: damaged, or from a later wordlace.`;
  say(message, unreadable ? note : "");
  draw();
  onChanged(signal, (key) => key.startsWith(PUZZLE) && !hasOverlay() && draw());
}

function draw() {
  const puzzles = shelf.list();
  const deleted = puzzles.filter((puzzle) => puzzle.deleted);
  el("puzzles").replaceChildren(...puzzles.filter((puzzle) => !puzzle.deleted).map(card));
  el("no-puzzles").hidden = puzzles.length > deleted.length;
  el("deleted").replaceChildren(...deleted.map(deletedRow));
  el("bin").hidden = !deleted.length;
  el("bin-title").textContent = `Deleted (${deleted.length})`;
}

/** @param {Shelved} puzzle */
function card(puzzle) {
  const { id, work, view, touched } = puzzle;
  const [name, progress] = [nameOf(puzzle), shelf.load(PROGRESS + id)];
  const shown = view === "solve" ? (progress?.cells ?? []) : work.cells;
  const isFilled = (/** @type {number} */ at) => shown[at]?.letters;
  const open = [...work.cells.keys()].filter((at) => !work.cells[at].kind);
  const share = `${Math.floor((100 * open.filter(isFilled).length) / (open.length || 1))}% filled`;
  const clues = Object.values(work.clues).filter((clue) => clue.text).length;
  const time = clockTime(Number(progress?.seconds) || 0);
  const solving = progress?.solved ? `Solved in ${time}` : `Solving · ${share}`;
  const day = new Date(touched).toLocaleDateString("en", { month: "short", day: "numeric" });
  const link = html(
    "a",
    { href: addressOf(view === "solve" ? view : "construct", id) },
    thumbnail(work, { isTinted: isFilled }),
    html("b", { dir: "auto" }, name),
    html(
      "span",
      { class: "muted" },
      view === "solve" ? solving : `${share} · ${plural(clues, "clue")}`,
    ),
    html("span", { class: "muted" }, `${sizeOf(work)} · ${day}`),
  );
  const latest = () => shelf.get(id) ?? puzzle;
  const menu = menuButton({ "aria-label": `More for ${name}` }, icon("more"), () => [
    { label: "Solve", run: () => go("solve", id) },
    {
      label: view === "solve" ? "Edit (shows the answers)" : "Edit",
      run: () => go("construct", id),
    },
    { label: "Rename…", run: () => rename(latest()) },
    { label: "Make a copy", run: () => change(() => shelf.copy(latest()), `Copied ${name}.`) },
    { label: "Export…", run: () => offerFormats(latest(), view) },
    { label: "Delete", run: () => discard(puzzle) },
  ]);
  return html("li", { class: "card" }, link, menu);
}

/** @param {Shelved} puzzle */
function deletedRow(puzzle) {
  const name = nameOf(puzzle);
  const purge = async () => {
    if (await ask(`Delete ${name} for good?`, ["This cannot be undone."], ["Delete for good"]))
      change(() => shelf.purge(puzzle.id), `Deleted ${name} for good.`);
  };
  return html(
    "li",
    { class: "row" },
    html("span", { class: "grow message", dir: "auto" }, name),
    html("button", { class: "small", click: () => putBack(puzzle) }, "Put back"),
    html("button", { class: "small quiet", click: purge }, "Delete for good"),
  );
}

/** @param {Shelved} puzzle */
async function rename(puzzle) {
  const name = html("input", { value: nameOf(puzzle), maxlength: 200, dir: "auto" });
  if (await ask("Rename", [field("Its name on the shelf", name)], ["Rename"]))
    change(() => shelf.update(puzzle.id, { name: name.value.trim() }), "Renamed.");
}

/** @param {Shelved} puzzle */
function discard(puzzle) {
  change(() => shelf.update(puzzle.id, { deleted: true }), "");
  offer(message, `Deleted ${nameOf(puzzle)}.`, { label: "Undo", run: () => putBack(puzzle) });
}

/** @param {Shelved} puzzle */
function putBack(puzzle) {
  change(() => shelf.update(puzzle.id, { deleted: false }), `Put back ${nameOf(puzzle)}.`);
}

/** Redrawing removes the focused button. @type {(action: () => unknown, report: string) => void} */
function change(action, report) {
  action();
  draw();
  say(message, report);
  message.focus();
}
