// A `<dialog class="sheet">` opens when htmx fills it, or from a control that names it.

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target.matches("dialog.sheet") && !detail.target.open) detail.target.showModal();
});

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  // A sheet has no padding, so only a click on its backdrop lands on the dialog itself.
  if (target.matches("dialog.sheet") || target.closest("[data-closes]")) target.closest("dialog")?.close();
});

// Going back must not land in the sheet that led away.
addEventListener("pagehide", () => document.querySelector("dialog.sheet[open]")?.close());
