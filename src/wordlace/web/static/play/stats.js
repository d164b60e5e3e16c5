/** The dialog of streaks and statistics. */

import { dialog, el, html, plural } from "../common/dom.js";
import { statistics } from "./saved.js";

const BARS = 6;

/** @param {boolean} doubles */
export function showStatistics(doubles) {
  const { played, solves, streak, longest } = statistics(doubles);
  el("stats-title").textContent = `${doubles ? "Doubles" : "Classic"} statistics`;
  showFigures(el("figures"), {
    Played: played,
    Solved: solves.length,
    Streak: streak,
    "Best streak": longest,
  });
  const counts = Array.from(
    { length: BARS },
    (_, at) => solves.filter((words) => Math.min(words, BARS) === at + 1).length,
  );
  const bars = counts.map((count, at) => {
    const fill = html("span", { class: "fill" });
    fill.style.setProperty("--share", String(count / Math.max(1, ...counts)));
    const name = at + 1 < BARS ? plural(at + 1, "word") : `${BARS} or more`;
    return html("li", {}, html("span", {}, name), fill, html("span", {}, String(count)));
  });
  el("spread").replaceChildren(...bars);
  dialog("stats").showModal();
}

/**
 * @param {HTMLElement} list
 * @param {Record<string, number>} figures
 */
export function showFigures(list, figures) {
  const items = Object.entries(figures).map(([name, value]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, String(value))),
  );
  list.replaceChildren(...items);
}
