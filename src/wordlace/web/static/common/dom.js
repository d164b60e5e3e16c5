/** Finds and builds elements. Text only ever becomes text nodes, never markup. */

/** @typedef {Record<string, string | number | boolean | null | EventListener>} Attributes */

// The longest gap of a double click, by default, on Windows and macOS.
const DOUBLE_TAP_MS = 500;

/**
 * The element with an id, which must be of that class.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const node = document.getElementById(id);
  if (!(node instanceof type)) throw new Error(`The page has no ${type.name} #${id}.`);
  return node;
}

/** Shorthands for `byId`. @param {string} id */
export const el = (id) => byId(id, HTMLElement);
/** @param {string} id */
export const button = (id) => byId(id, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => byId(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => byId(id, HTMLSelectElement);
/** @param {string} id */
export const dialog = (id) => byId(id, HTMLDialogElement);

/**
 * A new element. An attribute whose value is a function adds a listener for the event of that name.
 * One whose value is false or null is omitted.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function html(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/**
 * The same for SVG.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return populate(node, attributes, children);
}

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function populate(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value !== null) node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}

/**
 * Show a message in a live region.
 * @param {HTMLElement} region
 * @param {string} text
 */
export function say(region, text, isError = false) {
  region.textContent = text.charAt(0).toUpperCase() + text.slice(1);
  region.classList.toggle("error", isError);
}

/**
 * Handle a form without leaving the page.
 * @param {string} id
 * @param {() => unknown} action
 */
export function onSubmit(id, action) {
  byId(id, HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** Ignore taps for a moment, so that a double tap does not also press what appears under it. */
export function pauseTaps() {
  const { style } = document.body;
  style.pointerEvents = "none";
  setTimeout(() => style.removeProperty("pointer-events"), DOUBLE_TAP_MS);
}

/** Put a Close button beside each dialog's heading. */
export function setUpDialogs() {
  for (const heading of document.querySelectorAll("dialog h2")) {
    const click = () => heading.closest("dialog")?.close();
    const header = html("div", { class: "row spread" });
    heading.replaceWith(header);
    header.append(heading, html("button", { type: "button", class: "quiet", click }, "Close"));
  }
}

/** @param {HTMLInputElement} field */
export const wordsIn = (field) => field.value.split(/[\s,]+/).filter(Boolean);

/**
 * Take a file that is chosen in a file input, or dropped anywhere on the page.
 * @param {HTMLInputElement} chooser
 * @param {(file: File) => unknown} handle
 */
export function onFile(chooser, handle) {
  chooser.addEventListener("change", () => {
    if (chooser.files?.length) handle(chooser.files[0]);
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    handle(event.dataTransfer.files[0]);
  });
}

/**
 * Copy a field's text, and confirm it. A page served to another device is not a secure context and
 * has no clipboard, so there the text is selected instead.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {HTMLElement} region
 */
export async function copy(field, region) {
  try {
    await navigator.clipboard.writeText(field.value);
    say(region, "Copied.");
  } catch {
    field.focus();
    field.select();
    say(region, "Selected, for you to copy.");
  }
}

/**
 * Such as "1 word" or "1,024 words".
 * @param {number | bigint} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;
}
