/** Offers changes to the blocks that make a grid fill. */

import { LatestTask } from "../../common/api.js";
import { dialog, el, say } from "../../common/dom.js";
import { findDesigns } from "../shelf/designs.js";
import { gridOf } from "../wire.js";
import { withoutPencil } from "../work.js";
import { pencilledIn } from "./changes.js";
import { editCells, message, state } from "./state.js";

const task = new LatestTask(el("repair-message"));

export function setUpRepairs() {
  dialog("repairing").addEventListener("close", () => task.cancel());
}

export function offerRepairs() {
  const { work, settings } = state;
  const inked = work.cells.map(withoutPencil);
  const request = {
    grid: gridOf({ ...work, cells: inked }).grid,
    style: settings.style === "british" ? "british" : "american",
    symmetry: settings.symmetry,
    min_score: Number(settings.minScore),
  };
  /** @param {import("../shelf/designs.js").Design} design */
  const choose = ({ work: { cells } }) => {
    const blocked = inked.map((cell, at) =>
      cell.kind === cells[at].kind ? cell : { kind: cells[at].kind },
    );
    const filled = pencilledIn(blocked, cells);
    dialog("repairing").close();
    editCells((_, at) => filled[at]);
    say(message, "Changed the blocks, and filled in pencil.");
  };
  const view = { list: el("repairs"), message: el("repair-message"), choose, from: work };
  dialog("repairing").showModal();
  task.run((signal) => findDesigns(request, view, signal));
}
