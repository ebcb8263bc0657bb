// Narrows a closet to a capsule, as styling/engine/capsule.py does.

import { sortBy } from "../engine/order.js";

/**
 * The one that a day at home is dressed from. Of two that are in use, the lowest id counts.
 * @param {Sync.Records} records @param {string} on
 */
export function findCapsuleInUse({ capsules, today }, on = today) {
  const inUse = capsules.filter((each) => each.is_in_use && on >= today);
  return sortBy(inUse, (each) => each.id).at(0) ?? null;
}

/** What is always worn belongs to every capsule. @param {DeviceTables} tables @param {Piece[]} pieces @param {string[]} ids */
export function confine(tables, pieces, ids) {
  const inside = new Set(ids);
  return pieces.map((piece) =>
    inside.has(piece.id) || piece.always_worn || piece.availability === "retired"
      ? piece
      : { ...piece, traits: new Set([...piece.traits, tables.figures.pieces.OUTSIDE_CAPSULE]) },
  );
}

/** As though those were in the capsule. @param {DeviceTables} tables @param {Piece[]} pieces @param {string[]} ids */
export function admit(tables, pieces, ids) {
  const { OUTSIDE_CAPSULE } = tables.figures.pieces;
  return pieces.map((piece) =>
    piece.traits.has(OUTSIDE_CAPSULE) && ids.includes(piece.id)
      ? { ...piece, traits: new Set([...piece.traits].filter((e) => e !== OUTSIDE_CAPSULE)) }
      : piece,
  );
}
