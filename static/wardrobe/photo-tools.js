// Forms that send a picture as soon as it is chosen, and pages that wait for one.

import { findTarget } from "../site/dom.js";

document.addEventListener("change", (event) =>
  findTarget(event, "[data-sends-itself]", HTMLFormElement)?.requestSubmit(),
);

// Waiting for a photo ends in a reload, which must not take away what the person has typed.
document.addEventListener("input", () => {
  for (const each of document.querySelectorAll("[data-awaits]")) each.remove();
});
