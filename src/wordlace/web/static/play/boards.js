/** The dialog for choosing a board. A choice only changes the page's address. */

import { ask, Latest } from "../common/api.js";
import { dialog, html, input, onSubmit, part, plural, say } from "../common/dom.js";
import { dayBefore, gamesOf, nameOfDay } from "./saved.js";

const DAYS = 14;
const RECENT = 20;
const message = part("boards-message");
const finding = new Latest(message);
let doubles = false;

/**
 * Go to a daily board, or to the board of a code.
 * @param {{daily: string, doubles: boolean} | {board: string}} choice
 */
export function go(choice) {
  dialog("boards").close();
  location.hash =
    "board" in choice
      ? `${new URLSearchParams(choice)}`
      : `daily=${choice.daily}${choice.doubles ? "&doubles" : ""}`;
}

/** @param {boolean} withDoubles Which game the boards are for. */
export function showBoards(withDoubles) {
  doubles = withDoubles;
  const games = gamesOf(doubles);
  const days = Array.from({ length: DAYS }, (_, at) => dayBefore(DAYS - 1 - at));
  part("boards-title").textContent = `${doubles ? "Doubles" : "Classic"} boards`;
  part("days").replaceChildren(...days.map((day) => dayItem(day, games)));
  const others = games.filter(({ date }) => !days.includes(date ?? "")).slice(0, RECENT);
  part("recent").replaceChildren(...others.map(gameItem));
  part("recent").hidden = part("recent-title").hidden = !others.length;
  input("date").max = dayBefore(0);
  say(message, "");
  dialog("boards").showModal();
}

/**
 * @param {string} daily
 * @param {import("./saved.js").Saved[]} games
 */
function dayItem(daily, games) {
  const isDone = games.some((game) => game.date === daily && game.solvedOn);
  const attributes = {
    type: "button",
    class: isDone && "done",
    click: () => go({ daily, doubles }),
  };
  const name = daily === dayBefore(0) ? "Today" : nameOfDay(daily, { weekday: "short" });
  const day = nameOfDay(daily, { day: "numeric" }) + (isDone ? "✓" : "");
  const status = html("span", { class: "unseen" }, isDone ? " solved" : "");
  return html("li", {}, html("button", attributes, html("small", {}, `${name} `), day, status));
}

/** @param {import("./saved.js").Saved} game */
function gameItem({ code, board, date, chain, fewest, free }) {
  const progress = fewest ? `solved in ${fewest}` : plural(chain.length, "word");
  const about = html("span", { class: "muted" }, progress + (free ? ", free chain" : ""));
  const attributes = { type: "button", class: "quiet", click: () => go({ board: code }) };
  return html("li", {}, html("button", attributes, date ?? board, about));
}

/**
 * @param {string} route
 * @param {object} body
 */
function find(route, body) {
  finding.run(async (signal) => go({ board: (await ask(route, body, signal)).code }));
}

for (const level of part("levels").querySelectorAll("button")) {
  level.addEventListener("click", () => find("boards/make", { difficulty: level.value, doubles }));
}
onSubmit("by-date", () => go({ daily: input("date").value, doubles }));
onSubmit("by-code", () => {
  const text = input("code").value.trim();
  const linked = new URLSearchParams(text.split("#")[1]);
  const daily = linked.get("daily");
  if (daily) go({ daily, doubles: linked.has("doubles") });
  else
    find("boards/parse", {
      text: linked.get("board") ?? text,
      doubles: doubles && !/^wl\d|#/i.test(text),
    });
});
