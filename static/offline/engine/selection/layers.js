// Chooses the mid layer, jacket and coat to go over a core.

import { compare, findLeast, listOnce, orElse } from "../order.js";
import { INDOOR_LAYER_SLOTS, LAYER_SLOTS, TORSO_SLOTS } from "../pieces.js";
import { canCover, listForNeeded, needsCover } from "./pool.js";
import {
  keepStaying,
  listCombinations,
  listWithin,
  makeShortlist,
  pickFreshest,
} from "./search.js";

/** @param {Engine.Fitting} fitting */
export function shortlistLayers(fitting) {
  const { day, pool } = fitting;
  return Object.fromEntries(
    LAYER_SLOTS.map((slot) => {
      const pieces = isNeeded(slot, day) ? listForNeeded(pool, slot) : pool.in_season[slot];
      return [slot, makeShortlist(fitting, pieces, slot, day.book.figures.layers.SHORTLIST_SIZE)];
    }),
  );
}

/**
 * @param {Engine.Option[]} core @param {Record<string, Engine.Option[]>} shortlists
 * @param {Engine.Fitting} fitting
 */
export function chooseLayers(core, shortlists, fitting) {
  const { day } = fitting;
  const linked = listLinkedLayers(core, fitting);
  const worn = [...core, ...linked];
  const bare = findUncovered(worn, day);
  const columns = LAYER_SLOTS.filter((slot) => worn.every((each) => each.slot !== slot)).map(
    (slot) => {
      const covers = bare ? shortlistCovers(bare, slot, fitting) : [];
      const free = listOnce([...shortlists[slot], ...covers]).filter(({ piece }) =>
        worn.every((each) => each.piece !== piece),
      );
      return free.length && isNeeded(slot, day) ? free : [null, ...free];
    },
  );
  let found = listCombinations(columns, worn, fitting.scorer);
  if (bare)
    found = orElse(
      found.filter((each) => !findUncovered([...worn, ...each.options], day)),
      found,
    );
  if (day.climate.needs_outerwear && !shortlists.coat.length) {
    found = orElse(
      found.filter((each) => hasAnyOuterwear([...worn, ...each.options])),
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
  const near = listWithin(found, day.book.figures.scale.MARGIN);
  const alike = near.filter((each) => compare(describe(each), cover) === 0);
  return [...linked, ...pickFreshest(alike, day).chosen.options];
}

/** @param {Engine.Option[]} worn @param {Engine.Day} day */
export function hasOuterwear(worn, day) {
  const lightWillDo =
    day.climate.low_f >= day.book.figures.climate.LIGHT_OUTERWEAR_FROM_F || day.occasion === "gym";
  return lightWillDo ? hasAnyOuterwear(worn) : worn.some((each) => each.slot === "coat");
}

/** The top or dress that still lacks what modesty asks. @param {Engine.Option[]} worn @param {Engine.Day} day */
export function findUncovered(worn, day) {
  const layers = worn.filter((each) => INDOOR_LAYER_SLOTS.includes(each.slot));
  return worn.find(
    ({ piece, slot }) =>
      TORSO_SLOTS.includes(slot) &&
      needsCover(piece, day) &&
      !layers.some((layer) => canCover(layer.piece, piece, day)),
  )?.piece;
}

/** @param {Engine.Option[]} worn */
function hasAnyOuterwear(worn) {
  return worn.some(
    ({ piece, slot }) => slot === "jacket" || slot === "coat" || piece.type === "outerwear",
  );
}

/** @param {Engine.Option[]} worn @param {Engine.Fitting} fitting */
function listLinkedLayers(worn, { day, pool, scorer }) {
  const partners = worn
    .flatMap((each) => day.find_partner(each.piece) ?? [])
    .filter(
      (partner) => !pool.objections.has(partner.id) && worn.every((each) => each.piece !== partner),
    );
  return LAYER_SLOTS.flatMap((slot) => {
    const partner = partners.findLast((each) => each.kind.slot === slot);
    return partner && worn.every((each) => each.slot !== slot) ? [scorer.place(partner, slot)] : [];
  });
}

/** @param {string} slot @param {Engine.Day} day */
function isNeeded(slot, day) {
  return slot === "coat" && day.climate.needs_outerwear;
}

/** @param {Piece} bare @param {string} slot @param {Engine.Fitting} fitting */
function shortlistCovers(bare, slot, fitting) {
  const { day, pool } = fitting;
  const covers = pool.covers.filter(
    (layer) => layer.kind.slot === slot && canCover(layer, bare, day),
  );
  return makeShortlist(fitting, covers, slot, day.book.figures.layers.SHORTLIST_SIZE);
}
