/** The clue being written, in the bar above the grid, and the list of all clues. */

import { button, byId, el, html } from "../../common/dom.js";
import { headOf, isStale, strandedKeys, uncluedSlots, withClue } from "../cluing.js";
import { patternOf } from "../work.js";
import { goToSlot, nextSlot, turn } from "./editing.js";
import { currentSlot, edit, state, update, watch } from "./state.js";

/** @import { Slot } from "../work.js" */

export const clueField = byId("clue", HTMLTextAreaElement);
/** By the slot's key. @type {Map<string, ReturnType<typeof rowFor>>} */
let rows = new Map();
let shownKey = "";

export function setUpClueList() {
  listenForClue(clueField, currentSlot);
  clueField.addEventListener("focus", () => update({ panel: "clue" }));
  button("previous").addEventListener("click", () => nextSlot(-1));
  button("next").addEventListener("click", () => nextSlot(1));
  button("turn").addEventListener("click", turn);
  watch(drawBar);
  watch(drawList);
  watch(drawStranded);
}

/** Set a field's text without disturbing its caret. */
export function showText(/** @type {{value: string}} */ control, text = "") {
  if (control.value !== text) control.value = text;
}

/** @type {(control: HTMLTextAreaElement, slotOf: () => Slot | undefined) => void} */
function listenForClue(control, slotOf) {
  control.addEventListener("input", () => {
    const slot = slotOf();
    if (slot) edit((work) => withClue(work, state.slots, slot, { text: control.value }), slot.key);
  });
  control.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    nextSlot(event.shiftKey ? -1 : 1);
    if (control !== clueField) rows.get(currentSlot()?.key ?? "")?.text.focus();
  });
}

/** @param {Slot} slot */
function promptFor(slot) {
  const head = headOf(state.work, state.slots, slot);
  return head ? `See ${head.name}` : "";
}

function drawBar() {
  const { work, slots, direction } = state;
  const slot = currentSlot();
  button("turn").textContent = slot?.name ?? (direction === "A" ? "→" : "↓");
  clueField.disabled = !slot;
  clueField.placeholder = slot ? promptFor(slot) || "Write a clue" : "";
  clueField.classList.toggle("stale", slot ? isStale(work, slots, slot) : false);
  showText(clueField, slot && work.clues[slot.key]?.text);
}

/** @param {string} key */
function rowFor(key) {
  const slotOf = () => state.slots.find((slot) => slot.key === key);
  const text = html("textarea", { rows: 1, dir: "auto", enterkeyhint: "next" });
  const [number, answer] = [html("b"), html("span", { class: "answer" })];
  const flag = html("span", { class: "flag" });
  listenForClue(text, slotOf);
  text.addEventListener("focus", () => {
    const slot = slotOf();
    if (slot && slot !== currentSlot()) goToSlot(slot);
    if (state.panel !== "list") update({ panel: "clue" });
  });
  const item = html("li", { click: () => text.focus() }, number, text, answer, flag);
  return { item, number, text, answer, flag };
}

function drawList() {
  const { work, slots } = state;
  if ([...rows.keys()].join() !== slots.map(({ key }) => key).join()) {
    rows = new Map(slots.map(({ key }) => [key, rows.get(key) ?? rowFor(key)]));
    for (const [id, direction] of Object.entries({ across: "A", down: "D" })) {
      const own = [...rows].filter(([key]) => key.startsWith(direction));
      el(id).replaceChildren(...own.map(([, row]) => row.item));
    }
  }
  const current = currentSlot();
  for (const slot of slots) {
    const { item, number, text, answer, flag } = rows.get(slot.key) ?? rowFor(slot.key);
    const clue = work.clues[slot.key];
    setText(number, slot.name.slice(0, -1));
    setText(answer, patternOf(work.cells, slot.cells).replaceAll(".", "·"));
    setText(flag, isStale(work, slots, slot) ? `Written for ${clue.answer}` : "");
    text.setAttribute("aria-label", `Clue for ${slot.name}`);
    text.placeholder = promptFor(slot);
    showText(text, clue?.text);
    item.classList.toggle("current", slot === current);
  }
  const written = slots.length - uncluedSlots(work, slots).length;
  setText(el("clued"), `${written} of ${slots.length}`);
  if (current && current.key !== shownKey)
    rows.get(current.key)?.item.scrollIntoView({ block: "nearest" });
  shownKey = current?.key ?? "";
}

/** @type {(element: HTMLElement, text: string) => void} */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

let shownStranded = "";

/** The clues whose slots a block or a bar has taken away. */
function drawStranded() {
  const { work, slots } = state;
  const keys = slots.length ? strandedKeys(work, slots) : [];
  const wanted = JSON.stringify(keys.map((key) => [key, work.clues[key].text]));
  if (wanted === shownStranded) return;
  shownStranded = wanted;
  el("stranded").hidden = !keys.length;
  const items = keys.map((key) => {
    const { text, answer } = work.clues[key];
    /** @param {Slot} [slot] */
    const moveTo = (slot) =>
      edit((before) => {
        const clues = Object.fromEntries(Object.entries(before.clues).filter(([k]) => k !== key));
        return slot
          ? withClue({ ...before, clues }, state.slots, slot, { text })
          : { ...before, clues };
      });
    const use = () => currentSlot() && moveTo(currentSlot());
    return html(
      "li",
      { class: "row" },
      html("span", { class: "message", dir: "auto" }, answer ? `${text} (${answer})` : text),
      html("button", { class: "small", click: use }, "Use for this slot"),
      html("button", { class: "small quiet", click: () => moveTo() }, "Delete"),
    );
  });
  el("stranded-clues").replaceChildren(...items);
}
