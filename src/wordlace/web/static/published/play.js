/** The Play page, as it is published. */

import { el } from "../common/dom.js";
import { parseLink } from "../common/links.js";
import { startPlay } from "../play/app.js";
import { publishedBackend } from "./backend.js";
import { startPage } from "./packing.js";
import { isInFolder, makeInstallable, reloadWhenRepublished } from "./site.js";

startPage("play", ({ entries }) => {
  const backend = publishedBackend(entries);
  startPlay(backend);
  if (!isInFolder) return;
  el("home").setAttribute("href", "#");
  makeInstallable();
  reloadWhenRepublished();
  // The page knows only the boards that were published when it loaded.
  const reloadIfUnknown = () => {
    const ref = parseLink(location.hash);
    if (ref && !backend.has(ref)) location.reload();
  };
  addEventListener("hashchange", reloadIfUnknown);
  el("retry").addEventListener("click", reloadIfUnknown);
});
