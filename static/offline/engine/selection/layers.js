// Chooses the mid layer, jacket and coat to go over a core.

import { compare, findLeast, listOnce, orElse } from "../order.js";
import { LAYER_SLOTS } from "../pieces.js";
import { keepStaying, listCombinations, listMetBy, listWithin, pickFreshest } from "./search.js";

/** @param {Engine.Option[]} worn @param {Engine.Fitting} fitting */
export function chooseLayers(worn, fitting) {
  const { day, scorer, pool, shortlists } = fitting;
  const { MARGIN, STAYING_MARGIN } = day.book.figures.scale;
  const mates = worn
    .flatMap(({ piece }) => day.mates.get(piece.id) ?? [])
    .filter((mate) => !pool.barred.has(mate.id))
    .map((mate) => scorer.place(mate, mate.kind.slot));
  const columns = LAYER_SLOTS.filter((slot) => worn.every((each) => each.slot !== slot)).map(
    (slot) => {
      const free = listOnce([...shortlists[slot], ...mates]).filter(
        (option) => option.slot === slot && worn.every((each) => each.piece !== option.piece),
      );
      const isNeeded = slot === "coat" && day.book.ask("layers.needs_coat", { day });
      return free.length && isNeeded ? free : [null, ...free];
    },
  );
  let found = listCombinations(columns, worn, listMetBy(fitting, ["accessory"]), scorer);
  if (day.climate.needs_outerwear) {
    const wearable = listWithin(found, STAYING_MARGIN * 2);
    found = orElse(
      wearable.filter((each) => hasAnyOuterwear([...worn, ...each.options])),
      found,
    );
  }
  found = keepStaying(found, fitting);
  // Points alone decide how many layers to wear, and whether one keeps the rain off.
  const describe = (/** @type {Engine.Combination} */ { options }) => [
    day.climate.wants_raincoat && !options.some((each) => each.piece.waterproof),
    options.length,
    options.map((each) => each.slot),
  ];
  const cover = describe(findLeast(listWithin(found, 0), describe));
  const alike = listWithin(found, MARGIN).filter((each) => compare(describe(each), cover) === 0);
  return pickFreshest(alike, day).chosen.options;
}

/** @param {Engine.Option[]} worn @param {Engine.Day} day */
export function hasOuterwear(worn, day) {
  if (day.occasion === "gym") return worn.some((each) => LAYER_SLOTS.includes(each.slot));
  const lightWillDo = day.climate.low_f >= day.book.figures.climate.LIGHT_OUTERWEAR_FROM_F;
  return lightWillDo ? hasAnyOuterwear(worn) : worn.some((each) => each.slot === "coat");
}

/** @param {Engine.Option[]} worn */
function hasAnyOuterwear(worn) {
  return worn.some(
    ({ piece, slot }) => slot === "jacket" || slot === "coat" || piece.type === "outerwear",
  );
}
