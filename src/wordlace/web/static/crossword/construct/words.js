/** Changes the server's word list: bans, rescores or adds a word, or gets the Nexus list. */

import { api, LatestTask } from "../../common/api.js";
import { button, el, html, plural, say } from "../../common/dom.js";
import { ask, field, offer } from "../parts/dialogs.js";
import { patternOf, withoutPencil } from "../work.js";
import { hasCurrentSlots } from "./slots.js";
import { currentSlot, editCells, message, state, update, watch } from "./state.js";

const NEW_WORD_SCORE = 50;

// Separate tasks, since one that is cut short would leave the page behind the server's list.
const newTask = () => new LatestTask(message);
/** Why this browser may not change the list, if it may not. */
let refusal = "";

export function setUpWords() {
  button("edit-entry").addEventListener("click", () => editWord(currentEntry()));
  button("get-nexus").addEventListener("click", getNexus);
  watch(() => {
    const [slot, entry] = [currentSlot(), currentEntry()];
    const isListed = slot?.score !== null;
    el("entry").textContent = slot ? `${slot.name} ${entry.replaceAll(".", "·")}` : "Words";
    button("edit-entry").hidden = !slot || entry.includes(".");
    if (hasCurrentSlots())
      button("edit-entry").textContent = isListed ? `Score ${slot?.score}…` : "Add to list…";
  });
}

const currentEntry = () => patternOf(state.work.cells, currentSlot()?.cells ?? []);

export function describeList() {
  newTask().run(async (signal) => showList(await api("crossword/words", undefined, signal)));
}

/** @param {{total: number, refusal: string | null, can_download: boolean}} list */
function showList(list) {
  refusal = list.refusal ?? "";
  el("list-size").textContent = plural(list.total, "word");
  button("get-nexus").hidden = !list.can_download;
}

/** @param {string} word */
export function editWord(word) {
  if (refusal) return say(message, refusal, true);
  newTask().run(async (signal) => {
    const { score: listed } = await api("crossword/words/score", { word }, signal);
    const limits = { type: "number", min: 0, max: 100, required: true };
    const score = html("input", { ...limits, value: listed ?? NEW_WORD_SCORE });
    const note = html("p", { class: "muted" }, "It holds for all your puzzles and word lists.");
    const choices =
      listed === null ? ["Add", "Forget my changes"] : ["Rescore", "Ban", "Forget my changes"];
    const choice = await ask(word, [field("Score, from 0 to 100", score), note], choices);
    if (choice === choices[0]) await change(word, "add", score.valueAsNumber);
    else if (choice === "Ban") await ban(word, listed);
    else if (choice) await change(word, "forget");
  });
}

/** @type {(word: string, action: string, score?: number) => Promise<number | null>} Its score now. */
async function change(word, action, score) {
  say(message, "Updating your list…");
  const list = await api("crossword/words/edit", { word, action, score });
  showList(list);
  update({ listVersion: state.listVersion + 1 });
  say(
    message,
    list.score === null ? `${word} is not in your list.` : `${word} scores ${list.score}.`,
  );
  return list.score;
}

/** Ban a word, and rub it out if it is in pencil. @type {(word: string, score: number) => Promise<void>} */
async function ban(word, score) {
  await change(word, "ban");
  const holding = state.slots.filter((slot) => patternOf(state.work.cells, slot.cells) === word);
  const indices = holding.flatMap((slot) => slot.cells);
  const isErased = editCells((cell, at) => (indices.includes(at) ? withoutPencil(cell) : cell));
  // Adding the word would put it in every list, so that is only for a score of the user's own.
  const run = () =>
    newTask().run(async () => {
      if ((await change(word, "forget")) !== score) await change(word, "add", score);
    });
  offer(message, `Banned ${word}.${isErased ? " Fill replaces it." : ""}`, {
    label: "Allow it",
    run,
  });
}

async function getNexus() {
  button("get-nexus").disabled = true;
  say(message, "Downloading the Crossword Nexus list…");
  await newTask().run(async () => {
    const list = await api("crossword/words/download", { name: "nexus" });
    showList(list);
    update({ listVersion: state.listVersion + 1 });
    const terms = { label: "Its terms", run: () => ask("The Nexus list", [list.terms]) };
    offer(
      message,
      `The Nexus list is now your default, with ${plural(list.total, "word")}.`,
      terms,
    );
  });
  button("get-nexus").disabled = false;
}
