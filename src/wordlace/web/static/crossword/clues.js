/** The clues and the credits: the bar over the grid, and the two lists. */

import { button, byId, html, part } from "../common/dom.js";
import { goToSlot, nextSlot, turn } from "./editing.js";
import { grid } from "./grid.js";
import { currentSlot, edit, state, watch } from "./state.js";
import { CREDITS, patternOf } from "./work.js";

/** @import { Slot } from "./work.js" */
/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

const bar = byId("clue", HTMLTextAreaElement);
/** By the slot's key. @type {Map<string, ReturnType<typeof rowOf>>} */
let rows = new Map();
let [numbering, shownKey] = ["", ""];

/** @param {string} name */
const credit = (name) => /** @type {Field} */ (part(name));

export function setUpClues() {
  for (const name of CREDITS)
    credit(name).addEventListener("input", () => edit({ [name]: credit(name).value }, name));
  bar.addEventListener("input", () => write(currentSlot()?.key, bar.value));
  onEnter(bar, nextSlot);
  const moves = { previous: () => nextSlot(-1), next: () => nextSlot(1), turn };
  for (const [id, move] of Object.entries(moves)) {
    button(id).addEventListener("click", () => {
      move();
      grid.focus();
    });
  }
  watch(draw);
}

function draw() {
  const { work, slots, direction } = state;
  const current = currentSlot();
  for (const name of CREDITS) setText(credit(name), work[name]);
  button("turn").textContent = `${current?.name ?? ""} ${direction === "A" ? "→" : "↓"}`;
  bar.disabled = !current;
  setText(bar, (current && work.clues[current.key]) ?? "");
  if (numbering !== (numbering = slots.map(({ name, key }) => name + key).join())) build();
  for (const slot of slots) {
    const row = rows.get(slot.key);
    if (!row) continue;
    const entry = `${patternOf(work.cells, slot)} ${slot.score ?? ""}`;
    if (row.entry.textContent !== entry) row.entry.textContent = entry;
    setText(row.field, work.clues[slot.key] ?? "");
    row.item.classList.toggle("current", slot === current);
  }
  if (current && current.key !== shownKey && current !== slots[0])
    rows.get(current.key)?.item.scrollIntoView({ block: "nearest" });
  shownKey = current?.key ?? "";
}

function build() {
  rows = new Map(state.slots.map((slot) => [slot.key, rowOf(slot)]));
  for (const [id, direction] of [
    ["across", "A"],
    ["down", "D"],
  ]) {
    const own = [...rows].filter(([key]) => key.startsWith(direction));
    part(id).replaceChildren(...own.map(([, row]) => row.item));
  }
}

/** @param {Slot} slot */
function rowOf(slot) {
  const field = html("textarea", {
    rows: 1,
    "aria-label": `Clue for ${slot.name}`,
    enterkeyhint: "next",
    placeholder: " ",
    focus: () => goToSlot(slot),
    input: () => write(slot.key, field.value),
  });
  onEnter(field, (step) => {
    nextSlot(step);
    rows.get(currentSlot()?.key ?? "")?.field.focus();
  });
  const entry = html("span", { class: "entry" });
  const label = html("label", {}, html("b", {}, slot.name.slice(0, -1)), field, entry);
  return { item: html("li", {}, label), field, entry };
}

/**
 * @param {string | undefined} key
 * @param {string} clue
 */
function write(key, clue) {
  if (key) edit({ clues: { ...state.work.clues, [key]: clue } }, key);
}

/**
 * @param {HTMLTextAreaElement} field
 * @param {(step: number) => unknown} go
 */
function onEnter(field, go) {
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(event.shiftKey ? -1 : 1);
  });
}

/**
 * Setting a field to the text that it has would end a composition.
 * @param {Field} field
 * @param {string} text
 */
function setText(field, text) {
  if (field.value !== text) field.value = text;
}
