/** Starts a puzzle from theme entries, or from a teacher's words and clues. */

import { api, LatestTask, readBase64 } from "../../common/api.js";
import { button, byId, dialog, el, input, onSubmit, say, select } from "../../common/dom.js";
import { sentences } from "../server.js";
import { findDesigns } from "./designs.js";
import { go, shelf } from "./instance.js";

const MODES = {
  "from-theme": {
    title: "From theme entries",
    label: "Your entries, one a line. With none, you get a themeless.",
    example: "RAIN CHECK\nSNOW BALL\nWIND FALL\nHAIL STONE",
    style: "american",
  },
  "from-list": {
    title: "From a word list",
    label: "Your words, one a line, each with a comma and its clue. Or paste from a spreadsheet.",
    example: "Mercury, Nearest to the Sun\nSaturn, It has rings\nMars, The red planet",
    style: "freeform",
  },
};

const [entries, message] = [byId("entries", HTMLTextAreaElement), el("design-message")];
const task = new LatestTask(message);
let mode = MODES["from-theme"];
/** What was typed in each mode. @type {Map<typeof mode, string>} */
const typed = new Map();

export function setUpDesigning() {
  for (const [id, chosen] of Object.entries(MODES))
    button(id).addEventListener("click", () => show(chosen));
  onSubmit("design-form", () => task.run(design));
  select("design-style").addEventListener("change", suitSize);
  button("choose-table").addEventListener("click", () => input("table").click());
  input("table").addEventListener("change", () => task.run(loadTable));
  dialog("designing").addEventListener("close", () => task.cancel());
}

/** @param {typeof mode} chosen */
function show(chosen) {
  if (chosen !== mode) {
    typed.set(mode, entries.value);
    [mode, entries.value] = [chosen, typed.get(chosen) ?? ""];
    say(el("design-warnings"), "");
    el("designs").replaceChildren();
    select("design-style").value = mode.style;
  }
  el("designing-title").textContent = mode.title;
  el("entries-label").textContent = mode.label;
  entries.placeholder = mode.example;
  button("choose-table").hidden = mode.style !== "freeform";
  say(message, "");
  suitSize();
  dialog("designing").showModal();
}

function suitSize() {
  input("design-size").placeholder = select("design-style").value === "freeform" ? "Any" : "15";
}

/** @type {(file: Blob, signal: AbortSignal) => Promise<{clues: object, warnings: string[]}>} */
const readTable = async (file, signal) =>
  api("crossword/entries", { content: await readBase64(file) }, signal);

/** @param {AbortSignal} signal */
async function loadTable(signal) {
  const file = input("table").files?.[0];
  input("table").value = "";
  if (!file) return;
  const { clues, warnings } = await readTable(file, signal);
  const rows = Object.entries(clues).map((row) => row.map((text) => text.replace(/\s+/g, " ")));
  entries.value = rows.map((row) => row.map(quotedCell).join("\t").trimEnd()).join("\n");
  say(message, sentences(warnings).join(" "));
}

/** @param {string} text */
const quotedCell = (text) => (text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text);

/** @param {AbortSignal} signal */
async function design(signal) {
  const [style, size] = [select("design-style").value, input("design-size").valueAsNumber || null];
  const { clues, warnings } =
    mode.style === "freeform" ? await readTable(new Blob([entries.value]), signal) : {};
  const lines = entries.value.split("\n").filter((line) => line.trim());
  say(el("design-warnings"), sentences(warnings ?? []).join(" "));
  const settings = { style, symmetry: style === "freeform" ? "none" : "turn" };
  /** @param {import("./designs.js").Design} chosen */
  const choose = ({ work }) => go("construct", shelf.add(work, { settings }));
  const request = { entries: clues ?? lines, style, size };
  await findDesigns(request, { list: el("designs"), message, choose }, signal);
}
