/** The Play page, as it is published. */

import { el } from "../common/dom.js";
import { startPlay } from "../play/app.js";
import { publishedBackend } from "./backend.js";
import { startPage } from "./packing.js";
import { isInFolder, makeInstallable } from "./site.js";

startPage("play", ({ entries }) => {
  if (isInFolder) el("home").setAttribute("href", "#");
  startPlay(publishedBackend(entries));
  makeInstallable();
});
