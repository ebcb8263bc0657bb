// The rails from which pieces are picked by hand.

import { find, findAll, findTarget, readData } from "../../site/dom.js";

// An outfit has one piece in each slot, so ticking a piece unticks the one that it replaces.
/** @type {Record<string, string[]>} */
const RIVALS = {
  upper: ["upper", "one_piece"],
  lower: ["lower", "one_piece"],
  one_piece: ["one_piece", "upper", "lower"],
  accessory: [],
};

const [rails] = findAll("[data-one-per-slot]", Element);

// On the way down, so that the flat-lay is asked for only after the rivals have gone.
rails?.addEventListener(
  "change",
  (event) => {
    const target = findTarget(event, "[data-slot]:checked", HTMLInputElement);
    const slot = target?.dataset.slot;
    if (!slot) return;
    const rivals = RIVALS[slot] ?? [slot];
    for (const box of findAll("[data-slot]:checked", HTMLInputElement, rails)) {
      if (box !== target && rivals.includes(readData(box, "slot"))) box.checked = false;
    }
  },
  { capture: true },
);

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
