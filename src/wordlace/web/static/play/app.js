/** Runs the Play page on a backend. The URL's hash names the board, which by default is today's. */

import { LatestTask } from "../common/api.js";
import { button, dialog, el, input, onSubmit, say, setUpDialogs } from "../common/dom.js";
import { parseLink } from "../common/links.js";
import { load, onStored, save } from "../common/store.js";
import { puzzleItems, setUpBoards, showBoards } from "./boards.js";
import { dayBefore, nameOfDay } from "./days.js";
import { entry, focusWord, Game } from "./game.js";
import { checked, go } from "./navigation.js";
import { showResult } from "./result.js";
import { keyOf } from "./saved.js";
import { showStatistics } from "./stats.js";

const DATE_CHECK_MS = 30_000;
const freeChain = input("free-chain");
const opening = new LatestTask(el("message"));
/** @type {import("./backend.js").Backend} */
let backend;

const isDoubles = () => Game.current?.board.doubles ?? /[#&]doubles\b/.test(location.hash);

/** @param {import("./backend.js").Backend} chosen */
export function startPlay(chosen) {
  backend = chosen;
  for (const [id, action] of Object.entries(actions)) button(id).addEventListener("click", action);
  setUpDialogs();
  setUpBoards(backend);
  button("open-boards").hidden = button("another").hidden = backend.isOneBoard;
  onSubmit("entry", () => Game.current?.enter());
  freeChain.checked = load("settings")?.freeChain ?? false;
  freeChain.addEventListener("change", () => {
    save("settings", { freeChain: freeChain.checked });
    open();
  });
  addEventListener("keydown", onKeyDown);
  addEventListener("hashchange", () => {
    // After Back, a result would otherwise lie over another board.
    for (const each of document.querySelectorAll("dialog")) each.close();
    open();
  });
  onStored((key) => Game.current && key === keyOf(Game.current.saved) && Game.current.reload());
  addEventListener("pageshow", ({ persisted }) => persisted && Game.current?.reload());
  document.addEventListener("visibilitychange", showDateNotice);
  setInterval(showDateNotice, DATE_CHECK_MS);
  open();
}

async function open() {
  const ref = parseLink(location.hash) ?? backend.home(location.hash === "#doubles");
  el("modes").hidden = !backend.days(false) || !backend.days(true);
  await opening.run(async (signal) => {
    if (!ref) return showNoBoard(false);
    try {
      const board = await backend.open(checked(ref), signal);
      await Game.open(backend, board, freeChain.checked, signal);
    } catch (error) {
      if (!signal.aborted) showNoBoard(true);
      throw error;
    }
    el("play").classList.remove("no-board");
    focusWord();
  });
  button("classic").ariaPressed = String(!isDoubles());
  button("doubles").ariaPressed = String(isDoubles());
  showDateNotice();
}

/** Offer the other puzzles in place of a board. @param {boolean} hasFailed */
function showNoBoard(hasFailed) {
  Game.close();
  say(el("message"), hasFailed ? "" : "Choose a puzzle.");
  el("play").classList.add("no-board");
  button("retry").hidden = !hasFailed;
  button("choose").hidden = backend.isOneBoard || !backend.days(isDoubles());
  el("contents").replaceChildren(...puzzleItems());
}

/** Say so when a daily board is not today's, which it may have become since it was opened. */
function showDateNotice() {
  const [date, today] = [Game.current?.saved.date, dayBefore(0)];
  const isOtherDay = Boolean(date) && date !== today;
  el("date-notice").hidden = !isOtherDay || !backend.has({ daily: today, doubles: isDoubles() });
  if (!date || !isOtherDay) return;
  const day = nameOfDay(date, { month: "short", day: "numeric" });
  const past = date === dayBefore(1) ? "This is yesterday's board." : `This board is from ${day}.`;
  const text = date < today ? past : `It earns nothing before ${day}.`;
  if (el("date-note").textContent !== text) say(el("date-note"), text);
}

/** @param {boolean} doubles */
function switchTo(doubles) {
  if (doubles === Game.current?.board.doubles) return;
  const daily = Game.current?.saved.date;
  go(daily && daily < dayBefore(0) ? { daily, doubles } : { doubles });
}

/**
 * Send keys to the word input wherever the focus is, queueing them while a move is validated.
 * @param {KeyboardEvent} event
 */
function onKeyDown(event) {
  const { current } = Game;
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
  today: () => go({ doubles: isDoubles() }),
  retry: open,
  "open-boards": () => showBoards(isDoubles()),
  choose: () => showBoards(isDoubles()),
  another: () => showBoards(isDoubles()),
  "open-stats": () => showStatistics(isDoubles()),
  "open-rules": () => dialog("rules").showModal(),
  "open-result": () => Game.current && showResult(Game.current),
  hint: () => Game.current?.hint(),
  familiar: () => Game.current?.switchHints(),
  undo: () => Game.current?.undo(),
  delete: () => Game.current?.deleteLast(),
  again: () => Game.current?.restart(),
};
