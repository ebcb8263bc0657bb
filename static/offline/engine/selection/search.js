// Tries every combination of a shortlist per slot, and picks the freshest of the best.

import { compare, findLeast, listOnce, nameSet, orElse } from "../order.js";
import { MAIN_SLOTS } from "../pieces.js";

/** The more rested first. @param {Engine.Option} one @param {Engine.Option} two */
export function compareRest(one, two) {
  return one.staleness - two.staleness || two.days_unworn - one.days_unworn;
}

/**
 * Half for points and half for freshness. A linked set and whatever is staying always make it.
 * @param {Engine.Fitting} fitting @param {Piece[]} pieces @param {string} slot @param {number} size
 */
export function makeShortlist({ day, scorer, staying }, pieces, slot, size) {
  const { figures } = day.book;
  const ranked = pieces
    .map((piece) => scorer.place(piece, slot))
    .sort(
      (one, two) =>
        two.points - one.points || compareRest(one, two) || compare(one.piece.id, two.piece.id),
    );
  if (ranked.length <= Math.max(size, slot === "accessory" ? 0 : figures.fitting.TRY_ALL_UP_TO))
    return ranked;
  const half = Math.floor(size / 2);
  const others = ranked.slice(half);
  const rested = others
    .filter((each) => each.points >= ranked[0].points - figures.scale.MARGIN)
    .sort(compareRest);
  const shortlist = listOnce([...ranked.slice(0, half), ...rested, ...others]).slice(0, size);
  const kept = others.filter(
    ({ piece }) => day.partners.has(piece.id) || staying.some((each) => each.piece === piece),
  );
  return listOnce([...shortlist, ...kept]);
}

/**
 * One option from each column, scored with what is already worn. Null leaves a slot empty.
 * @param {(Engine.Option | null)[][]} columns @param {Engine.Option[]} beside @param {Engine.Scorer} scorer
 */
export function listCombinations(columns, beside, scorer) {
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
