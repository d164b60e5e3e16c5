/** Saves a puzzle as a file, and first says what it lacks. */

import { api, LatestTask } from "../../common/api.js";
import { dialog, el, plural, say, select } from "../../common/dom.js";
import { download } from "../../common/downloads.js";
import { isStale, strandedKeys, uncluedSlots } from "../cluing.js";
import { fetchCrossword, fetchSlots, sentences } from "../server.js";
import { isEmpty } from "../work.js";
import { fileNameOf } from "./file-names.js";
import { nameOf } from "./shelf.js";

/** @import { Slot, Work } from "../work.js" */
/** @import { Shelved } from "./shelf.js" */

const [reviewing, saving] = [new LatestTask(el("unfinished")), new LatestTask(el("saved"))];
/** The puzzle that the dialog is about. @type {Shelved} */
let offered;

export function setUpExporting() {
  for (const choice of el("formats").querySelectorAll("button")) {
    const { layout } = choice.dataset;
    const options = () => (layout ? { layout, paper: select("paper").value } : {});
    choice.addEventListener("click", () => {
      saving.run((signal) => save({ format: choice.value, ...options() }, signal));
    });
  }
  el("publish").addEventListener("click", () => saving.run(publish));
  if (!/^(en|es|fr)-(US|CA|MX)$/.test(navigator.language)) select("paper").value = "a4";
}

/** @type {(puzzle: Shelved, view: string) => void} */
export function offerFormats(puzzle, view) {
  offered = puzzle;
  for (const id of ["unfinished", "saved"]) say(el(id), "");
  dialog("saving").showModal();
  reviewing.run(async (signal) => {
    const solving = "The file gets the puzzle and its solution, and not your own letters.";
    const slots = await fetchSlots(puzzle.work, signal);
    say(el("unfinished"), view === "solve" ? solving : review(puzzle.work, slots));
  });
}

/** @type {(work: Work, slots: Slot[]) => string} */
function review(work, slots) {
  const [empty, unclued] = [work.cells.filter(isEmpty).length, uncluedSlots(work, slots).length];
  const lacks = [empty && plural(empty, "letter"), unclued && plural(unclued, "clue")].filter(
    Boolean,
  );
  const stale = slots.filter((slot) => isStale(work, slots, slot)).map(({ name }) => name);
  const stranded = strandedKeys(work, slots).length;
  const remarks = [
    lacks.length && `It still lacks ${lacks.join(" and ")}.`,
    stale.length && `Clues that were written for other answers: ${stale.join(", ")}.`,
    stranded && `The file leaves out ${plural(stranded, "clue")} with no slot.`,
  ];
  return remarks.filter(Boolean).join(" ") || "It is complete.";
}

/** @type {(options: {format: string, layout?: string}, signal: AbortSignal) => Promise<void>} */
async function save(options, signal) {
  const request = { ...(await fetchCrossword(offered.work, signal)), ...options };
  const { content, extension, warnings } = await api("crossword/write", request, signal);
  const suffix = options.layout && options.layout !== "puzzle" ? `-${options.layout}` : "";
  const name = fileNameOf(nameOf(offered), suffix + extension);
  download(
    name,
    Uint8Array.from(atob(content), (char) => char.charCodeAt(0)),
  );
  say(el("saved"), [`Saved ${name}.`, ...sentences(warnings)].join("\n"));
}

/** @param {AbortSignal} signal */
async function publish(signal) {
  const page = await api("publish/crossword", await fetchCrossword(offered.work, signal), signal);
  const name = fileNameOf(nameOf(offered), ".html");
  download(name, page.html);
  const saved = `Saved ${name}. Anyone can solve it in a browser.`;
  say(el("saved"), [saved, ...page.warnings].join("\n"));
}
