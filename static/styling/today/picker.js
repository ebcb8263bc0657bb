// The rails from which pieces are picked by hand.

import { find, findAll, readData } from "../../site/dom.js";

const [search] = findAll("[data-narrows]", HTMLInputElement);
/** @param {string} text */
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// A hidden piece keeps its tick, so an outfit can be gathered over several searches.
search?.addEventListener("input", () => {
  const words = fold(search.value).split(/\s+/);
  for (const rail of findAll(".rails fieldset", HTMLElement)) {
    for (const tile of findAll(".tile", HTMLElement, rail)) {
      const known = fold(readData(tile, "words"));
      tile.hidden = !words.every((word) => known.includes(word));
    }
    rail.hidden = !rail.querySelector(".tile:not([hidden])");
  }
  find("[data-nothing-found]", HTMLElement).hidden = Boolean(
    document.querySelector(".rails fieldset:not([hidden])"),
  );
});

// Enter would save the outfit half made.
search?.addEventListener("keydown", (event) => {
  if (event.key === "Enter") event.preventDefault();
});
