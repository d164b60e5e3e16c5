/** Starts a new grid, opens a file, and saves one. */

import { ask, contentOf, Latest } from "../common/api.js";
import {
  button,
  dialog,
  html,
  input,
  onFile,
  onSubmit,
  part,
  plural,
  say,
  svg,
} from "../common/dom.js";
import { grid } from "./grid.js";
import { laidOut } from "./layout.js";
import { message, replace, state, update } from "./state.js";
import { blank, documentOf, hidesSolution, isEmpty, lettered, slotsOf } from "./work.js";

/** @import { Cell, Work } from "./work.js" */

const [opening, saving] = [new Latest(message), new Latest(part("saved"))];

export function setUpFiles() {
  button("new").addEventListener("click", () => opening.run(offerPatterns));
  onSubmit("sized", () => {
    start(Array(input("rows").valueAsNumber).fill(".".repeat(input("columns").valueAsNumber)));
  });
  button("open").addEventListener("click", () => input("file").click());
  onFile(input("file"), (file) => opening.run((signal) => open(file, signal)));
  button("save").addEventListener("click", offerFormats);
  for (const choice of part("formats").querySelectorAll("button"))
    choice.addEventListener("click", () => saving.run((signal) => save(choice.value, signal)));
}

/** A first visit begins with a pattern, which is more inviting than a bare square. */
export function welcome() {
  return opening.run(async (signal) => {
    const { patterns } = await ask("crossword/patterns", undefined, signal);
    update({ work: blank(patterns.Daily) });
    say(message, "Type your theme entries, then press Fill. Or open a file.");
  });
}

/** @param {AbortSignal} signal */
async function offerPatterns(signal) {
  /** @type {{patterns: Record<string, string[]>}} */
  const { patterns } = await ask("crossword/patterns", undefined, signal);
  const choices = Object.entries(patterns).map(([name, rows]) => {
    const size = html("span", { class: "muted" }, ` ${rows[0].length} × ${rows.length}`);
    return html("button", { type: "button", click: () => start(rows) }, sketch(rows), name, size);
  });
  part("patterns").replaceChildren(...choices);
  dialog("starting").showModal();
}

/** @param {string[]} rows */
function sketch(rows) {
  const blocks = rows.flatMap((row, y) =>
    [...row].map((mark, x) => (mark === "#" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const frame = { viewBox: `0 0 ${rows[0].length} ${rows.length}`, "aria-hidden": "true" };
  return svg("svg", frame, svg("path", { d: blocks.join("") }));
}

/** @param {string[]} rows */
function start(rows) {
  dialog("starting").close();
  replace(blank(rows));
  grid.focus();
}

/**
 * @param {File} file
 * @param {AbortSignal} signal
 */
async function open(file, signal) {
  const request = { content: await contentOf(file) };
  const { crossword, slots, warnings } = await ask("crossword/read", request, signal);
  const work = workOf(crossword, slots);
  /** @type {string[]} */
  const kinds = crossword.grid.flat().map((/** @type {any} */ square) => square.kind);
  const inside = [...kinds.keys()].filter((at) => kinds[at] === "open");
  for (const each of document.querySelectorAll("dialog")) each.close();
  replace(work, kinds.includes("outside") ? inside : []);
  if (hidesSolution(work)) update({ panel: "clues" });
  part("clue-list").scrollTo(0, 0);
  say(message, `opened ${file.name}.${hidesSolution(work) ? " Its solution is hidden." : ""}`);
  grid.focus();
  part("warnings").replaceChildren(...sentences(warnings).map((text) => html("li", {}, text)));
  if (warnings.length) dialog("warned").showModal();
}

/**
 * A file's crossword. One with clues and no empty cell is a finished puzzle, not to be spoiled.
 * @param {any} crossword
 * @param {any[]} slots
 * @returns {Work}
 */
function workOf({ grid: rows, clues: named, ...credits }, slots) {
  const width = rows[0].length;
  const clued = slotsOf(slots, width).filter(({ name }) => named[name]);
  /** @type {Cell[]} */
  const cells = rows.flat().map((/** @type {any} */ { kind, letters, allowed, circled }) => ({
    kind: kind === "block" || kind === "void" ? kind : undefined,
    letters: letters || undefined,
    allowed: allowed || undefined,
    circled: circled || undefined,
  }));
  const isFinished = clued.length > 0 && !cells.some(isEmpty);
  return {
    width,
    cells: isFinished
      ? cells.map((cell) => ({ ...lettered(cell), solution: cell.letters }))
      : cells,
    clues: Object.fromEntries(clued.map(({ name, key }) => [key, named[name]])),
    ...credits,
  };
}

/** The cells that a file gets. A hidden solution is the puzzle's, whatever has been tried. */
const savedCells = () =>
  state.work.cells.map((cell) => lettered(cell, cell.solution ?? cell.letters));

function offerFormats() {
  const { work, slots } = state;
  const empty = savedCells().filter(isEmpty).length;
  const unclued = slots.filter(({ key }) => !work.clues[key]?.trim()).length;
  const lacks = [empty && plural(empty, "letter"), unclued && plural(unclued, "clue")].filter(
    Boolean,
  );
  const progress = lacks.length ? `It still lacks ${lacks.join(" and ")}.` : "It is complete.";
  const hidden = hidesSolution(work) ? " The file gets the hidden solution." : "";
  say(part("unfinished"), progress + hidden);
  say(part("saved"), "");
  dialog("saving").showModal();
}

/**
 * @param {string} format
 * @param {AbortSignal} signal
 */
async function save(format, signal) {
  await laidOut();
  const request = { ...documentOf({ ...state.work, cells: savedCells() }, state.slots), format };
  const { content, extension, warnings } = await ask("crossword/write", request, signal);
  const words = state.work.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["crossword"];
  const name = [...words.join("-")].slice(0, 60).join("") + extension;
  const bytes = Uint8Array.from(atob(content), (char) => char.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  say(part("saved"), [`Saved ${name}.`, ...sentences(warnings)].join("\n"));
}

/** @param {string[]} warnings */
const sentences = (warnings) =>
  warnings.map((text) => `${text.replace(/^(?!ipuz)./, (first) => first.toUpperCase())}.`);
