/** The clues and the credits: the bar over the grid, and the two lists. */

import { button, byId, el, html } from "../common/dom.js";
import { goToSlot, nextSlot, turn } from "./editing.js";
import { grid } from "./grid.js";
import { currentSlot, edit, state, watch } from "./state.js";
import { CREDITS, patternOf } from "./work.js";

/** @import { Slot } from "./work.js" */
/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

const bar = byId("clue", HTMLTextAreaElement);
/** By the slot's key. @type {Map<string, ReturnType<typeof rowOf>>} */
let rows = new Map();
/** What the lists were last drawn from. @type {Partial<typeof state>} */
let drawn = {};
let shownKey = "";

/** @param {string} name */
const credit = (name) => /** @type {Field} */ (el(name));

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
  if (slots !== drawn.slots) arrangeRows();
  if (slots !== drawn.slots || work !== drawn.work) for (const slot of slots) fillRow(slot);
  drawn = { work, slots };
  rows.get(shownKey)?.item.classList.toggle("current", shownKey === current?.key);
  rows.get(current?.key ?? "")?.item.classList.add("current");
  if (current && current.key !== shownKey && current !== slots[0])
    rows.get(current.key)?.item.scrollIntoView({ block: "nearest" });
  shownKey = current?.key ?? "";
}

/** Update the lists by key, reusing rows, since a block changes only a few slots. */
function arrangeRows() {
  const before = rows;
  rows = new Map(state.slots.map((slot) => [slot.key, before.get(slot.key) ?? rowOf(slot)]));
  for (const [key, { item }] of before) if (!rows.has(key)) item.remove();
  for (const [direction, list] of Object.entries({ A: el("across"), D: el("down") })) {
    let next = list.firstElementChild;
    for (const [key, { item }] of rows) {
      if (item === next) next = item.nextElementSibling;
      else if (key.startsWith(direction)) list.insertBefore(item, next);
    }
  }
}

/** @param {Slot} slot */
function fillRow(slot) {
  const row = rows.get(slot.key);
  if (!row) return;
  const number = slot.name.slice(0, -1);
  if (row.number.textContent !== number) {
    row.number.textContent = number;
    row.field.setAttribute("aria-label", `Clue for ${slot.name}`);
  }
  const entry = `${patternOf(state.work.cells, slot)} ${slot.score ?? ""}`;
  if (row.entry.textContent !== entry) row.entry.textContent = entry;
  setText(row.field, state.work.clues[slot.key] ?? "");
}

/** @param {Slot} slot */
function rowOf(slot) {
  const field = html("textarea", {
    rows: 1,
    enterkeyhint: "next",
    placeholder: " ",
    focus: () => goToSlot(slot),
    input: () => write(slot.key, field.value),
  });
  onEnter(field, (step) => {
    nextSlot(step);
    rows.get(currentSlot()?.key ?? "")?.field.focus();
  });
  const [number, entry] = [html("b"), html("span", { class: "entry" })];
  return { item: html("li", {}, html("label", {}, number, field, entry)), number, field, entry };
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
 * Setting a field to the text that it has would interrupt an input method's composition.
 * @param {Field} field
 * @param {string} text
 */
function setText(field, text) {
  if (field.value !== text) field.value = text;
}
