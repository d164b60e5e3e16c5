/** Starts a new grid, opens a file, and saves one. */

import { api, LatestTask, readBase64 } from "../common/api.js";
import {
  button,
  dialog,
  el,
  html,
  input,
  onFile,
  onSubmit,
  plural,
  say,
  svg,
} from "../common/dom.js";
import { grid } from "./grid.js";
import { awaitSlots } from "./slots.js";
import { message, replace, state, update } from "./state.js";
import { loadPartners } from "./symmetry.js";
import { blank, crosswordOf, hidesSolution, isEmpty, slotsOf, withLetters } from "./work.js";

/** @import { Cell, Work } from "./work.js" */

const [opening, saving] = [new LatestTask(message), new LatestTask(el("saved"))];

export function setUpFiles() {
  button("new").addEventListener("click", () => opening.run(offerPatterns));
  onSubmit("sized", () => {
    start(Array(input("rows").valueAsNumber).fill(".".repeat(input("columns").valueAsNumber)));
  });
  button("open").addEventListener("click", () => input("file").click());
  onFile(input("file"), (file) => opening.run((signal) => open(file, signal)));
  button("save").addEventListener("click", offerFormats);
  for (const choice of el("formats").querySelectorAll("button"))
    choice.addEventListener("click", () => saving.run((signal) => save(choice.value, signal)));
}

/** A first visit starts with a pattern of blocks, not a blank grid. */
export function showFirstGrid() {
  return opening.run(async (signal) => {
    const { patterns } = await api("crossword/patterns", undefined, signal);
    const work = blank(patterns.Daily);
    await loadPartners(work, signal);
    update({ work });
    say(message, "Type your theme entries, then press Fill. Or open a file.");
  });
}

/** @param {AbortSignal} signal */
async function offerPatterns(signal) {
  /** @type {{patterns: Record<string, string[]>}} */
  const { patterns } = await api("crossword/patterns", undefined, signal);
  await Promise.all(Object.values(patterns).map((rows) => loadPartners(blank(rows), signal)));
  const choices = Object.entries(patterns).map(([name, rows]) => {
    const size = html("span", { class: "muted" }, ` ${rows[0].length} × ${rows.length}`);
    return html("button", { click: () => start(rows) }, thumbnail(rows), name, size);
  });
  el("patterns").replaceChildren(...choices);
  dialog("starting").showModal();
}

/** @param {string[]} rows */
function thumbnail(rows) {
  const blocks = rows.flatMap((row, y) =>
    [...row].map((mark, x) => (mark === "#" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const frame = { viewBox: `0 0 ${rows[0].length} ${rows.length}`, "aria-hidden": "true" };
  return svg("svg", frame, svg("path", { d: blocks.join("") }));
}

/** @param {string[]} rows */
function start(rows) {
  dialog("starting").close();
  opening.run(async (signal) => {
    await loadPartners(blank(rows), signal);
    replace(blank(rows));
    grid.focus();
  });
}

/**
 * @param {File} file
 * @param {AbortSignal} signal
 */
async function open(file, signal) {
  const request = { content: await readBase64(file) };
  const { crossword, slots, warnings } = await api("crossword/read", request, signal);
  const work = workOf(crossword, slots);
  await loadPartners(work, signal);
  /** @type {string[]} */
  const kinds = crossword.grid.flat().map((/** @type {any} */ square) => square.kind);
  const inside = [...kinds.keys()].filter((at) => kinds[at] === "open");
  for (const each of document.querySelectorAll("dialog")) each.close();
  replace(work, kinds.includes("outside") ? inside : []);
  if (hidesSolution(work)) update({ panel: "clues" });
  el("clue-list").scrollTo(0, 0);
  say(message, `opened ${file.name}.${hidesSolution(work) ? " Its solution is hidden." : ""}`);
  grid.focus();
  el("warnings").replaceChildren(...sentences(warnings).map((text) => html("li", {}, text)));
  if (warnings.length) dialog("warned").showModal();
}

/**
 * Convert an opened crossword. If it has clues and no empty cell, its solution is hidden.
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
      ? cells.map((cell) => ({ ...withLetters(cell), solution: cell.letters }))
      : cells,
    clues: Object.fromEntries(clued.map(({ name, key }) => [key, named[name]])),
    ...credits,
  };
}

/** The cells to save. A hidden solution takes precedence over the letters that were entered. */
const savedCells = () =>
  state.work.cells.map((cell) => withLetters(cell, cell.solution ?? cell.letters));

function offerFormats() {
  const { work, slots } = state;
  const empty = savedCells().filter(isEmpty).length;
  const unclued = slots.filter(({ key }) => !work.clues[key]?.trim()).length;
  const counts = [empty && plural(empty, "letter"), unclued && plural(unclued, "clue")];
  const lacks = counts.filter(Boolean).join(" and ");
  const progress = lacks ? `It still lacks ${lacks}.` : "It is complete.";
  const hidden = hidesSolution(work) ? " The file gets the hidden solution." : "";
  say(el("unfinished"), progress + hidden);
  say(el("saved"), "");
  dialog("saving").showModal();
}

/**
 * @param {string} format
 * @param {AbortSignal} signal
 */
async function save(format, signal) {
  await awaitSlots();
  const request = { ...crosswordOf({ ...state.work, cells: savedCells() }, state.slots), format };
  const { content, extension, warnings } = await api("crossword/write", request, signal);
  const words = state.work.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["crossword"];
  const name = [...words.join("-")].slice(0, 60).join("") + extension;
  const bytes = Uint8Array.from(atob(content), (char) => char.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  say(el("saved"), [`Saved ${name}.`, ...sentences(warnings)].join("\n"));
}

/** @param {string[]} warnings */
const sentences = (warnings) =>
  warnings.map((text) => `${text.replace(/^(?!ipuz)./, (first) => first.toUpperCase())}.`);
