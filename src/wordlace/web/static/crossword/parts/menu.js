/** A button that opens a short list of actions. */

import { html } from "../../common/dom.js";

/** @typedef {{label: string, run: () => unknown}} Action */

const GAP = 4;

/**
 * @param {import("../../common/dom.js").Attributes} attributes Those of the button.
 * @param {Node | string} face
 * @param {() => (Action | false)[]} actions Asked for at each opening.
 */
export function menuButton(attributes, face, actions) {
  const list = html("div", { class: "actions", popover: "auto" });
  const opener = html("button", { class: "quiet", ...attributes }, face);
  opener.popoverTargetElement = list;
  /** @param {Action} action */
  const itemOf = ({ label, run }, at = 0) => {
    const click = () => {
      list.hidePopover();
      run();
    };
    return html("button", { click, autofocus: at === 0 }, label);
  };
  list.addEventListener("beforetoggle", (event) => {
    if (event.newState !== "open") return;
    list.replaceChildren(
      ...actions()
        .filter((each) => each !== false)
        .map(itemOf),
    );
    requestAnimationFrame(() => place(list, opener.getBoundingClientRect()));
  });
  list.addEventListener("keydown", (event) => {
    const item = /** @type {HTMLElement} */ (event.target);
    const to = { ArrowDown: item.nextElementSibling, ArrowUp: item.previousElementSibling };
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    /** @type {HTMLElement | null} */ (to[event.key])?.focus();
  });
  return html("span", { class: "menu-button" }, opener, list);
}

/**
 * Put the list under its button, or as near as the screen allows.
 * @type {(list: HTMLElement, anchor: DOMRect) => void}
 */
function place(list, { right, bottom }) {
  const { width, height } = list.getBoundingClientRect();
  list.style.left = `${Math.max(GAP, right - width)}px`;
  list.style.top = `${Math.max(GAP, Math.min(bottom + GAP, innerHeight - height - GAP))}px`;
}
