// What the two picture editors share: touch, the arrow keys and saving.

import { find, readData } from "../site/dom.js";
import { showToast } from "../site/toasts.js";

const editor = find("#editor", HTMLElement);
const toasts = find("#toasts", HTMLElement);

/** @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
export const saveButton = find("#save", HTMLButtonElement);
export const undoButton = find("#undo", HTMLButtonElement);

// `touch-action` is not enough: a quick stroke would still count as a fling, which swallows the next tap.
find(".stage", HTMLElement).addEventListener("touchstart", (event) => event.preventDefault(), {
  passive: false,
});

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/**
 * Posts to one of the photo's actions and leaves. On failure the work stays on the screen.
 * @param {string} action
 * @param {string | FormData} [body]
 * @param {string} [onward] where to go instead of back
 */
export async function save(action, body, onward = readData(editor, "back")) {
  const headers = new Headers({ "X-CSRFToken": readData(document.body, "csrf") });
  if (typeof body === "string") headers.set("Content-Type", "application/json");
  saveButton.disabled = true;
  const response = await fetch(`${editor.dataset.api}${action}/`, {
    method: "POST",
    headers,
    body,
  }).catch(() => null);
  if (response?.ok) return location.replace(onward);
  const problems = (await response?.json().catch(() => null)) ?? {};
  complain(Object.values(problems).flat().join(" "));
  saveButton.disabled = false;
}

export function complain(text = "") {
  showToast(text || readData(toasts, "failed"));
}
