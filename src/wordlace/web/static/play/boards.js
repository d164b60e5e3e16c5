/** The dialog for choosing a board. It opens one by setting the URL's hash. */

import { api, LatestTask } from "../common/api.js";
import { button, dialog, el, html, input, onSubmit, plural, say } from "../common/dom.js";
import { hashOf, parseLink } from "../common/links.js";
import { dayBefore, gamesOf, nameOfDay } from "./saved.js";

const DAYS = 14;
const RECENT = 20;
const message = el("boards-message");
const finding = new LatestTask(message);
let doubles = false;
/** The games that are not among the days shown. @type {import("./saved.js").SavedGame[]} */
let others = [];

/** @param {import("../common/links.js").BoardRef} choice */
export function go(choice) {
  dialog("boards").close();
  location.hash = hashOf(choice);
}

/** @param {boolean} withDoubles Whether to list Doubles boards, or Classic ones. */
export function showBoards(withDoubles) {
  doubles = withDoubles;
  const games = gamesOf(doubles);
  const days = Array.from({ length: DAYS }, (_, at) => dayBefore(DAYS - 1 - at));
  el("boards-title").textContent = `${doubles ? "Doubles" : "Classic"} boards`;
  el("days").replaceChildren(...days.map((day) => dayItem(day, games)));
  others = games.filter(({ date }) => !days.includes(date ?? ""));
  showOthers(RECENT);
  el("recent").hidden = el("recent-title").hidden = !others.length;
  input("date").max = dayBefore(0);
  say(message, "");
  dialog("boards").showModal();
}

/** @param {number} count */
function showOthers(count) {
  el("recent").replaceChildren(...others.slice(0, count).map(gameItem));
  button("older").hidden = others.length <= count;
}

/**
 * @param {string} daily
 * @param {import("./saved.js").SavedGame[]} games
 */
function dayItem(daily, games) {
  const isDone = games.some((game) => game.date === daily && game.solvedOn);
  const attributes = { class: isDone && "done", click: () => go({ daily, doubles }) };
  const name = daily === dayBefore(0) ? "Today" : nameOfDay(daily, { weekday: "short" });
  const day = nameOfDay(daily, { day: "numeric" }) + (isDone ? "✓" : "");
  const status = html("span", { class: "visually-hidden" }, isDone ? " solved" : "");
  return html("li", {}, html("button", attributes, html("small", {}, `${name} `), day, status));
}

/** @param {import("./saved.js").SavedGame} game */
function gameItem({ code, board, date, chain, fewest, freeChain }) {
  const progress = fewest ? `solved in ${fewest}` : plural(chain.length, "word");
  const about = html("span", { class: "muted" }, progress + (freeChain ? ", free chain" : ""));
  const click = () => {
    go({ board: code });
    // The setting decides which of a board's two games opens.
    if (input("free-chain").checked !== freeChain) input("free-chain").click();
  };
  const attributes = { class: "quiet", click };
  return html("li", {}, html("button", attributes, date ?? board, about));
}

/**
 * @param {string} route
 * @param {object} body
 */
function find(route, body) {
  finding.run(async (signal) => go({ board: (await api(route, body, signal)).code }));
}

for (const level of el("levels").querySelectorAll("button")) {
  level.addEventListener("click", () => find("boards/make", { difficulty: level.value, doubles }));
}
onSubmit("by-date", () => go({ daily: input("date").value, doubles }));
onSubmit("by-code", () => {
  const board = input("code").value.trim();
  const linked = parseLink(board);
  if (linked?.daily) go(linked);
  else find("boards/parse", linked ?? { board, doubles: doubles && !/^wl\d/i.test(board) });
});
button("older").addEventListener("click", () => {
  const next = el("recent").children.length;
  showOthers(next + 5 * RECENT);
  el("recent").querySelectorAll("button")[next]?.focus();
});
