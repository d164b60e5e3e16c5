/** Keeps the editor's findings and statistics up to date, and the puzzle as it would be printed. */

import { api, LatestTask } from "../../common/api.js";
import { el, html, say } from "../../common/dom.js";
import { isStale, strandedKeys } from "../cluing.js";
import { offer } from "../parts/dialogs.js";
import { crosswordOf, indicesOf } from "../wire.js";
import { sizeOf } from "../work.js";
import { goToSlot } from "./editing.js";
import { hasCurrentSlots } from "./slots.js";
import { editCells, message, state, update, watch } from "./state.js";

/** @import { Position } from "../wire.js" */
/** @typedef {{level: string, message: string, slots: string[], cells: Position[]}} Finding */

// Typing should not start a check at every key.
const DEBOUNCE_MS = 200;

const checking = new LatestTask(el("no-findings"));
/** What was last checked. @type {unknown[]} */
let checked = [];

export function setUpChecking() {
  watch(() => {
    const subject = [state.work, state.slots, state.settings];
    if (!hasCurrentSlots() || subject.every((part, at) => part === checked[at])) return;
    checked = subject;
    checking.run(check);
  });
  /** @type {unknown} */
  let shownFor;
  watch(() => {
    if (shownFor === state.editor) return;
    shownFor = state.editor;
    for (const id of ["findings", "finding-count", "statistics", "lengths"])
      el(id).replaceChildren();
  });
  watch(mentionRespellings);
}

/** @param {AbortSignal} signal */
async function check(signal) {
  const { work, slots, settings } = state;
  await new Promise((resolve) => setTimeout(resolve, DEBOUNCE_MS));
  const crossword = crosswordOf(work, slots);
  const options = { style: settings.style || null, min_score: Number(settings.minScore) };
  const playable = await api("crossword/playable", crossword, signal);
  if (state.work !== work) return;
  update({ playable });
  const result = await api("crossword/check", { ...crossword, ...options }, signal);
  showFindings([...clueFindings(), ...result.findings], result.style);
  showStatistics(result.statistics);
}

/** What only the page knows: which answers the clues were written for. @returns {Finding[]} */
function clueFindings() {
  const { work, slots } = state;
  const stale = slots
    .filter((slot) => isStale(work, slots, slot))
    .map(({ name, key }) => {
      return {
        message: `The clue for ${name} was written for ${work.clues[key].answer}.`,
        slots: [name],
      };
    });
  const stranded = strandedKeys(work, slots).map((key) => {
    return { message: `A clue has lost its slot: ${work.clues[key].text}`, slots: [] };
  });
  return [...stale, ...stranded].map((finding) => ({ ...finding, level: "error", cells: [] }));
}

/** @type {(findings: Finding[], style: string) => void} */
function showFindings(findings, style) {
  const items = findings.map((finding) => {
    const level = html("span", { class: `level ${finding.level}` }, finding.level);
    return html(
      "li",
      {},
      html("button", { click: () => pointAt(finding) }, level, " ", finding.message),
    );
  });
  el("findings").replaceChildren(...items);
  say(el("no-findings"), findings.length ? "" : "Nothing for an editor to remark on.");
  const count = findings.filter(({ level }) => level !== "note").length;
  el("finding-count").textContent = count ? String(count) : "";
  el("finding-count").classList.toggle(
    "error",
    findings.some(({ level }) => level === "error"),
  );
  el("checked-style").textContent =
    `As ${style === "american" ? "an" : "a"} ${STYLE_NAMES[style]} grid`;
}

/** @type {Record<string, string>} */
const STYLE_NAMES = {
  american: "American",
  british: "British",
  freeform: "free-form",
  barred: "barred",
};

/** @param {Finding} finding */
function pointAt({ slots, cells }) {
  const slot = state.slots.find(({ name }) => name === slots[0]);
  if (slot) goToSlot(slot);
  update({ marked: new Set(indicesOf(cells, state.work.width)) });
}

/** @param {any} statistics */
function showStatistics({ words, blocks, cheaters, mean_length, mean_score, lengths }) {
  const figures = {
    Size: sizeOf(state.work),
    Words: words,
    Blocks: blocks,
    "Blocks that add no word": cheaters,
    "Mean length": mean_length.toFixed(2),
    "Mean score": mean_score?.toFixed(1) ?? "–",
  };
  const rows = Object.entries(figures).flatMap(([name, value]) => [
    html("dt", {}, name),
    html("dd", {}, String(value)),
  ]);
  el("statistics").replaceChildren(...rows);
  const max = Math.max(...Object.values(lengths));
  const bars = Object.entries(lengths).flatMap(([length, value]) => [
    html("dt", {}, `${length} letters`),
    html("dd", {}, html("meter", { max, value, "aria-hidden": "true" }), ` ${value}`),
  ]);
  el("lengths").replaceChildren(...bars);
}

let mentioned = "";

/** A typed letter stays as it is. If the word list spells it otherwise, say so, once. */
function mentionRespellings() {
  const { respellings } = state;
  const isNew = Object.keys(respellings).some((letter) => !mentioned.includes(letter));
  mentioned = Object.keys(respellings).join("");
  if (!isNew) return;
  const pairs = Object.entries(respellings).map((pair) => pair.join(" as "));
  /** @param {string} letters */
  const respelled = (letters) => [...letters].map((each) => respellings[each] ?? each).join("");
  const run = () =>
    editCells((cell) => ({ ...cell, letters: cell.letters && respelled(cell.letters) }));
  const text = `Accents stay in the grid, but the word list reads ${pairs.join(", ")}.`;
  offer(message, text, { label: "Spell them so", run });
}
