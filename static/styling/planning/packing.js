// The trip's form and its checklist.

import { find, findAll, findTarget } from "../../site/dom.js";

// The last day cannot come before the first.
document.addEventListener(
  "change",
  (event) => {
    const start = findTarget(event, "[data-trip-dates] [name=start]", HTMLInputElement);
    if (!start?.form) return;
    const end = find("[name=end]", HTMLInputElement, start.form);
    if (end.value < start.value) end.value = start.value;
  },
  { capture: true },
);

// An occasion's heading ticks it for every day, or for none.
document.addEventListener("click", (event) => {
  const heading = findTarget(event, "[data-every-day]", HTMLElement);
  const table = heading?.closest("table");
  if (!heading || !table) return;
  const boxes = findAll(`[value="${heading.dataset.everyDay}"]`, HTMLInputElement, table);
  const wanted = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = wanted;
});

// A tick that did not reach the server must not look kept, unless the device keeps it.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const box = detail.elt;
  if (!(box instanceof HTMLInputElement && box.matches("[data-tick]"))) return;
  const unsent = new Event("tick-unsent", { bubbles: true, cancelable: true });
  if (detail.successful) box.defaultChecked = detail.requestConfig.formData.has("is_packed");
  else if (!box.dispatchEvent(unsent)) box.defaultChecked = box.checked;
  else box.checked = box.defaultChecked;
});
