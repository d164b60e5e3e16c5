/** The Back up and Restore buttons, and the warning that storage is full or blocked. */

import { LatestTask, UserError } from "../../common/api.js";
import { button, el, input, plural, say } from "../../common/dom.js";
import { download } from "../../common/downloads.js";
import { backupOf, isBackup, restoreBackup } from "./backup.js";
import { shelf } from "./instance.js";

// Several times what any browser keeps.
const MAX_BACKUP_BYTES = 50_000_000;

export function setUpBackups() {
  const backUp = () =>
    download(`wordlace-backup-${new Date().toLocaleDateString("sv")}.json`, backupOf(shelf));
  for (const id of ["back-up", "rescue"]) button(id).addEventListener("click", backUp);
  button("restore").addEventListener("click", () => input("backup").click());
  input("backup").addEventListener("change", () => {
    const file = input("backup").files?.[0];
    input("backup").value = "";
    if (file) new LatestTask(el("shelf-message")).run(() => restore(file));
  });
  shelf.onWrite = () => (el("at-risk").hidden = !shelf.isAtRisk);
  addEventListener("beforeunload", (event) => shelf.isAtRisk && event.preventDefault());
}

/** A file that cannot be read, such as a folder, has no text. @param {File} file */
const textOf = (file) =>
  file
    .slice(0, MAX_BACKUP_BYTES)
    .text()
    .catch(() => "");

/** @param {File} file */
export const isBackupFile = async (file) => isBackup(await textOf(file));

/** @param {File} file */
export async function restore(file) {
  if (file.size > MAX_BACKUP_BYTES)
    throw new UserError("that file has more than 50 MB, the limit.");
  const { puzzles, others, unreadable } = restoreBackup(shelf, await textOf(file));
  history.pushState(null, "", "#");
  dispatchEvent(new Event("hashchange"));
  const parts = [puzzles && plural(puzzles, "puzzle"), others && plural(others, "other item")];
  const added = `Restored ${parts.filter(Boolean).join(" and ") || "nothing"}.`;
  const left = unreadable ? ` Left out as damaged, or from a later wordlace: ${unreadable}.` : "";
  const report =
    puzzles + others + unreadable ? added + left : "This browser has all of that backup.";
  say(el("shelf-message"), report, unreadable > 0);
}
