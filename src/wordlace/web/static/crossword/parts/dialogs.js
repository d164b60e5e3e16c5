/** Small dialogs that are built when they are needed, and messages that offer an action. */

import { html, say } from "../../common/dom.js";

/**
 * Show a dialog, and wait for it to close. Enter in a field makes the first choice.
 * @param {string} title
 * @param {(Node | string)[]} content A string becomes a paragraph.
 * @param {string[]} choices
 * @returns {Promise<string>} The choice, or "" if none was made.
 */
export function ask(title, content, choices = []) {
  const buttons = choices.map((choice, at) =>
    html("button", { value: choice, class: at ? null : "primary" }, choice),
  );
  const dismiss = { type: "button", class: "quiet", click: () => finish("") };
  const close = html("button", dismiss, choices.length ? "Cancel" : "Close");
  const form = html(
    "form",
    { class: "stack", autocomplete: "off" },
    html("div", { class: "row" }, html("h2", { class: "grow", dir: "auto" }, title), close),
    ...content.map((each) => (typeof each === "string" ? html("p", {}, each) : each)),
    html("div", { class: "row hide-empty" }, ...buttons),
  );
  const dialog = html("dialog", { class: "asked", "aria-label": title }, form);
  /** @type {(choice: string) => void} */
  let finish = () => {};
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    finish(event.submitter?.getAttribute("value") ?? "");
  });
  dialog.addEventListener("close", () => finish(""));
  document.body.append(dialog);
  dialog.showModal();
  (form.querySelector("input") ?? buttons[0])?.focus();
  form.querySelector("input")?.select();
  return new Promise((resolve) => {
    finish = (choice) => {
      resolve(choice);
      dialog.close();
      dialog.remove();
    };
  });
}

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) =>
  html("label", { class: "field" }, html("span", { class: "label" }, label), control);

/** A table of keys and their effects. @param {Record<string, string>} keys */
export function showKeys(keys) {
  const rows = Object.entries(keys).flatMap(([key, effect]) => [
    html("dt", {}, key),
    html("dd", {}, effect),
  ]);
  return ask("Keys", [html("dl", { class: "facts", tabindex: 0 }, ...rows)]);
}

/**
 * Follow a message with a button, which lasts until the next message.
 * @param {HTMLElement} region
 * @param {string} text
 * @param {import("./menu.js").Action} action
 */
export function offer(region, text, { label, run }, isError = false) {
  say(region, text, isError);
  region.append(" ", html("button", { class: "small", click: () => run() }, label));
}

export const hasOverlay = () => Boolean(document.querySelector("dialog[open], :popover-open"));
