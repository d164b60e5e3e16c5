/** The dialog for choosing a board. */

import { LatestTask } from "../common/api.js";
import { button, dialog, el, html, input, onSubmit, plural, say } from "../common/dom.js";
import { findBoard } from "../common/links.js";
import { dayBefore, nameOfDay } from "./days.js";
import { checked, go } from "./navigation.js";
import { playedGames } from "./saved.js";

/**
 * @import { BoardRef } from "../common/links.js"
 * @import { SavedGame } from "./saved.js"
 */

const DAYS = 14;
const RECENT = 20;
const message = el("boards-message");
const finding = new LatestTask(message);
/** @type {import("./backend.js").Backend} */
let backend;
let doubles = false;
/** The games that are not among the days shown. @type {SavedGame[]} */
let others = [];

/** @param {import("./backend.js").Backend} chosen */
export function setUpBoards(chosen) {
  const { make } = (backend = chosen);
  el("new-board").hidden = !make;
  for (const level of el("levels").querySelectorAll("button")) {
    level.addEventListener("click", () => {
      say(message, "");
      finding.run(
        async (own) => make && go({ board: (await make(level.value, doubles, own)).code }),
      );
    });
  }
  onSubmit("by-date", () => find({ daily: input("date").value, doubles }));
  onSubmit("by-code", () => find(findBoard(input("code").value, doubles)));
  dialog("boards").addEventListener("input", () => say(message, ""));
  dialog("boards").addEventListener("close", () => finding.cancel());
  el("puzzles").addEventListener("click", () => dialog("boards").close());
  button("older").addEventListener("click", () => {
    const next = el("recent").children.length;
    showOthers(next + 5 * RECENT);
    el("recent").querySelectorAll("button")[next]?.focus();
  });
}

/** @param {boolean} withDoubles Whether to offer Doubles boards, or Classic ones. */
export function showBoards(withDoubles) {
  doubles = withDoubles;
  const span = backend.days(doubles);
  const days = Array.from({ length: span ? DAYS : 0 }, (_, at) =>
    dayBefore(DAYS - 1 - at, span?.last),
  ).filter((daily) => backend.has({ daily, doubles }));
  const games = playedGames();
  /** @param {SavedGame} game */
  const isShown = (game) => game.doubles === doubles && days.includes(game.date ?? "");
  el("boards-title").textContent = span ? `${doubles ? "Doubles" : "Classic"} boards` : "Puzzles";
  el("archive").hidden = !span;
  el("days").replaceChildren(...days.map((day) => dayItem(day, games.filter(isShown))));
  Object.assign(input("date"), { min: span?.first ?? "", max: span?.last ?? "" });
  el("published").hidden = !backend.puzzles.length;
  el("puzzles").replaceChildren(...puzzleItems());
  const listed = new Set(backend.puzzles.map(({ code }) => code));
  others = games.filter(
    (game) => !isShown(game) && !listed.has(game.code) && backend.has({ board: game.code }),
  );
  showOthers(RECENT);
  el("recent").hidden = el("recent-title").hidden = !others.length;
  say(message, "");
  dialog("boards").showModal();
}

/** Links to the puzzles that are not daily boards. */
export function puzzleItems() {
  const games = playedGames();
  return backend.puzzles.map(({ name, about, code, href }) => {
    const game = games.find((each) => each.code === code);
    const note = html("span", { class: "muted" }, game ? progressOf(game) : about);
    return html("li", {}, html("a", { class: "button quiet", href }, html("bdi", {}, name), note));
  });
}

/** @param {number} count */
function showOthers(count) {
  el("recent").replaceChildren(...others.slice(0, count).map(gameItem));
  button("older").hidden = others.length <= count;
}

/**
 * @param {string} daily
 * @param {SavedGame[]} games
 */
function dayItem(daily, games) {
  const own = games.filter((game) => game.date === daily);
  const solved = own.find((game) => game.solvedOn);
  const [status, mark] = solved ? ["solved", "✓"] : own.length ? ["unfinished", "…"] : ["", ""];
  const click = () => (own.length ? resume(solved ?? own[0]) : go({ daily, doubles }));
  const name = daily === dayBefore(0) ? "Today" : nameOfDay(daily, { weekday: "short" });
  const face = [
    html("small", {}, `${name} `),
    nameOfDay(daily, { day: "numeric" }) + mark,
    html("span", { class: "visually-hidden" }, ` ${status}`),
  ];
  return html("li", {}, html("button", { class: status, click }, ...face));
}

/** @param {SavedGame} game */
function gameItem(game) {
  const rules = [game.doubles && "doubles", game.freeChain && "free chain"].filter(Boolean);
  const about = html("span", { class: "muted" }, [progressOf(game), ...rules].join(", "));
  const attributes = { class: "quiet", click: () => resume(game) };
  return html("li", {}, html("button", attributes, game.date ?? game.board, about));
}

/** @param {SavedGame} game */
const progressOf = ({ fewest, chain }) =>
  fewest ? `solved in ${fewest}` : `${plural(chain.length, "word")} so far`;

/** @param {SavedGame} game */
function resume({ code, freeChain }) {
  go({ board: code });
  // The setting decides which of a board's two games opens.
  if (input("free-chain").checked !== Boolean(freeChain)) input("free-chain").click();
}

/** Open a board, or stay in the dialog to say what is wrong. @param {BoardRef} ref */
function find(ref) {
  finding.run(async (signal) => {
    const { code } = await backend.open(checked(ref), signal);
    go(ref.daily ? ref : { board: code });
  });
}
