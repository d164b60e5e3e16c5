/** Lists the current slot's candidates: first with their scores, and then with their verdicts. */

import { api, LatestTask } from "../../common/api.js";
import { button, el, html, plural, say } from "../../common/dom.js";
import { icon } from "../parts/icons.js";
import { gridOf } from "../wire.js";
import { isEmpty, patternOf } from "../work.js";
import { constraintsFor, lettersByCell, withWord } from "./changes.js";
import { hasCurrentSlots } from "./slots.js";
import { currentSlot, edit, grid, message, state, update, watch } from "./state.js";
import { editWord } from "./words.js";

/** @import { Cell, Slot } from "../work.js" */
/** @typedef {{word: string, score: number, verdict: "fills" | "dead end" | "undecided"}} Candidate */

const [FIRST_LIMIT, MAX_LIMIT] = [24, 1000];
const SECONDS_FOR_VERDICTS = 4;
// Typing a word or walking the grid should not start a search at every key.
const DEBOUNCE_MS = 150;
const VERDICT_ICONS = { fills: "✓", "dead end": "✕", undecided: "?" };

const [list, note] = [el("candidates"), el("no-words")];
const fetching = new LatestTask(note);
/** The query that the list shows, whether its verdicts have arrived, and its length. */
let [queryKey, hasVerdicts, limit] = ["", false, FIRST_LIMIT];
/** A callback for when the list has loaded. @type {(() => unknown) | null} */
let whenShown = null;

export function setUpCandidates() {
  watch(refresh);
  addEventListener("resize", refresh);
  button("more").addEventListener("click", () => {
    [limit, hasVerdicts] = [Math.min(limit * 3, MAX_LIMIT), false];
    fetching.run(fetchCandidates);
  });
  list.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    const word = event.target instanceof HTMLButtonElement && event.target.value;
    if (event.key === "Delete" && word) editWord(word);
    if (!step) return;
    event.preventDefault();
    rows()[rows().findIndex((row) => row === event.target) + step]?.focus();
  });
}

export function focusCandidates() {
  update({ panel: "words" });
  const { work, cursor } = state;
  whenShown = () => state.work === work && state.cursor === cursor && rows()[0]?.focus();
  if (!list.inert) runWhenShown();
}

function runWhenShown() {
  const action = whenShown;
  whenShown = null;
  action?.();
}

const rows = () => [...list.querySelectorAll("button")].filter((row) => row.value);

function refresh() {
  const slot = currentSlot();
  if (!list.offsetParent || (state.isFilling && !hasVerdicts)) {
    queryKey = "";
    return fetching.cancel();
  }
  list.inert = !hasCurrentSlots() || list.classList.contains("stale");
  if (!hasCurrentSlots()) return;
  const { work, settings } = state;
  const query = slot && [
    slot.name,
    settings.minScore,
    settings.related,
    state.listVersion,
    gridOf({ ...work, cells: constraintsFor(work, state.slots, slot) }),
  ];
  const next = JSON.stringify(query ?? null);
  if (next === queryKey) return list.inert || runWhenShown();
  [queryKey, hasVerdicts, limit] = [next, false, FIRST_LIMIT];
  list.classList.add("stale");
  list.inert = true;
  fetching.run(async (signal) => {
    await new Promise((resolve) => setTimeout(resolve, DEBOUNCE_MS));
    signal.throwIfAborted();
    list.parentElement?.scrollTo(0, 0);
    await fetchCandidates(signal);
  });
}

/** @param {AbortSignal} signal */
async function fetchCandidates(signal) {
  const slot = currentSlot();
  if (!slot) return showNone("Choose a slot to see the words that fit it.");
  const cells = constraintsFor(state.work, state.slots, slot);
  if (!slot.cells.some((at) => isEmpty(cells[at])))
    return showNone(`Every letter of ${patternOf(cells, slot.cells)} is held by a crossing entry.`);
  const request = {
    ...gridOf({ ...state.work, cells }),
    slot: slot.name,
    min_score: Number(state.settings.minScore),
    allow_related: state.settings.related !== "forbid",
    limit,
  };
  for (const timeout of [0, SECONDS_FOR_VERDICTS]) {
    /** @type {{candidates: Candidate[], matches: number}} */
    const { candidates, matches } = await api("crossword/suggest", { ...request, timeout }, signal);
    if (!matches) return showNone(`No word in the list fits ${patternOf(cells, slot.cells)}.`);
    hasVerdicts = timeout > 0 || candidates.every(({ verdict }) => verdict !== "undecided");
    show(candidates, slot, cells);
    el("matches").textContent = `${plural(matches, "word")} fit${matches === 1 ? "s" : ""}`;
    button("more").hidden = limit >= Math.min(matches, MAX_LIMIT);
    if (hasVerdicts) break;
  }
}

/** @param {string} why */
function showNone(why) {
  list.replaceChildren();
  el("matches").textContent = "";
  button("more").hidden = true;
  say(note, why);
}

/**
 * Existing rows are reused, so that verdicts do not disturb a click or the focus.
 * @param {Candidate[]} candidates
 * @param {Slot} slot
 * @param {Cell[]} cells
 */
function show(candidates, slot, cells) {
  const existing = new Map(list.classList.contains("stale") ? [] : rows().map((r) => [r.value, r]));
  const shown = candidates.map(({ word, score, verdict }, index) => {
    const row = existing.get(word) ?? rowOf(word, score, lettersByCell(word, slot, cells));
    const isTrying = verdict === "undecided" && !hasVerdicts;
    row.dataset.verdict = verdict;
    row.tabIndex = index ? -1 : 0;
    row.children[2].textContent = isTrying ? "trying…" : `${VERDICT_ICONS[verdict]} ${verdict}`;
    return row;
  });
  const before = rows();
  if (shown.length !== before.length || shown.some((row, index) => row !== before[index]))
    list.replaceChildren(...shown.map((row) => row.parentElement ?? withEditButton(row)));
  list.classList.remove("stale");
  list.style.setProperty("--length", String(slot.cells.length));
  list.inert = !hasCurrentSlots();
  say(note, "");
  if (!list.inert) runWhenShown();
}

/**
 * @param {string} word
 * @param {number} score
 * @param {Map<number, string>} letters
 */
function rowOf(word, score, letters) {
  const point = () => state.preview === letters || update({ preview: letters });
  const leave = () => update({ preview: new Map() });
  const click = () => {
    grid.focus();
    edit((work) => withWord(work, state.slots, letters));
    say(message, `placed ${word}.`);
  };
  const events = { click, pointermove: point, pointerleave: leave, focus: point, blur: leave };
  return html(
    "button",
    { value: word, ...events },
    html("b", {}, word),
    html("span", { class: "score" }, ` ${score} `),
    html("span", { class: "verdict" }),
  );
}

/** @param {HTMLButtonElement} row */
function withEditButton(row) {
  const label = `Ban or rescore ${row.value}`;
  const attributes = { class: "quiet", tabindex: -1, title: label, "aria-label": label };
  const click = () => editWord(row.value);
  return html("div", {}, row, html("button", { ...attributes, click }, icon("more")));
}
