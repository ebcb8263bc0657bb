// What the two picture editors share: touch, the arrow keys and saving.

import { showToast } from "../site/toasts.js";

const editor = document.getElementById("editor");
const toasts = document.getElementById("toasts");

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
export const saveButton = document.getElementById("save");

// `touch-action` is not enough: a quick stroke would still count as a fling, which swallows the next tap.
document.querySelector(".stage").addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });

export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

// Posts to one of the photo's actions and leaves, for the address that `locate` makes of the answer
// if it is given. On failure the work stays on the screen.
export async function save(action, body, locate) {
  const headers = { "X-CSRFToken": document.body.dataset.csrf };
  if (typeof body === "string") headers["Content-Type"] = "application/json";
  saveButton.disabled = true;
  const response = await fetch(`${editor.dataset.api}${action}/`, { method: "POST", headers, body }).catch(() => null);
  if (response?.ok) return location.replace(locate ? locate(await response.json()) : editor.dataset.back);
  const problems = (await response?.json().catch(() => null)) ?? {};
  complain(Object.values(problems).flat().join(" "));
  saveButton.disabled = false;
}

export function complain(text) {
  showToast(text || toasts.dataset.failed);
}
