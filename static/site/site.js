// What every page does.

import "./keys.js";
import "./sheets.js";
import "./toasts.js";

for (const field of document.querySelectorAll("[data-time-zone]")) {
  field.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
}

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-select]")) target.select();
});

// On a phone, the chosen chip of a row that scrolls may start out of sight.
for (const chip of document.querySelectorAll(".scroller .chip:is([aria-current], :has(:checked))")) {
  const row = chip.parentElement;
  row.scrollLeft = chip.offsetLeft - (row.clientWidth - chip.offsetWidth) / 2;
}
