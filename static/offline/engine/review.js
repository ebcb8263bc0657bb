// Says what is now wrong with an outfit that was settled earlier, and finds the least mend.

import { prepareDay } from "./day.js";
import { STEPS, writeLine } from "./language.js";
import { compare, listPairs, nameSet } from "./order.js";
import { MAIN_SLOTS, TORSO_SLOTS } from "./pieces.js";
import { prepareFitting, select } from "./selection/dressing.js";
import { hasOuterwear } from "./selection/layers.js";
import { placePieces } from "./selection/pins.js";
import { joinMet } from "./selection/pool.js";
import { hasAny } from "./sets.js";

/** @typedef {{verdict: Engine.Verdict, cost: number, isFirm: boolean, id?: string}} Fault */

/**
 * @param {Engine.Day} day @param {string[]} ids
 * @param {{binned: Map<string, string>, spared: Set<string>}} around
 * @returns {OutfitReview}
 */
export function review(day, ids, { binned, spared }) {
  const fitting = prepareFitting(day, [], []);
  const faults = listFaults(ids, fitting);
  const mended = faults.length ? mend(ids, faults, fitting, spared) : [];
  const after = mended.length ? listFaults(mended, fitting) : faults;
  const [found, left] = [faults, after].map((some) => new Set(some.map(nameFault)));
  const told = faults.filter((each) => each.isFirm || !left.has(nameFault(each)));
  const lost = after.filter((each) => each.isFirm && !each.id && !found.has(nameFault(each)));
  const [notes, losses] = [told, lost].map((some) =>
    some.map((each) => word(each, day, binned, !left.has(nameFault(each))).text),
  );
  return { notes: [...new Set(notes)], mended, losses };
}

/** @param {Engine.Day} day @param {string[]} ids */
export function hasNoFault(day, ids) {
  return !listFaults(ids, prepareFitting(day, [], [])).length;
}

/** @param {Fault} fault */
function nameFault({ verdict, id }) {
  return JSON.stringify([verdict.message, verdict.params?.label, id]);
}

/** @param {string[]} ids @param {Engine.Fitting} fitting */
function listFaults(ids, fitting) {
  const { day, pool, scorer } = fitting;
  const { review: figures, needs, scale } = day.book.figures;
  const outfit = placePieces(ids, scorer);
  const gone = ids.filter((id) => !day.pieces.has(id));
  /** @type {Fault[]} */
  const faults = gone.map((id) => ({
    verdict: figures.DELETED,
    cost: figures.UNWEARABLE,
    isFirm: true,
    id,
  }));
  for (const option of outfit.filter(({ piece }) => !day.request.pinned_ids.includes(piece.id))) {
    const { id } = option.piece;
    const isFirm = pool.barred.has(id);
    const verdict = isFirm ? pool.objections.get(id) : listObjections(option, outfit, fitting)[0];
    if (!verdict) continue;
    const isAbsolute = figures.ABSOLUTE_RULES.includes(verdict.rule);
    const bar = isAbsolute ? figures.UNWEARABLE : figures.OUT_OF_PLACE;
    faults.push({ verdict, cost: isFirm ? bar : -verdict.points, isFirm, id });
  }
  const [met, atHand] = [joinMet(outfit), Object.values(pool.racks).flat()];
  for (const need of day.code.needs.filter((each) => !met.has(each))) {
    if (need.is_optional && !atHand.some(need.fits)) continue;
    const verdict = day.book.ask("review.word_need", { need });
    const cost = needs.WORTH[need.source][Number(need.is_optional)];
    faults.push({ verdict, cost, isFirm: !need.is_optional });
  }
  const filled = outfit.map((each) => each.slot);
  const needed = filled.includes("one_piece") ? [] : ["upper", "lower"];
  if (!day.climate.is_home) needed.push("shoes");
  for (const slot of needed.filter((each) => !filled.includes(each)))
    faults.push({ verdict: figures.HOLES[slot], cost: figures.EMPTY_PLACE, isFirm: !gone.length });
  if (day.climate.needs_outerwear && !hasOuterwear(outfit, day))
    faults.push({ verdict: figures.HOLES.coat, cost: scale.FOR_THE_CODE, isFirm: true });
  return faults;
}

