/** The Construct view: its bar, tools, tabs and settings. */

import { button, byId, el, input, say, select } from "../../common/dom.js";
import { showKeys } from "../parts/dialogs.js";
import { icon } from "../parts/icons.js";
import { menuButton } from "../parts/menu.js";
import { printInstead } from "../parts/print.js";
import { offerFormats } from "../shelf/exporting.js";
import { go, onChanged, shelf } from "../shelf/instance.js";
import { nameOf, PUZZLE } from "../shelf/shelf.js";
import { TEXTS } from "../work.js";
import { setUpBoard } from "./board.js";
import { setUpCandidates } from "./candidates.js";
import { setUpChecking } from "./checking.js";
import { setUpClueList, showText } from "./clue-list.js";
import { setUpCluePanel } from "./clue-panel.js";
import { editCellDetails, setUpEditing } from "./editing.js";
import { letterActions, setUpFilling, stop } from "./filling.js";
import { KEYS, setUpKeys } from "./keys.js";
import { offerRepairs, setUpRepairs } from "./repairs.js";
import { setUpSlots } from "./slots.js";
import { edit, follow, grid, keep, message, open, state, travel, update, watch } from "./state.js";
import { describeList, setUpWords } from "./words.js";

/** @type {Record<string, string>} */
const TOOL_HINTS = {
  blocks: "Click or drag to place blocks.",
  bars: "Click near a cell's edge to draw a bar there.",
  shaded: "Click or drag to shade cells.",
  circled: "Click or drag to circle cells.",
  region: "Drag over the cells to fill.",
};

/** On a wide screen the list is always shown, so it has no tab. It matches construct.css. */
const wide = matchMedia("(min-width: 1100px)");

export function setUpConstruct() {
  setUpSlots();
  setUpEditing();
  setUpBar();
  setUpToolsAndTabs();
  setUpSettings();
  setUpBoard();
  setUpKeys();
  setUpClueList();
  setUpCluePanel();
  setUpWords();
  setUpCandidates();
  setUpFilling();
  setUpRepairs();
  setUpChecking();
  // A button that has just disabled itself would take the focus with it.
  watch(() => document.activeElement?.matches(":disabled") && grid.focus());
}

/** @type {(puzzle: import("../shelf/shelf.js").Shelved, signal: AbortSignal) => void} */
export function showConstruct(puzzle, signal) {
  open(puzzle);
  describeList();
  onChanged(signal, (key) => key === PUZZLE + puzzle.id && follow());
  printInstead(() => state.playable, signal);
  const keepPlace = () =>
    shelf.update(puzzle.id, { cursor: state.cursor, direction: state.direction });
  addEventListener("pagehide", keepPlace, { signal });
  signal.addEventListener("abort", () => {
    keepPlace();
    stop("");
    update({ editor: null });
  });
  if (!puzzle.work.cells.some((cell) => cell.letters))
    say(message, "Type your own entries, and then press Fill.");
  grid.focus({ preventScroll: true });
}

function setUpBar() {
  const puzzle = () => /** @type {NonNullable<typeof state.editor>} */ (state.editor).puzzle;
  const solve = () => go("solve", puzzle().id);
  button("undo").addEventListener("click", () => travel("past"));
  button("redo").addEventListener("click", () => travel("future"));
  button("export").addEventListener("click", () => offerFormats(puzzle(), "construct"));
  button("try").addEventListener("click", solve);
  const menu = menuButton({ "aria-label": "More" }, icon("more"), () => [
    ...letterActions(),
    { label: "Rebus or given letter…", run: editCellDetails },
    !state.work.cells.some((cell) => cell.bars) && {
      label: "Suggest block changes…",
      run: offerRepairs,
    },
    { label: "Solve it", run: solve },
    { label: "Make a copy", run: () => go("construct", shelf.copy(puzzle())) },
    { label: "Print", run: () => print() },
    { label: "Keys", run: () => showKeys(KEYS) },
  ]);
  button("export").after(menu);
  watch(() => {
    button("undo").disabled = !state.editor?.steps("past").length;
    button("redo").disabled = !state.editor?.steps("future").length;
    input("title").placeholder = nameOf(puzzle());
    el("shelf-name").textContent = (state.work.title && puzzle().name) || "";
    document.title = `${nameOf(puzzle())} · wordlace`;
  });
}

function setUpToolsAndTabs() {
  const [tools, tabs] = ["tools", "panels"].map((id) => [...el(id).querySelectorAll("button")]);
  for (const tool of tools)
    tool.addEventListener("click", () => {
      update({ tool: tool.value });
      say(message, TOOL_HINTS[tool.value] ?? "");
      grid.focus({ preventScroll: true });
    });
  for (const tab of tabs) tab.addEventListener("click", () => update({ panel: tab.value }));
  button("no-region").addEventListener("click", () => {
    keep({ region: new Set(), tool: "letters" });
    grid.focus({ preventScroll: true });
  });
  wide.addEventListener("change", () => update());
  watch(() => {
    const isTouch = matchMedia("(pointer: coarse)").matches;
    if ((wide.matches && state.panel === "list") || (!isTouch && state.panel === "keys"))
      state.panel = "words";
    el("construct").dataset.panel = state.panel;
    for (const each of tools) each.setAttribute("aria-pressed", String(each.value === state.tool));
    for (const each of tabs) each.setAttribute("aria-pressed", String(each.value === state.panel));
    button("no-region").hidden = !state.region.size;
  });
}

function setUpSettings() {
  for (const name of TEXTS) {
    const control = name === "notes" ? byId(name, HTMLTextAreaElement) : input(name);
    control.addEventListener("input", () =>
      edit((work) => ({ ...work, [name]: control.value }), name),
    );
    watch(() => showText(control, state.work[name]));
  }
  for (const name of /** @type {const} */ (["showEnumerations", "rightToLeft"])) {
    input(name).addEventListener("change", () => {
      edit((work) => ({ ...work, [name]: input(name).checked }));
    });
    watch(() => (input(name).checked = Boolean(state.work[name])));
  }
  for (const name of /** @type {(keyof typeof state.settings)[]} */ (Object.keys(state.settings))) {
    select(name).addEventListener("change", () => {
      keep({ settings: { ...state.settings, [name]: select(name).value } });
    });
    watch(() => showText(select(name), state.settings[name]));
  }
}
