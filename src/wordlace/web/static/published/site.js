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

/**
 * Reload a page that the player comes back to, if the folder was published again meanwhile.
 * An app on a home screen stays open for days, and has no Reload button.
 */
export function reloadWhenRepublished() {
  if (!isHosted) return;
  document.addEventListener("visibilitychange", async () => {
    if (document.hidden) return;
    const registration = await navigator.serviceWorker?.getRegistration();
    // Every change to the folder changes its worker. Offline, there is nothing to learn.
    await registration?.update().catch(() => {});
    if (registration?.active && registration.installing) location.reload();
  });
}
