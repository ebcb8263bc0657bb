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
