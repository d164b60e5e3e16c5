/** The Crossword page. Each part watches the one state, and draws its own share of it. */

import { setUpDialogs } from "../common/dom.js";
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
import { setUpState, update, warnOfLaterWork, watch } from "./state.js";

setUpDialogs();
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

if (!setUpState() && !(await welcome())) update();
warnOfLaterWork();
grid.focus({ preventScroll: true });
