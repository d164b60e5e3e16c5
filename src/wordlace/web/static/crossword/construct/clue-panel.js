/** Beside the clue being written: its styles, enumeration and links, and the past clues. */

import { api, LatestTask } from "../../common/api.js";
import { button, el, html, input, plural, say } from "../../common/dom.js";
import { answerOf, chainOf, isStale, withClue } from "../cluing.js";
import { styledText } from "../parts/text.js";
import { clueField, showText } from "./clue-list.js";
import { currentSlot, edit, message, state, watch } from "./state.js";

/** @import { Clue } from "../work.js" */

const note = el("no-past-clues");
const fetching = new LatestTask(note);
let shownAnswer = "";

export function setUpCluePanel() {
  for (const style of el("styles").querySelectorAll("button")) {
    style.addEventListener("mousedown", (event) => event.preventDefault()); // Keep the selection.
    style.addEventListener("click", () => wrapSelection(style.value));
  }
  input("enumeration").addEventListener("input", () => {
    change({ enumeration: input("enumeration").value || undefined }, "enumeration");
  });
  input("links").addEventListener("change", link);
  button("still-fits").addEventListener("click", () => change({}));
  watch(draw);
}

/** @type {(changes: Partial<Clue>, part?: string) => void} */
function change(changes, part) {
  const slot = currentSlot();
  if (slot) edit((work) => withClue(work, state.slots, slot, changes), part && part + slot.key);
}

/** @param {string} mark */
function wrapSelection(mark) {
  const focused = document.activeElement;
  const control = focused instanceof HTMLTextAreaElement ? focused : clueField;
  const { selectionStart: start, selectionEnd: end, value } = control;
  control.focus();
  control.setRangeText(`{${mark}${value.slice(start, end)}${mark}}`, start, end);
  control.setSelectionRange(start + 2, end + 2);
  control.dispatchEvent(new Event("input"));
}

function link() {
  const typed =
    input("links")
      .value.toUpperCase()
      .match(/\d+[ -]*[AD]?/g) ?? [];
  const current = currentSlot();
  const names = typed.map((text) => parseInt(text) + (text.match(/[AD]/)?.[0] ?? state.direction));
  const slots = [...new Set(names)].map((name) => state.slots.find((slot) => slot.name === name));
  if (
    slots.some((slot) => !slot || slot === current) ||
    (input("links").value.trim() && !typed.length)
  )
    return say(message, "name other slots of this grid, such as 5A, 12D.", true);
  say(message, "");
  change({ links: slots.length ? slots.map((slot) => slot?.key ?? "") : undefined });
}

function draw() {
  if (!el("panel-clue").offsetParent) return;
  const { work, slots, playable } = state;
  const slot = currentSlot();
  const clue = slot && work.clues[slot.key];
  const chain = slot ? chainOf(work, slots, slot) : [];
  const answer = slot ? answerOf(work, slots, slot) : "";
  el("clue-title").textContent = slot ? `${slot.name} ${answer.replaceAll(".", "·")}` : "Clue";
  el("stale").hidden = !slot || !isStale(work, slots, slot);
  el("stale-text").textContent = `This clue was written for ${clue?.answer}.`;
  const runs = playable?.clues.find((each) => each.slots[0] === slot?.name)?.runs ?? [];
  const isPlain = runs.every(({ styles }) => !styles.length) && !work.showEnumerations;
  el("clue-preview").replaceChildren(...(isPlain || !runs.length ? [] : [styledText(runs)]));
  showText(input("enumeration"), clue?.enumeration);
  input("enumeration").placeholder = chain.map(({ cells }) => cells.length).join(",");
  if (document.activeElement !== input("links"))
    showText(
      input("links"),
      chain
        .slice(1)
        .map(({ name }) => name)
        .join(", "),
    );
  if (answer !== shownAnswer) fetching.run((signal) => showPastClues(answer, signal));
  shownAnswer = answer;
}

/** @type {(answer: string, signal: AbortSignal) => Promise<void>} */
async function showPastClues(answer, signal) {
  for (const id of ["past-clues", "definitions"]) el(id).replaceChildren();
  if (!/^\p{L}+$/u.test(answer)) return say(note, "Past clues are shown for a complete entry.");
  say(note, "");
  const { clues, definitions, has_library } = await api("crossword/clues", { answer }, signal);
  /** @type {(text: string, remark: string) => HTMLElement} */
  const item = (text, remark) =>
    html("li", {}, text, " ", html("span", { class: "muted" }, remark));
  for (const { clue, uses, dates } of clues)
    el("past-clues").append(
      item(clue, [plural(uses, "use"), dates[0]?.slice(0, 4)].filter(Boolean).join(", ")),
    );
  for (const { text, part_of_speech: part } of definitions)
    el("definitions").append(item(text, part));
  const advice = "For past clues, make a library with: wordlace crossword clues import PATH";
  if (!clues.length) say(note, has_library ? `Your library has no clue for ${answer}.` : advice);
}
