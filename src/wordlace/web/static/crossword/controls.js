/** The tools, the panels, undo and redo, and the Grid panel's counts, flaws and settings. */

import { button, dialog, el, html, input, onSubmit, plural, say, select } from "../common/dom.js";
import { setRegion, toggleSlot, write } from "./editing.js";
import { grid } from "./grid.js";
import {
  currentSlot,
  history,
  message,
  persist,
  redo,
  state,
  undo,
  update,
  watch,
} from "./state.js";

const SETTINGS = /** @type {const} */ (["symmetry", "minScore", "improve", "related"]);
/** @type {Record<string, string>} */
const ADVICE = {
  letters: "",
  blocks: "Tap or drag to place blocks, or to remove them.",
  region: "Tap or drag over the cells to fill.",
};

let shownFlaws = "";

export function setUpControls() {
  radioGroup("tools", "tool", () => {
    if (!state.search) say(message, ADVICE[state.tool]);
    grid.focus();
  });
  radioGroup("panels", "panel");
  button("undo").addEventListener("click", undo);
  button("redo").addEventListener("click", redo);
  button("add-slot").addEventListener("click", toggleSlot);
  button("no-region").addEventListener("click", () => setRegion([...state.region], false));
  button("help").addEventListener("click", () => dialog("shortcuts").showModal());
  onSubmit("rebus-form", () => {
    dialog("rebus").close();
    write(input("rebus-letters").value.replace(/[\s\p{C}]/gu, ""));
  });
  for (const name of SETTINGS) {
    select(name).addEventListener("change", () => {
      update({ settings: { ...state.settings, [name]: select(name).value } });
      persist();
    });
  }
  // A click on a button leaves the keyboard focus on the grid.
  el("crossword").addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
  });
  watch(draw);
}

/**
 * Make a group of buttons act as radio buttons for one key of the state.
 * @param {string} id
 * @param {"tool" | "panel"} key
 */
function radioGroup(id, key, afterChoice = () => {}) {
  for (const choice of el(id).querySelectorAll("button")) {
    choice.addEventListener("click", () => {
      update({ [key]: choice.value });
      afterChoice();
    });
    watch(() => choice.setAttribute("aria-pressed", String(choice.value === state[key])));
  }
}

function draw() {
  const { work, slots, flaws, region, settings, panel } = state;
  el("crossword").dataset.panel = panel;
  button("undo").disabled = !history.past.length;
  button("redo").disabled = !history.future.length;
  const slot = currentSlot();
  const isChosen = slot?.cells.every((at) => region.has(at));
  button("add-slot").textContent = `${isChosen ? "Take out" : "Add"} ${slot?.name ?? "slot"}`;
  button("add-slot").disabled = !slot;
  button("no-region").disabled = !region.size;
  for (const name of SETTINGS) select(name).value = settings[name];
  const blocks = work.cells.filter((cell) => cell.kind === "block").length;
  const size = `${work.width} × ${work.cells.length / work.width}`;
  el("counts").textContent =
    `${size} · ${plural(slots.length, "word")} · ${plural(blocks, "block")}`;
  if (shownFlaws !== (shownFlaws = JSON.stringify(flaws)))
    el("flaws").replaceChildren(...flaws.map(flawButton));
}

/** @param {{text: string, cells: number[]}} flaw */
function flawButton({ text, cells }) {
  const click = () => {
    update({ marked: new Set(cells) });
    say(message, `${text} are marked on the grid.`);
  };
  return html("button", { class: "small flaw", click }, text);
}
