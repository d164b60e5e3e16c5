/** What a page does as part of a published folder: it installs, and works offline. */

import { html } from "../common/dom.js";

/** Whether this page is in a folder. A single file has its script inline. */
export const isInFolder = Boolean(document.querySelector("script[src]"));

/** Whether others could open this page's address. */
export const isHosted = /^https?:$/.test(location.protocol);

/** The folder's front page. From disk, a folder's own address would only list its files. */
export const HOME = isHosted ? "./" : "index.html";

export function makeInstallable() {
  if (!isInFolder || !isHosted) return;
  document.head.append(html("link", { rel: "manifest", href: "wordlace/manifest.json" }));
  // Without HTTPS, or in a private window, there may be no worker. The site still works online.
  navigator.serviceWorker?.register("wordlace-offline.js").catch(() => {});
}
