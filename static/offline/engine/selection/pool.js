// Step 4: sorts the closet into what can be worn today, slot by slot.

import { orElse } from "../order.js";
import { INDOOR_LAYER_SLOTS, TORSO_SLOTS } from "../pieces.js";

/** @param {Engine.Day} day @param {Engine.Option[]} pins @returns {Engine.Pool} */
export function gatherPool(day, pins = []) {
  const { book } = day;
  const makeRack = () =>
    Object.fromEntries(book.figures.terms.SLOTS.map((/** @type {string} */ slot) => [slot, []]));
  /** @type {Engine.Pool} */
  const pool = {
    in_season: makeRack(),
    out_of_season: makeRack(),
    covers: [],
    objections: new Map(),
  };
  for (const piece of day.pieces.values()) {
    const barred = findObjection(piece, day);
    const objection = barred ?? findObjection(piece, day, book.list("season_filters"));
    if (objection) pool.objections.set(piece.id, objection);
    if (barred) continue;
    for (const slot of piece.slots)
      (objection ? pool.out_of_season : pool.in_season)[slot].push(piece);
  }
  if (day.fit.modesty_preference) {
    pool.covers = listCovers(pool, day, pins);
    dropUncovered(pool, day);
  }
  return pool;
}

/** @param {Piece} piece @param {Engine.Day} day @returns {Engine.Verdict | null} */
export function findObjection(piece, day, filters = day.book.list("filters")) {
  const scope = { piece, day };
  for (const bar of filters) {
    const verdict = bar(scope);
    if (verdict) return verdict;
  }
  return null;
}

/** @param {Engine.Pool} pool @param {string} slot */
export function listForNeeded(pool, slot) {
  return orElse(pool.in_season[slot], pool.out_of_season[slot]);
}

/** @param {Piece} piece @param {Engine.Day} day @returns {boolean} */
export function needsCover(piece, day) {
  return day.book.ask("modesty.needs_cover", { piece, day });
}

/** @param {Piece} layer @param {Piece} piece @param {Engine.Day} day @returns {boolean} */
export function canCover(layer, piece, day) {
  return day.book.ask("modesty.can_cover", { layer, piece, day });
}

/** @param {Engine.Pool} pool @param {Engine.Day} day @param {Engine.Option[]} pins */
function listCovers(pool, day, pins) {
  return INDOOR_LAYER_SLOTS.flatMap((slot) => {
    const byDefault = pool.out_of_season[slot].filter((each) => !each.has_own_seasons);
    const free = [...pool.in_season[slot], ...byDefault].filter(
      (each) => !day.partners.has(each.id),
    );
    return orElse(
      pins.filter((pin) => pin.slot === slot).map((pin) => pin.piece),
      free,
    );
  });
}

/** @param {Engine.Pool} pool @param {Engine.Day} day */
function dropUncovered(pool, day) {
  // One layer of each cut answers for the rest, which keeps a large closet linear.
  const cuts = [
    ...new Map(
      pool.covers.map((each) => [`${each.slots} ${each.sleeve} ${each.neckline}`, each]),
    ).values(),
  ];
  for (const rack of [pool.in_season, pool.out_of_season]) {
    for (const slot of TORSO_SLOTS) {
      rack[slot] = rack[slot].filter((piece) => {
        const isCovered =
          !needsCover(piece, day) || cuts.some((layer) => canCover(layer, piece, day));
        if (!isCovered) pool.objections.set(piece.id, day.book.figures.modesty.UNCOVERED);
        return isCovered;
      });
    }
  }
}
