/** The current slot's candidates: at once with their scores, and then with their verdicts. */

import { ask, Latest } from "../common/api.js";
import { button, html, part, plural, say } from "../common/dom.js";
import { grid } from "./grid.js";
import { isLaidOut } from "./layout.js";
import { currentSlot, editCells, message, state, update, watch } from "./state.js";
import { isEmpty, lettered, patternOf, rowsOf, unpencilled } from "./work.js";

/** @import { Cell, Slot } from "./work.js" */
/** @typedef {{word: string, score: number, verdict: "fills" | "dead end" | "undecided"}} Candidate */

const [FIRST_LIMIT, MAX_LIMIT] = [24, 1000];
const SECONDS_FOR_VERDICTS = 4;
// Typing a word or walking the grid should not start a search at every key.
const PAUSE_MS = 150;
const SIGNS = { fills: "✓", "dead end": "✕", undecided: "?" };

const [list, note] = [part("candidates"), part("no-words")];
const asking = new Latest(note);
/** What the list is for, and whether its verdicts are in. */
let [question, isAnswered, limit] = ["", false, FIRST_LIMIT];
/** What waits for the list to arrive. @type {(() => unknown) | null} */
let whenShown = null;

export function setUpCandidates() {
  watch(refresh);
  addEventListener("resize", refresh);
  button("more").addEventListener("click", () => {
    [limit, isAnswered] = [Math.min(limit * 3, MAX_LIMIT), false];
    asking.run(askFor);
  });
  list.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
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

const rows = () => [...list.querySelectorAll("button")];

function refresh() {
  const slot = currentSlot();
  if (!list.offsetParent || (state.search && !isAnswered)) {
    question = "";
    return asking.cancel();
  }
  list.inert = !isLaidOut() || list.classList.contains("stale");
  if (!isLaidOut()) return;
  const { work, settings } = state;
  const asked = slot && [slot.name, settings.minScore, rowsOf(loosened(slot), work.width)];
  const next = JSON.stringify(asked ?? null);
  if (next === question) return list.inert || runWhenShown();
  [question, isAnswered, limit] = [next, false, FIRST_LIMIT];
  list.classList.add("stale");
  list.inert = true;
  part("words-title").textContent = slot ? `Words for ${slot.name}` : "Words";
  asking.run(async (signal) => {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    signal.throwIfAborted();
    list.parentElement?.scrollTo(0, 0);
    await askFor(signal);
  });
}

/**
 * The cells that a word must agree with: none in pencil and, if the user has filled the slot, only
 * those of its letters that are also in another of the user's entries.
 * @param {Slot} slot
 */
function loosened(slot) {
  const cells = state.work.cells.map(unpencilled);
  /** @param {Slot} each */
  const isFull = (each) => each.cells.every((at) => cells[at].letters);
  if (!isFull(slot)) return cells;
  const held = state.slots.filter((each) => each !== slot && isFull(each));
  const free = slot.cells.filter((at) => !held.some((each) => each.cells.includes(at)));
  return cells.map((cell, at) => (free.includes(at) ? lettered(cell) : cell));
}

/** @param {AbortSignal} signal */
async function askFor(signal) {
  const slot = currentSlot();
  if (!slot) return showNone("Choose a slot to see the words that fit it.");
  const cells = loosened(slot);
  if (!slot.cells.some((at) => isEmpty(cells[at])))
    return showNone(`Every letter of ${patternOf(cells, slot)} is held by a crossing entry.`);
  const request = {
    grid: rowsOf(cells, state.work.width),
    slot: slot.name,
    min_score: Number(state.settings.minScore),
    limit,
  };
  for (const timeout of [0, SECONDS_FOR_VERDICTS]) {
    /** @type {{candidates: Candidate[], matches: number}} */
    const { candidates, matches } = await ask("crossword/suggest", { ...request, timeout }, signal);
    if (!matches) return showNone(`No word in the list fits ${patternOf(cells, slot)}.`);
    isAnswered = timeout > 0 || candidates.every(({ verdict }) => verdict !== "undecided");
    show(candidates, slot, cells);
    part("matches").textContent = `${plural(matches, "word")} fit${matches === 1 ? "s" : ""}`;
    button("more").hidden = limit >= Math.min(matches, MAX_LIMIT);
    if (isAnswered) break;
  }
}

/** @param {string} why */
function showNone(why) {
  list.replaceChildren();
  part("matches").textContent = "";
  button("more").hidden = true;
  say(note, why);
}

/**
 * Rows that are there already stay, so that verdicts do not disturb a click or the focus.
 * @param {Candidate[]} candidates
 * @param {Slot} slot
 * @param {Cell[]} cells
 */
function show(candidates, slot, cells) {
  const kept = new Map(list.classList.contains("stale") ? [] : rows().map((r) => [r.value, r]));
  const shown = candidates.map(({ word, score, verdict }, place) => {
    const row = kept.get(word) ?? rowOf(word, score, spread(word, slot, cells));
    const isTrying = verdict === "undecided" && !isAnswered;
    row.dataset.verdict = verdict;
    row.tabIndex = place ? -1 : 0;
    row.children[2].textContent = isTrying ? "trying…" : `${SIGNS[verdict]} ${verdict}`;
    return row;
  });
  const before = rows();
  if (shown.length !== before.length || shown.some((row, place) => row !== before[place]))
    list.replaceChildren(...shown);
  list.classList.remove("stale");
  list.style.setProperty("--length", String(slot.cells.length));
  list.inert = !isLaidOut();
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
    place(letters);
    say(message, `placed ${word}.`);
  };
  const events = { click, pointermove: point, pointerleave: leave, focus: point, blur: leave };
  return html(
    "button",
    { type: "button", value: word, ...events },
    html("b", {}, word),
    html("span", { class: "score" }, ` ${score} `),
    html("span", { class: "verdict" }),
  );
}

/**
 * A word's letters by cell. A rebus takes several.
 * @param {string} word
 * @param {Slot} slot
 * @param {Cell[]} cells
 */
function spread(word, slot, cells) {
  const rest = [...word];
  return new Map(
    slot.cells.map((at) => {
      const own = cells[at].letters;
      const taken = rest.splice(0, own ? [...own].length : 1).join("");
      return [at, own ?? taken];
    }),
  );
}

/**
 * Write a word in, and erase the pencil of the crossing entries that it spoils.
 * @param {Map<number, string>} letters
 */
function place(letters) {
  const { cells } = state.work;
  /** @param {number} at */
  const changes = (at) =>
    letters.has(at) && cells[at].letters && cells[at].letters !== letters.get(at);
  const spoilt = state.slots
    .filter((slot) => slot.cells.some(changes))
    .flatMap((slot) => slot.cells);
  editCells((cell, at) => {
    if (letters.has(at)) return lettered(cell, letters.get(at));
    return spoilt.includes(at) ? unpencilled(cell) : cell;
  });
}
