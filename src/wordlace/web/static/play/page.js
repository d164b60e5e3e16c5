/** The Play page. The URL's hash names the board, which by default is today's. */

import { LatestTask } from "../common/api.js";
import { button, dialog, el, input, onSubmit, setUpDialogs } from "../common/dom.js";
import { fetchBoard, parseLink } from "../common/links.js";
import { load, onStored, save } from "../common/store.js";
import { go, showBoards } from "./boards.js";
import { current, entry, focusWord, Game } from "./game.js";
import { showResult } from "./result.js";
import { dayBefore, keyOf } from "./saved.js";
import { showStatistics } from "./stats.js";

const freeChain = input("free-chain");
const opening = new LatestTask(el("message"));
const isDoubles = () => current?.board.doubles ?? false;

async function open() {
  const choice = parseLink(location.hash) ?? { daily: dayBefore(0) };
  await opening.run(async (signal) => {
    await Game.open(await fetchBoard(choice, signal), freeChain.checked, signal);
    focusWord();
  });
  if (current) return;
  button("choose").hidden = false;
  el("moves").hidden = true;
}

/** @param {boolean} doubles */
function switchTo(doubles) {
  if (doubles !== current?.board.doubles)
    go({ daily: current?.saved.date ?? dayBefore(0), doubles });
}

/**
 * Send keys to the word input wherever the focus is, queueing them while a move is validated.
 * @param {KeyboardEvent} event
 */
function onKeyDown(event) {
  const isPlainKey = !event.ctrlKey && !event.metaKey && !event.altKey && !event.isComposing;
  if (!current || !isPlainKey || document.querySelector("dialog[open]")) return;
  const isInField = event.target === input("word") && !current.isMoving;
  if (event.key === "Backspace" && (!isInField || entry.isEmpty)) {
    if (!event.repeat && !current.state.is_solved) current.deleteLast();
  } else if (/^\p{L}$/u.test(event.key) && !isInField) {
    input("word").focus();
    current.add(event.key);
  } else if (
    event.key === "Enter" &&
    !(event.target instanceof HTMLElement && event.target.matches("a, button, input"))
  ) {
    current.enter();
  } else {
    return;
  }
  event.preventDefault();
}

const actions = {
  classic: () => switchTo(false),
  doubles: () => switchTo(true),
  "open-boards": () => showBoards(isDoubles()),
  choose: () => showBoards(false),
  another: () => showBoards(isDoubles()),
  "open-stats": () => showStatistics(isDoubles()),
  "open-rules": () => dialog("rules").showModal(),
  "open-result": () => current && showResult(current),
  hint: () => current?.hint(),
  familiar: () => current?.switchHints(),
  undo: () => current?.undo(),
  delete: () => current?.deleteLast(),
  again: () => current?.restart(),
};
for (const [id, action] of Object.entries(actions)) button(id).addEventListener("click", action);
setUpDialogs();
onSubmit("entry", () => current?.enter());
freeChain.checked = load("settings")?.freeChain ?? false;
freeChain.addEventListener("change", () => {
  save("settings", { freeChain: freeChain.checked });
  open();
});
addEventListener("keydown", onKeyDown);
addEventListener("hashchange", open);
onStored((key) => current && key === keyOf(current.saved) && current.reload());
addEventListener("pageshow", ({ persisted }) => persisted && current?.reload());
open();
