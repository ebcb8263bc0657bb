// Step 4: sorts the closet into what can be worn today, slot by slot.

import { INDOOR_LAYER_SLOTS, LAYER_SLOTS, TORSO_SLOTS } from "../pieces.js";

/** @param {Engine.Day} day @returns {Engine.Pool} */
export function gatherPool(day) {
  const { book, code } = day;
  /** @type {string[]} */
  const slots = book.figures.terms.SLOTS;
  /** @type {Engine.Pool["objections"]} */
  const objections = new Map();
  const object = (/** @type {Piece} */ piece, /** @type {Engine.Verdict | null} */ verdict) =>
    verdict && objections.set(piece.id, verdict);
  const allowed = [...day.pieces.values()].filter((e) => !object(e, findObjection(e, day)));
  for (const piece of listUncovered(allowed, day)) object(piece, book.figures.modesty.UNCOVERED);
  const barred = new Set(objections.keys());
  /** @type {Record<string, Piece[]>[]} */
  const [clear, doubtful] = [0, 1].map(() => Object.fromEntries(slots.map((slot) => [slot, []])));
  for (const piece of allowed.filter((each) => !barred.has(each.id))) {
    const rack = object(piece, findObjection(piece, day, book.list("doubts"))) ? doubtful : clear;
    for (const slot of piece.slots) rack[slot].push(piece);
  }
  const pressing = code.needs.filter((need) => !need.is_optional || need.source !== "situation");
  const racks = slots.map((slot) => {
    const isEmpty = !clear[slot].length && mustBeFilled(slot, clear, day);
    const isCalled = (/** @type {Piece} */ piece) =>
      isEmpty || piece.always_worn || pressing.some((need) => need.fits(piece));
    return [slot, [...clear[slot], ...doubtful[slot].filter(isCalled)]];
  });
  const sound = slots.filter((slot) => clear[slot].length);
  return { racks: Object.fromEntries(racks), sound, objections, barred };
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

/** The needs that any of these meets. @param {Engine.Option[]} options */
export function joinMet(options) {
  return new Set(options.flatMap((option) => option.met));
}

/**
 * What meeting some needs is worth. Those that a `later` stage could meet share one nudge.
 * @param {Engine.Day} day @param {(need: Engine.Need) => boolean} isCounted
 * @param {Set<Engine.Need>} [later]
 */
export function weighNeeds({ code, book }, isCounted, later) {
  const { WORTH, EARLY } = book.figures.needs;
  const counted = code.needs.filter(isCounted);
  const now = counted.filter((need) => !later?.has(need));
  return now.reduce(
    (sum, need) => sum + WORTH[need.source][Number(need.is_optional)],
    now.length < counted.length ? EARLY : 0,
  );
}

/** @param {string} slot @param {Record<string, Piece[]>} clear @param {Engine.Day} day */
function mustBeFilled(slot, clear, day) {
  if (slot === "one_piece") return !(clear.upper.length && clear.lower.length);
  if (slot === "coat") return day.climate.needs_outerwear;
  return slot !== "accessory" && !LAYER_SLOTS.includes(slot);
}

/** What falls short of the person's modesty, where no layer makes it good. @param {Piece[]} pieces @param {Engine.Day} day */
function listUncovered(pieces, { code }) {
  return code.needs
    .filter((need) => need.source === "cover" && !need.is_optional)
    .filter((need) => !pieces.some((e) => INDOOR_LAYER_SLOTS.includes(e.kind.slot) && need.fits(e)))
    .flatMap((need) => pieces.filter((e) => TORSO_SLOTS.includes(e.kind.slot) && !need.fits(e)));
}
