// Gives each of a set of chosen pieces its slot.

import { STEPS } from "../language.js";
import { listOnce } from "../order.js";
import { assignSlots } from "../pieces.js";
import { CannotDressError } from "../purpose.js";
import { hasAny } from "../sets.js";

/** Unknown ids are passed over. @param {string[]} ids @param {Engine.Scorer} scorer */
export function placePieces(ids, scorer) {
  const pieces = listOnce(ids).flatMap((id) => scorer.day.pieces.get(id) ?? []);
  return assignSlots(pieces).map(({ piece, slot }) => scorer.place(piece, slot));
}

/** @param {string[]} ids @param {Engine.Scorer} scorer */
export function placePins(ids, scorer) {
  const { day } = scorer;
  if (ids.some((id) => !day.pieces.has(id))) {
    throw new CannotDressError(day.book.figures.pins.NOT_OWNED, STEPS.build);
  }
  return placePieces(
    ids.filter((id) => !day.rejections.has(id)),
    scorer,
  );
}

/**
 * What would have to come off for this to go on.
 * @param {Engine.Option} option @param {Engine.Option[]} worn @param {Engine.Day} day
 */
export function listRivals({ piece, slot }, worn, day) {
  if (slot !== "accessory") return worn.filter((each) => overlap(slot, each.slot));
  const { MOST_ORNAMENTS, ONE_AT_A_TIME } = day.book.figures.pins;
  const extras = worn.filter((each) => each.slot === "accessory");
  const places = ONE_AT_A_TIME.filter((/** @type {string} */ trait) => piece.traits.has(trait));
  const alike = extras.filter(
    ({ piece: other }) => other.kind.name === piece.kind.name || hasAny(other.traits, places),
  );
  if (alike.length) return alike;
  const counted = extras.filter((each) => isCounted(each.piece));
  return counted.length >= MOST_ORNAMENTS && isCounted(piece) ? counted : [];
}

/** @param {Piece} piece */
function isCounted({ traits, always_worn }) {
  return traits.has("ornament") && !always_worn;
}

/** @param {string} first @param {string} second */
function overlap(first, second) {
  const both = [first, second];
  return (
    first === second ||
    (both.includes("one_piece") && (both.includes("upper") || both.includes("lower")))
  );
}
