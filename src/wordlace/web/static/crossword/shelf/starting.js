/** Puts a new puzzle on the shelf: from a pattern, a blank grid or a file. */

import { api, LatestTask, readBase64 } from "../../common/api.js";
import { button, dialog, el, html, input, onFile, onSubmit, say } from "../../common/dom.js";
import { uncluedSlots } from "../cluing.js";
import { ask } from "../parts/dialogs.js";
import { sentences } from "../server.js";
import { workOf } from "../wire.js";
import { blank, isEmpty, sizeOf } from "../work.js";
import { go, shelf } from "./instance.js";
import { isSameWork } from "./patches.js";
import { isBackupFile, restore } from "./safekeeping.js";
import { thumbnail } from "./thumbnail.js";

const [opening, listing] = [new LatestTask(el("shelf-message")), new LatestTask(el("no-patterns"))];

export function setUpStarting() {
  button("from-pattern").addEventListener("click", () => {
    dialog("starting").showModal();
    listing.run(offerPatterns);
  });
  onSubmit("sized", () => {
    const row = ".".repeat(input("columns").valueAsNumber);
    go("construct", shelf.add(blank(Array(input("rows").valueAsNumber).fill(row))));
  });
  button("open").addEventListener("click", () => input("file").click());
  onFile(input("file"), (file) => {
    const shown = document.querySelector("main > :not([hidden]) .message[role=status]");
    opening.region = shown instanceof HTMLElement ? shown : el("shelf-message");
    say(opening.region, "");
    opening.run((signal) => open(file, signal));
  });
}

/** @param {AbortSignal} signal */
async function offerPatterns(signal) {
  /** @type {{patterns: Record<string, string[]>}} */
  const { patterns } = await api("crossword/patterns", undefined, signal);
  const choices = Object.entries(patterns).map(([name, rows]) => {
    const work = blank(rows);
    const size = html("span", { class: "muted" }, ` ${sizeOf(work)}`);
    const click = () => go("construct", shelf.add(work));
    return html("button", { click }, thumbnail(work), name, size);
  });
  el("patterns").replaceChildren(...choices);
}

/** @type {(file: File, signal: AbortSignal) => Promise<void>} */
async function open(file, signal) {
  if (await isBackupFile(file)) return restore(file);
  const response = await api("crossword/read", { content: await readBase64(file) }, signal);
  const { work, slots } = workOf(response);
  /** @type {string[]} */
  const kinds = response.crossword.grid.flat().map((/** @type {any} */ cell) => cell.kind);
  const region = kinds.includes("outside")
    ? [...kinds.keys()].filter((at) => kinds[at] === "open")
    : [];
  const hasGaps = work.cells.some(isEmpty);
  const isPartlyFilled = hasGaps && work.cells.some((cell) => cell.letters && !cell.given);
  const isDraft = isPartlyFilled || !slots.length || uncluedSlots(work, slots).length > 0;
  const items = sentences(response.warnings).map((text) => html("li", {}, text));
  const warnings = items.length ? [html("ul", { class: "warnings message" }, ...items)] : [];
  const name = work.title ? "" : file.name.replace(/(\.\w+)?(\.gz)?$/, "");
  const about = [work.author, sizeOf(work)].filter(Boolean).join(" · ");
  const choices = ["Solve it", hasGaps ? "Edit it" : "Edit it (shows the answers)"];
  const choice = isDraft
    ? choices[1]
    : await ask(work.title || name, [about, ...warnings], choices);
  if (!choice) return;
  if (isDraft && warnings.length) await ask("Opened, with warnings", warnings);
  const view = choice === choices[0] ? "solve" : "construct";
  // A solver who opens a file again carries on with it.
  const begun = shelf
    .list()
    .find(
      (each) =>
        view === "solve" && each.view === view && !each.deleted && isSameWork(each.work, work),
    );
  go(view, begun?.id ?? shelf.add(work, { name, view, region }));
}
