/** The Crossword page. Each part watches the one state, and draws its own share of it. */

import { setUpCandidates } from "./candidates.js";
import { setUpClues } from "./clues.js";
import { setUpControls } from "./controls.js";
import { setUpEditing } from "./editing.js";
import { setUpFiles, welcome } from "./files.js";
import { setUpFilling } from "./filling.js";
import { grid, setUpGrid } from "./grid.js";
import { setUpKeys } from "./keys.js";
import { setUpLayout } from "./layout.js";
import { setUpPointer } from "./pointer.js";
import { setUpSearching } from "./searching.js";
import { setUpSolving } from "./solving.js";
import { restore, update, watch } from "./state.js";

setUpLayout();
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

// Follow another tab's edits, which this tab's next edit would otherwise wipe out.
addEventListener("storage", ({ key }) => key?.endsWith(":crossword") && restore());

if (!restore() && !(await welcome())) update();
grid.focus({ preventScroll: true });
