// The rails from which pieces are picked by hand.

import { find, findAll, readData } from "../../site/dom.js";

const [search] = findAll("[data-narrows]", HTMLInputElement);

/**
 * Null lets every piece through: there are no words, or the server cannot be asked.
 * @param {HTMLInputElement} field
 * @returns {Promise<Set<string> | null>}
 */
async function findMatches(field) {
  if (!field.value.trim()) return null;
  const query = new URLSearchParams({ q: field.value });
  const answer = await fetch(`${readData(field, "narrows")}?${query}`).catch(() => null);
  return answer?.ok ? new Set((await answer.json()).ids) : null;
}

// A hidden piece keeps its tick, so an outfit can be gathered over several searches.
search?.addEventListener("input", async () => {
  const asked = search.value;
  const matches = await findMatches(search);
  if (asked !== search.value) return;
  for (const rail of findAll(".rails fieldset", HTMLElement)) {
    for (const tile of findAll(".tile", HTMLElement, rail)) {
      tile.hidden = matches !== null && !matches.has(readData(tile, "itemId"));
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
