/** The Back up and Restore buttons, and the warning that storage is full or blocked. */

import { UserError } from "../../common/api.js";
import { button, el, input, plural, say } from "../../common/dom.js";
import { backupOf, restoreBackup } from "./backup.js";
import { download } from "../../common/downloads.js";
import { shelf } from "./instance.js";

// Several times what any browser keeps.
const MAX_BACKUP_BYTES = 50_000_000;

export function setUpBackups() {
  const backUp = () =>
    download(`wordlace-backup-${new Date().toLocaleDateString("sv")}.json`, backupOf(shelf));
  for (const id of ["back-up", "rescue"]) button(id).addEventListener("click", backUp);
  button("restore").addEventListener("click", () => input("file").click());
  shelf.onWrite = () => (el("at-risk").hidden = !shelf.isAtRisk);
  addEventListener("beforeunload", (event) => shelf.isAtRisk && event.preventDefault());
}

/** @param {File} file */
export async function restore(file) {
  if (file.size > MAX_BACKUP_BYTES)
    throw new UserError("that file has more than 50 MB, the limit.");
  const { puzzles, others, unreadable } = restoreBackup(shelf, await file.text());
  history.pushState(null, "", "#");
  dispatchEvent(new Event("hashchange"));
  const added = `Restored ${plural(puzzles, "puzzle")} and ${plural(others, "other item")}.`;
  const left = unreadable ? ` Left out as damaged, or from a later wordlace: ${unreadable}.` : "";
  say(
    el("shelf-message"),
    (puzzles + others ? added : "This browser has all of that backup.") + left,
  );
}
