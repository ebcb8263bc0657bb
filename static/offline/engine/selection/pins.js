// Gives each of a set of chosen pieces its slot.

import { joinWords, STEPS } from "../language.js";
import { listOnce } from "../order.js";
import { assignSlots } from "../pieces.js";
import { CannotDressError } from "../purpose.js";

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
  const pins = placePieces(
    ids.filter((id) => !day.rejections.has(id)),
    scorer,
  );
  for (const [index, pin] of pins.entries()) {
    const rivals = listRivals(pin, pins.slice(0, index), day);
    if (!rivals.length) continue;
    const names = joinWords([...rivals, pin].map((each) => each.piece.name));
    throw new CannotDressError(day.book.ask("pins.word_clash", { names }), STEPS.build);
  }
  return pins;
}

/**
 * What would have to come off for this to go on.
 * @param {Engine.Option} option @param {Engine.Option[]} worn @param {Engine.Day} day
 */
export function listRivals({ piece, slot }, worn, day) {
  if (slot !== "accessory") return worn.filter((each) => overlap(slot, each.slot));
  const { MOST_ACCESSORIES, ONE_AT_A_TIME } = day.book.figures.pins;
  const accessories = worn.filter((each) => each.slot === "accessory");
  const alike = accessories.filter(
    ({ piece: other }) =>
      other.kind.name === piece.kind.name ||
      other.traits.some((trait) => ONE_AT_A_TIME.includes(trait) && piece.traits.includes(trait)),
  );
  if (alike.length) return alike;
  const counted = accessories.filter((each) => !each.piece.always_worn);
  return counted.length >= MOST_ACCESSORIES && !piece.always_worn ? counted : [];
}

/** @param {string} first @param {string} second */
function overlap(first, second) {
  const both = [first, second];
  return (
    first === second ||
    (both.includes("one_piece") && (both.includes("upper") || both.includes("lower")))
  );
}
