/** The Crossword page. Each module observes the shared state, and draws its own part. */

import { setUpDialogs } from "../common/dom.js";
import { setUpCandidates } from "./candidates.js";
import { setUpClues } from "./clues.js";
import { setUpControls } from "./controls.js";
import { setUpEditing } from "./editing.js";
import { setUpFiles, showFirstGrid } from "./files.js";
import { setUpFilling } from "./filling.js";
import { grid, setUpGrid } from "./grid.js";
import { setUpKeys } from "./keys.js";
import { setUpPointer } from "./pointer.js";
import { setUpSearching } from "./searching.js";
import { setUpSlots } from "./slots.js";
import { setUpSolving } from "./solving.js";
import { setUpState, storedWorks, update, warnOfNewerVersion, watch } from "./state.js";
import { loadPartners } from "./symmetry.js";

await Promise.allSettled(storedWorks().map((work) => loadPartners(work)));
setUpDialogs();
setUpSlots();
setUpEditing();
setUpSearching();
setUpControls();
setUpGrid();
setUpPointer();
setUpKeys();
setUpClues();
setUpCandidates();
setUpFilling();
setUpSolving();
setUpFiles();

// A button that has just disabled itself would take the focus with it.
watch(() => document.activeElement?.matches(":disabled") && grid.focus());

if (!setUpState() && !(await showFirstGrid())) update();
warnOfNewerVersion();
grid.focus({ preventScroll: true });
