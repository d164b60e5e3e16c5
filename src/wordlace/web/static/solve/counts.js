/** The Solve page's counts of solutions, by length. Once they are asked for, they stay open. */

import { api, LatestTask } from "../common/api.js";
import { byId, el, html, plural, say } from "../common/dom.js";
import { load, save } from "../common/store.js";
import { onRefusals, requestFor } from "./refusals.js";

const LENGTHS_SHOWN = 4;
const [panel, note] = [byId("counting", HTMLDetailsElement), el("counted")];
const counting = new LatestTask(note);

/** @type {import("./page.js").OpenBoard | null} */
let current = null;

/** @param {import("./page.js").OpenBoard | null} opened */
export function openCounts(opened) {
  current = opened;
  count();
}

function count() {
  counting.run(async (signal) => {
    showCounts({});
    if (!current || !panel.open) return;
    say(note, "Counting…");
    const { status, counts } = await api("count", requestFor(current.board), signal);
    showCounts(counts);
    say(note, status === "complete" ? "" : "Time ran out before longer chains were counted.");
  });
}

/** @param {Record<string, string>} counts */
function showCounts(counts) {
  const rows = Object.entries(counts).map(([length, count]) => [
    html("dt", {}, `In ${plural(Number(length), "word")}`),
    html("dd", {}, BigInt(count).toLocaleString("en")),
  ]);
  const shortest = Object.values(counts).findIndex((count) => count !== "0") + 1;
  const shown = Math.max(LENGTHS_SHOWN, shortest);
  el("counts").replaceChildren(...rows.slice(0, shown).flat());
  el("long-counts").replaceChildren(...rows.slice(shown).flat());
  el("longer").hidden = rows.length <= shown;
}

panel.open = load("solve")?.showsCounts === true;
panel.addEventListener("toggle", () => {
  save("solve", { showsCounts: panel.open });
  count();
});
onRefusals(count);
