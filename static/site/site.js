// What every page does.

import "./forms.js";
import "./keys.js";
import "./sheets.js";
import "./toasts.js";

for (const field of document.querySelectorAll("[data-time-zone]")) {
  field.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
}

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-select]")) target.select();
});

// Going back for real keeps the earlier page's filters and its scroll position.
document.querySelector("[data-retraces]")?.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey || location.hash || history.length < 2) return;
  if (document.referrer.split("?")[0] !== event.currentTarget.href) return;
  event.preventDefault();
  history.back();
});

// On a phone, the chosen chip of a row that scrolls may start out of sight.
for (const chip of document.querySelectorAll(".scroller .chip:is([aria-current], [aria-pressed=true], :has(:checked))")) {
  const row = chip.parentElement;
  row.scrollLeft = chip.offsetLeft - (row.clientWidth - chip.offsetWidth) / 2;
}
