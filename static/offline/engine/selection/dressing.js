// Step 5: pins, filters, the core, layers, then accessories.

import { prepareDay } from "../day.js";
import { listOnce, nameSet, sortBy } from "../order.js";
import { chooseAccessories, shortlistAccessories } from "./accessories.js";
import { listCoreTiers } from "./core.js";
import { chooseLayers, shortlistLayers } from "./layers.js";
import { placePieces, placePins } from "./pins.js";
import { gatherPool } from "./pool.js";
import { makeScorer } from "./scoring.js";
import { keepStaying, listMainIds, listWithin, pickFreshest } from "./search.js";

/** @param {Engine.Day} day @param {number} mostAlternatives @returns {Engine.Dressing} */
export function select(day, mostAlternatives = day.book.figures.dressing.MOST_ALTERNATIVES) {
  const { request } = day;
  const previous_ids = request.previous_ids.length ? request.previous_ids : recallPreviousIds(day);
  const fitting = prepareFitting(day, request.pinned_ids, previous_ids);
  const tiers = listCoreTiers(fitting);
  let cores = tiers.next().value;
  const { chosen, by_freshness, is_repeat } = pickFreshest(keepStaying(cores, fitting), day);
  const shown = [chosen];
  while (cores && shown.length <= mostAlternatives) {
    const other = findOtherCore(cores, shown, day);
    if (other) shown.push(other);
    else cores = tiers.next().value;
  }
  const [layers, accessories] = [shortlistLayers(fitting), shortlistAccessories(fitting)];
  const [outfit, ...alternatives] = shown.map((core) => {
    const worn = listOnce([...core.options, ...fitting.pins]);
    worn.push(...chooseLayers(worn, layers, fitting));
    if (worn.length) worn.push(...chooseAccessories(worn, accessories, fitting));
    return putInOrder(worn, day);
  });
  return { fitting, outfit, alternatives, previous_ids, by_freshness, is_repeat, is_exact: false };
}

/** @param {Engine.Day} day @param {string[]} ids @returns {Engine.Dressing} */
export function selectExactly(day, ids) {
  const fitting = prepareFitting(day, ids, []);
  return {
    fitting,
    outfit: putInOrder(fitting.pins, day),
    alternatives: [],
    previous_ids: day.request.previous_ids,
    by_freshness: false,
    is_repeat: false,
    is_exact: true,
  };
}

/** @param {Engine.Day} day @param {string[]} pinnedIds @param {string[]} previousIds @returns {Engine.Fitting} */
export function prepareFitting(day, pinnedIds, previousIds) {
  const scorer = makeScorer(day);
  const pins = placePins(pinnedIds, scorer);
  const staying = placePieces(previousIds, scorer).filter(
    (each) => !day.rejections.has(each.piece.id),
  );
  return { day, scorer, pool: gatherPool(day, pins), pins, staying };
}

/** Works out which outfit the rejections were made from. @param {Engine.Day} day @returns {string[]} */
function recallPreviousIds(day) {
  const rejections = [...day.rejections.values()].filter((each) => each.permanent);
  if (rejections.length === day.rejections.size) return [];
  const pinned_ids = day.request.pinned_ids.filter((id) => !day.rejections.has(id));
  const before = select(prepareDay(day.book, { ...day.request, rejections, pinned_ids }), 0);
  const ids = before.outfit.map((each) => each.piece.id);
  return ids.some((id) => day.rejections.has(id)) ? ids : [];
}

/**
 * It shares as few main pieces as it can with those already shown.
 * @param {Engine.Combination[]} cores @param {Engine.Combination[]} shown @param {Engine.Day} day
 */
function findOtherCore(cores, shown, day) {
  const good = listWithin(cores, day.book.figures.scale.VARIETY_MARGIN);
  const seen = shown.flatMap(listMainIds);
  const names = shown.map((each) => nameSet(listMainIds(each)));
  const isNew = (/** @type {Engine.Combination} */ core) =>
    !names.includes(nameSet(listMainIds(core)));
  const allNew = good.filter(
    (each) => !listMainIds(each).some((id) => seen.includes(id)) && isNew(each),
  );
  const others = allNew.length ? allNew : good.filter(isNew);
  return others.length ? pickFreshest(others, day).chosen : null;
}

/** @param {Engine.Option[]} options @param {Engine.Day} day */
function putInOrder(options, day) {
  const { SHOWN_ORDER } = day.book.figures.dressing;
  return sortBy(options, ({ piece, slot }) => [
    piece.type === "outerwear",
    SHOWN_ORDER.indexOf(slot),
  ]);
}
