// The rails from which pieces are picked by hand.

// An outfit has one piece in each slot, so ticking a piece unticks the one that it replaces.
const RIVALS = {
  upper: ["upper", "one_piece"],
  lower: ["lower", "one_piece"],
  one_piece: ["one_piece", "upper", "lower"],
  accessory: [],
};

// On the way down, so that the flat-lay is asked for only after the rivals have gone.
document.querySelector("[data-one-per-slot]")?.addEventListener(
  "change",
  ({ target, currentTarget }) => {
    const { slot } = target.dataset;
    if (!slot || !target.checked) return;
    const rivals = RIVALS[slot] ?? [slot];
    for (const box of currentTarget.querySelectorAll("[data-slot]:checked")) {
      if (box !== target && rivals.includes(box.dataset.slot)) box.checked = false;
    }
  },
  { capture: true },
);

const search = document.querySelector("[data-narrows]");
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// A hidden piece keeps its tick, so an outfit can be gathered over several searches.
search?.addEventListener("input", () => {
  const words = fold(search.value).split(/\s+/);
  for (const rail of document.querySelectorAll(".rails fieldset")) {
    for (const tile of rail.querySelectorAll(".tile")) {
      const known = fold(tile.dataset.words);
      tile.hidden = !words.every((word) => known.includes(word));
    }
    rail.hidden = !rail.querySelector(".tile:not([hidden])");
  }
  document.querySelector("[data-nothing-found]").hidden = Boolean(document.querySelector(".rails fieldset:not([hidden])"));
});

// Enter would save the outfit half made.
search?.addEventListener("keydown", (event) => {
  if (event.key === "Enter") event.preventDefault();
});
