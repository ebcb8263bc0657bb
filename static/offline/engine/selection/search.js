// Tries every combination of a shortlist per slot, and picks the freshest of the best.

import { compare, findLeast, listOnce, nameSet, orElse } from "../order.js";
import { MAIN_SLOTS } from "../pieces.js";
import { joinMet, weighNeeds } from "./pool.js";

/** The more rested first. @param {Engine.Option} one @param {Engine.Option} two */
export function compareRest(one, two) {
  return one.staleness - two.staleness || two.days_unworn - one.days_unworn;
}

/**
 * Accessories have one for each kind, so that ten scarves do not crowd out the gloves.
 * @param {Omit<Engine.Fitting, "shortlists">} fitting
 */
export function makeShortlists(fitting) {
  const { pool, pins, scorer } = fitting;
  const shortlists = Object.entries(pool.racks).map(([slot, pieces]) => {
    const options = pieces
      .filter((piece) => pins.every((pin) => pin.piece !== piece))
      .map((piece) => scorer.place(piece, slot));
    const sort = (/** @type {Engine.Option} */ { piece }) =>
      slot === "accessory" ? `${piece.kind.name} ${piece.always_worn ? "True" : "False"}` : "";
    const sorts = options.map(sort);
    const listed = listOnce(sorts)
      .sort()
      .flatMap((each) =>
        shortlist(
          options.filter((_, at) => sorts[at] === each),
          slot,
          fitting,
        ),
      );
    return /** @type {const} */ ([slot, listed]);
  });
  return Object.fromEntries(shortlists);
}

/**
 * Each need's best, linked pieces and whatever is staying always make the list.
 * @param {Engine.Option[]} options @param {string} slot
 * @param {Omit<Engine.Fitting, "shortlists">} fitting
 */
function shortlist(options, slot, { day, staying }) {
  const { selection, scale } = day.book.figures;
  const ranked = options.sort(
    (one, two) =>
      two.points - one.points || compareRest(one, two) || compare(one.piece.id, two.piece.id),
  );
  if (slot !== "accessory" && ranked.length <= selection.TRY_ALL_UP_TO) return ranked;
  /** Half for points and half for freshness. @param {Engine.Option[]} among @param {number} size */
  const take = (among, size) => {
    const half = Math.floor(size / 2);
    const others = among.slice(half);
    const rested = others
      .filter((e) => e.points >= among[0].points - scale.MARGIN)
      .sort(compareRest);
    return listOnce([...among.slice(0, half), ...rested, ...others]).slice(0, size);
  };
  return listOnce([
    ...take(ranked, selection.SHORTLIST_SIZES[slot]),
    ...day.code.needs.flatMap((need) =>
      take(
        ranked.filter((each) => each.met.includes(need)),
        selection.TRIED_FOR_A_NEED,
      ),
    ),
    ...ranked.filter((each) => staying.includes(each) || each.piece.traits.has("linked")),
  ]);
}

/** The needs that some piece could meet in one of these slots. @param {Engine.Fitting} fitting @param {string[]} slots */
export function listMetBy({ pins, shortlists }, slots) {
  const free = slots.filter((slot) => slot === "accessory" || pins.every((e) => e.slot !== slot));
  return joinMet(free.flatMap((slot) => shortlists[slot]));
}

/**
 * One option from each column, scored with what is already worn. Null leaves a slot empty.
 * @param {(Engine.Option | null)[][]} columns @param {Engine.Option[]} beside
 * @param {Set<Engine.Need>} later The needs that could still be met after this.
 * @param {Engine.Scorer} scorer
 */
export function listCombinations(columns, beside, later, scorer) {
  /** @type {Engine.Combination[]} */
  let found = [{ points: 0, options: [] }];
  for (const column of columns) {
    const options = column.filter((each) => each !== null);
    const own = options.map((option) => scorer.scoreBeside(option, beside));
    const extended = column.includes(null) ? [...found] : [];
    for (const { points, options: worn } of found) {
      options.forEach((option, index) => {
        let total = points + own[index];
        for (const each of worn) total += scorer.scorePair(each, option);
        extended.push({ points: total, options: [...worn, option] });
      });
    }
    found = extended;
  }
  const met = joinMet(beside);
  for (const each of scorer.day.code.needs.length ? found : []) {
    const isNew = (/** @type {Engine.Need} */ need) =>
      !met.has(need) && each.options.some((option) => option.met.includes(need));
    each.points += weighNeeds(scorer.day, isNew, later);
  }
  return found;
}

/**
 * Narrows to those that keep the most of the previous outfit and still go together.
 * @param {Engine.Combination[]} found @param {Engine.Fitting} fitting
 */
export function keepStaying(found, { day, staying }) {
  if (!staying.length) return found;
  const near = listWithin(found, day.book.figures.scale.STAYING_MARGIN);
  const kept = near.map(({ options }) => options.filter((each) => staying.includes(each)).length);
  const most = kept.reduce((one, two) => Math.max(one, two));
  return near.filter((_, index) => kept[index] === most);
}

/** @param {Engine.Combination[]} found @param {Engine.Day} day */
export function pickFreshest(found, day) {
  const { VARIETY_MARGIN, MARGIN } = day.book.figures.scale;
  const good = listWithin(found, VARIETY_MARGIN);
  const unrepeated = day.recent_sets.size ? good.filter((each) => !isRepeat(each, day)) : good;
  const near = listWithin(orElse(unrepeated, good), hasWears(day) ? MARGIN : 0);
  const chosen = findLeast(near, rankFreshness);
  const strongest = findLeast(listWithin(good, 0), listIds);
  return { chosen, by_freshness: chosen !== strongest, is_repeat: !unrepeated.length };
}

/** @param {Engine.Combination[]} found @param {number} margin */
export function listWithin(found, margin) {
  const best = found.reduce((most, each) => Math.max(most, each.points), -Infinity);
  return found.filter((each) => each.points >= best - margin);
}

/** @param {Engine.Combination} combination */
export function listMainIds({ options }) {
  return options.filter((each) => MAIN_SLOTS.includes(each.slot)).map((each) => each.piece.id);
}

/** @param {Engine.Day} day */
function hasWears(day) {
  for (const _ in day.request.history.records) return true;
  return false;
}

/** @param {Engine.Combination} combination @param {Engine.Day} day */
function isRepeat(combination, day) {
  const ids = listMainIds(combination);
  return ids.length > 0 && day.recent_sets.has(nameSet(ids));
}

/** Averages, so that more or fewer pieces gain nothing. @param {Engine.Combination} combination */
function rankFreshness(combination) {
  let [staleness, daysUnworn, weight] = [0, 0, 0];
  for (const option of combination.options) {
    staleness += option.staleness * option.weight;
    daysUnworn += option.days_unworn * option.weight;
    weight += option.weight;
  }
  weight ||= 1;
  return [staleness / weight, -daysUnworn / weight, -combination.points, listIds(combination)];
}

/** @param {Engine.Combination} combination */
function listIds({ options }) {
  return options.map((each) => each.piece.id);
}
