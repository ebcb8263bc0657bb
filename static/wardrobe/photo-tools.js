// The pictures on an item's page.

document.addEventListener("change", ({ target }) => target.closest("[data-sends-itself]")?.requestSubmit());

// Waiting for a photo ends in a reload, which must not take away what the person has typed.
document.addEventListener("input", () => document.querySelectorAll("[data-awaits]").forEach((each) => each.remove()));