/** @param {Engine.Option} option @param {Engine.Option[]} outfit @param {Engine.Fitting} fitting */
function listObjections(option, outfit, { day, scorer }) {
  const { MISFIT, OUT_OF_RANGE } = day.book.figures.scale;
  const { slot, doubts, verdicts } = option;
  const under = outfit.filter((each) => slot === "mid_layer" && TORSO_SLOTS.includes(each.slot));
  return [
    ...doubts.filter((each) => each.points <= OUT_OF_RANGE),
    ...verdicts.filter((each) => each.message && each.points <= MISFIT),
    ...verdicts.filter((each) => slot === "accessory" && each.message === "rain.dry_day"),
    ...under
      .flatMap((each) => scorer.judgePair(each, option))
      .filter((each) => each.message === "layer.surplus" && each.points <= MISFIT),
  ];
}

/** @param {string[]} ids @param {Fault[]} faults @param {Engine.Fitting} fitting @param {Set<string>} spared */
function mend(ids, faults, fitting, spared) {
  const { day, scorer } = fitting;
  const sum = (/** @type {Fault[]} */ some) => some.reduce((total, { cost }) => total + cost, 0);
  const sound = ids.filter((id) => faults.every((each) => each.id !== id));
  /** @type {string[]} */
  let best = [];
  let least = [sum(faults), -1];
  for (const request of listTries(day.request, sound, spared)) {
    const tried = dropTrimmings(select(prepareDay(day.book, request), 0).outfit, ids, day);
    const placed = placePieces(tried, scorer);
    const clashes = listPairs(placed).filter(
      ([one, two]) => scorer.scorePair(one, two) <= day.book.figures.scale.MISFIT,
    );
    const main = placed.filter((each) => MAIN_SLOTS.includes(each.slot));
    const isRepeat = day.recent_sets.has(nameSet(main.map((each) => each.piece.id)));
    const rank = [sum(listFaults(tried, fitting)), clashes.length + Number(isRepeat)];
    if (tried.length && compare(rank, least) < 0) [best, least] = [tried, rank];
    if (compare(least, [0, 0]) === 0) break;
  }
  return best;
}

/** @param {DressingRequest} request @param {string[]} sound @param {Set<string>} spared @returns {DressingRequest[]} */
function listTries(request, sound, spared) {
  const rested = request.closet.map((piece) =>
    spared.has(piece.id) && !sound.includes(piece.id) && TORSO_SLOTS.includes(piece.slots[0])
      ? { ...piece, availability: "in_laundry" }
      : piece,
  );
  return (spared.size ? [rested, request.closet] : [rested]).flatMap((closet) => [
    { ...request, closet, pinned_ids: sound, previous_ids: sound },
    { ...request, closet, previous_ids: sound },
  ]);
}

/** @param {Engine.Option[]} outfit @param {string[]} before @param {Engine.Day} day */
function dropTrimmings(outfit, before, day) {
  const hasRoom = before.some(
    (id) =>
      day.pieces.get(id)?.kind.slot === "accessory" && outfit.every((each) => each.piece.id !== id),
  );
  const isUseful = (/** @type {Engine.Option} */ { piece, met }) =>
    met.length || piece.always_worn || hasAny(piece.traits, day.book.figures.review.USEFUL_TRAITS);
  return outfit
    .filter((e) => hasRoom || e.slot !== "accessory" || before.includes(e.piece.id) || isUseful(e))
    .map((each) => each.piece.id);
}

/** @param {Fault} fault @param {Engine.Day} day @param {Map<string, string>} binned @param {boolean} isCured */
function word({ verdict, id = "" }, { book, pieces }, binned, isCured) {
  const { IN_THE_BIN, WEATHER_PACK } = book.figures.review;
  const [piece, name] = [pieces.get(id), binned.get(id)];
  if (piece) {
    const isWeather = verdict.rule.startsWith(WEATHER_PACK);
    const said = isWeather ? { ...verdict, message: "review.weather" } : verdict;
    return writeLine(book, said, STEPS.filter, [piece]);
  }
  if (name)
    return writeLine(book, { ...IN_THE_BIN, params: { name: { quoted: name } } }, STEPS.filter);
  const said = isCured && !id ? { ...verdict, message: "review.needs" } : verdict;
  return writeLine(book, said, STEPS.gaps);
}

/** Null if the evening's outfit is a change of clothes. @param {DressingResult} evening @param {string[]} dayIds */
export function listTakenAlong({ outfit }, dayIds) {
  const added = outfit.filter(({ piece }) => !dayIds.includes(piece.id));
  const clothes = added.filter((each) => each.slot !== "accessory");
  const isMain = (/** @type {{slot: string}} */ { slot }) => MAIN_SLOTS.includes(slot);
  const isNear = outfit.some(isMain) && clothes.length <= 1 && !clothes.some(isMain);
  return isNear ? added.map((each) => each.piece) : null;
}
