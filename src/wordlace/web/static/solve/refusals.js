/**
 * The words that the game refused. Every search on the Solve page avoids them, on any board.
 * Each has its own key in storage, so that two tabs, or a backup, add to the list and never replace it.
 */

import { api, LatestTask, UserError } from "../common/api.js";
import { chainOf, wordClass } from "../common/board.js";
import { byId, el, html, input, onSubmit, pauseTaps, say, wordsIn } from "../common/dom.js";
import { load, loadAll, onStored, remove, save } from "../common/store.js";

/** @typedef {{word: string, banned?: boolean, touched: number}} Refusal */

const KEY = "refused:";
const ABOUT_BANS =
  "A ban takes the word out of wordlace's own lists, for every page and command, crosswords too.";
const [panel, message] = [byId("refusals", HTMLDetailsElement), el("refusal-message")];
const [editing, askingLeave] = [new LatestTask(message), new LatestTask(message)];

/** Those that the browser would not store, which last until a reload. @type {Map<string, Refusal>} */
const unstored = new Map();
/** @type {(() => unknown)[]} */
const listeners = [];
/** @type {import("./page.js").OpenBoard | null} */
let current = null;
let mayBan = false;

/** @param {import("./page.js").OpenBoard | null} opened */
export function openRefusals(opened) {
  current = opened;
  say(message, "");
  input("refused-word").value = "";
  render();
}

/** @param {() => unknown} listener Is called when a word is refused, or allowed again. */
export const onRefusals = (listener) => listeners.push(listener);

/**
 * The fields that every search of a board sends.
 * @param {import("../common/board.js").Board} board
 * @param {string[]} played The game took these, whatever it once refused.
 */
export function requestFor(board, played = []) {
  const words = refusals().map(({ word }) => word);
  const exclude = words.filter((word) => fits(word, board) && !played.includes(word));
  return { board: board.code, accepted: board.accepted, exclude };
}

/**
 * A suggested word, with the button that refuses it.
 * @param {string} word
 * @param {number} index Its position in the chain, which gives its colour.
 * @param {string[]} rare
 * @param {...Node} others More buttons.
 */
export function suggestion(word, index, rare, ...others) {
  const shown = chainOf([word], rare);
  shown.firstElementChild?.setAttribute("class", wordClass(index));
  const refuse = wordButton("The game refused it", `The game refused ${word}`, () => {
    store({ word, touched: Date.now() });
    panel.open = true;
    changed();
  });
  return html("li", { class: "row" }, shown, ...others, refuse);
}

/**
 * A button that acts on one word. Another may take its place, so a double tap counts once.
 * @param {string} text
 * @param {string} name What a screen reader says, which names the word.
 * @param {() => unknown} action
 */
export function wordButton(text, name, action) {
  const click = () => {
    pauseTaps();
    action();
  };
  const labels = [
    html("span", { "aria-hidden": "true" }, text),
    html("span", { class: "visually-hidden" }, name),
  ];
  return html("button", { class: "small", click }, ...labels);
}

/** @returns {Refusal[]} The latest first. */
function refusals() {
  const stored = loadAll(KEY).filter(({ word }) => typeof word === "string" && !unstored.has(word));
  return [...stored, ...unstored.values()].sort((a, b) => b.touched - a.touched);
}

/** @type {(word: string, board: import("../common/board.js").Board) => boolean} */
const fits = (word, board) => [...word].every((letter) => board.board.includes(letter));

/** @param {Refusal} refusal */
function store(refusal) {
  if (save(KEY + refusal.word, refusal)) unstored.delete(refusal.word);
  else unstored.set(refusal.word, refusal);
}

function changed() {
  say(message, unstored.size ? "This browser cannot keep these words after a reload." : "");
  render();
  for (const listener of listeners) listener();
}

function render() {
  if (!current) return;
  const { board } = current;
  const all = refusals();
  const here = all.filter(({ word }) => fits(word, board));
  const hadFocus = document.activeElement?.matches("#refusals li button");
  el("refusals-title").textContent = `Refused words${here.length ? ` (${here.length})` : ""}`;
  el("refused").replaceChildren(...here.map(item));
  el("refused-elsewhere").replaceChildren(...all.filter((each) => !here.includes(each)).map(item));
  el("elsewhere").hidden = all.length === here.length;
  el("about-bans").hidden = !all.length;
  if (hadFocus) el("refusals-title").focus({ preventScroll: true });
}

/** @param {Refusal} refusal */
function item(refusal) {
  const { word, banned } = refusal;
  const row = html(
    "li",
    { class: "row" },
    html(
      "span",
      { class: "chain" },
      html("span", {}, word, banned ? html("small", {}, "banned") : ""),
    ),
    wordButton("Allow again", `Allow ${word} again`, () => allow(refusal)),
  );
  if (mayBan && !banned)
    row.append(wordButton("Ban for good", `Ban ${word} for good`, () => ban(refusal)));
  return row;
}

/**
 * Change the server's lists. An edit takes no signal, since it must be recorded here once it is made.
 * @param {"ban" | "forget"} action
 * @param {string} word
 */
function editLists(action, word) {
  say(message, "Changing the word lists…");
  return api("crossword/words/edit", { action, word });
}

/** @param {Refusal} refusal */
function ban(refusal) {
  editing.run(async () => {
    await editLists("ban", refusal.word);
    store({ ...refusal, banned: true, touched: Date.now() });
    render();
    say(message, `${refusal.word} is banned.`);
  });
}

/** @param {Refusal} refusal */
function allow({ word, banned }) {
  editing.run(async () => {
    if (banned && mayBan) await editLists("forget", word);
    unstored.delete(word);
    remove(KEY + word);
    changed();
    if (banned && !mayBan)
      say(message, `The ban on ${word} can only be lifted where wordlace runs.`);
  });
}

function refuseTyped() {
  editing.run(async (signal) => {
    const words = wordsIn(input("refused-word"));
    if (words.length !== 1) throw new UserError("type one word.");
    // Playing it checks that it fits the board, and spells it as the lists do.
    const { chain } = await api("game/play", { board: current?.board.code, played: words }, signal);
    store({ word: chain[0], touched: Date.now() });
    input("refused-word").value = "";
    changed();
  });
}

/** The first release kept the refused words of one board, beside its code. */
function adoptReleasedWords() {
  const words = [load("solve")?.refused].flat().filter((word) => typeof word === "string");
  for (const word of words) store({ word, touched: Date.now() });
  if (words.length && !unstored.size) save("solve", { refused: [] });
}

adoptReleasedWords();
onStored((key) => key.startsWith(KEY) && changed());
onSubmit("refusing", refuseTyped);
input("refused-word").addEventListener("input", () => say(message, ""));
panel.addEventListener("toggle", () => {
  if (!panel.open || mayBan) return;
  askingLeave.run(async (signal) => {
    const { refusal } = await api("crossword/words", undefined, signal);
    mayBan = !refusal;
    say(el("about-bans"), mayBan ? ABOUT_BANS : `Words cannot be banned for good here: ${refusal}`);
    render();
  });
});
