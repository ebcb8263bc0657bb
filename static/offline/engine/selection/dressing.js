// Step 5: pins, filters, the core, layers, then accessories.

import { prepareDay } from "../day.js";
import { listOnce, listPairs, nameSet, sortBy } from "../order.js";
import { LAYER_SLOTS, MAIN_SLOTS } from "../pieces.js";
import { chooseAccessories } from "./accessories.js";
import { chooseLayers } from "./layers.js";
import { placePieces, placePins } from "./pins.js";
import { gatherPool, joinMet, weighNeeds } from "./pool.js";
import { makeScorer } from "./scoring.js";
import {
  keepStaying,
  listCombinations,
  listMainIds,
  listMetBy,
  listWithin,
  makeShortlists,
  pickFreshest,
} from "./search.js";

/** @param {Engine.Day} day @param {number} mostAlternatives @returns {Engine.Dressing} */
export function select(day, mostAlternatives = day.book.figures.selection.MOST_ALTERNATIVES) {
  const { request } = day;
  const previous_ids = request.previous_ids.length ? request.previous_ids : recallPreviousIds(day);
  const fitting = prepareFitting(day, request.pinned_ids, previous_ids);
  const first = chooseOutfit(fitting, []);
  // The sweater that was to meet a need does not go over every top.
  const [met, byLayers] = [joinMet(first.outfit), listMetBy(fitting, LAYER_SLOTS)];
  const stranded = [...listMetBy(fitting, MAIN_SLOTS)].filter(
    (e) => byLayers.has(e) && !met.has(e),
  );
  const { cores, outfit, chosen, by_freshness, is_repeat } = stranded.length
    ? chooseOutfit(fitting, stranded)
    : first;
  const [tried, standard] = [[chosen], measureFaults(outfit, fitting)];
  /** @type {Engine.Option[][]} */
  const alternatives = [];
  const { MOST_CORES_TRIED } = day.book.figures.selection;
  while (alternatives.length < mostAlternatives && tried.length <= MOST_CORES_TRIED) {
    const core = findOtherCore(cores, tried, day);
    if (!core) break;
    tried.push(core);
    const other = complete(core, fitting);
    if (measureFaults(other, fitting).every((each, at) => each <= standard[at]))
      alternatives.push(other);
  }
  return { fitting, outfit, alternatives, previous_ids, by_freshness, is_repeat, is_exact: false };
}

/** @param {Engine.Fitting} fitting @param {Engine.Need[]} atOnce */
function chooseOutfit(fitting, atOnce) {
  const cores = listCores(fitting, atOnce);
  const pick = pickFreshest(keepStaying(cores, fitting), fitting.day);
  return { ...pick, cores, outfit: complete(pick.chosen, fitting) };
}

/**
 * Main pieces and shoes. A slot that nothing fills is left out.
 * @param {Engine.Fitting} fitting
 * @param {Engine.Need[]} atOnce These are not left for a layer or an accessory to meet.
 */
function listCores(fitting, atOnce) {
  const { day, pins, shortlists, scorer } = fitting;
  const isFree = (/** @type {string} */ slot) => pins.every((pin) => pin.slot !== slot);
  const separates = ["upper", "lower"].filter(isFree);
  let ways = [isFree("one_piece") ? separates : []];
  if (MAIN_SLOTS.every(isFree) && shortlists.one_piece.length) {
    ways = [["one_piece"], ...(separates.every((slot) => shortlists[slot].length) ? ways : [])];
  }
  const shoes = [
    ...(isFree("shoes") ? shortlists.shoes : []),
    ...(day.climate.is_home ? [null] : []),
  ];
  const held = pins.filter((pin) => MAIN_SLOTS.includes(pin.slot));
  const beside = pins.filter((pin) => !held.includes(pin));
  const later = listMetBy(fitting, [...LAYER_SLOTS, "accessory"]);
  for (const need of atOnce) later.delete(need);
  return ways.flatMap((slots) => {
    const columns = [...held.map((pin) => [pin]), ...slots.map((slot) => shortlists[slot]), shoes];
    return listCombinations(
      columns.filter((each) => each.length),
      beside,
      later,
      scorer,
    );
  });
}

/** @param {Engine.Combination} core @param {Engine.Fitting} fitting */
function complete(core, fitting) {
  const worn = listOnce([...core.options, ...fitting.pins]);
  worn.push(...chooseLayers(worn, fitting));
  if (worn.length) worn.push(...chooseAccessories(worn, fitting));
  return putInOrder(worn, fitting.day);
}

/** Unmet needs, doubts and bad pairs. @param {Engine.Option[]} outfit @param {Engine.Fitting} fitting */
function measureFaults(outfit, { day, scorer }) {
  const [met, clothes] = [joinMet(outfit), outfit.filter((each) => each.slot !== "accessory")];
  return [
    weighNeeds(day, (need) => !met.has(need)),
    clothes.reduce((sum, each) => sum + (each.doubts.length ? each.weight : 0), 0),
    listPairs(clothes).filter(
      ([one, two]) => scorer.scorePair(one, two) <= day.book.figures.scale.MISFIT,
    ).length,
  ];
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
  const fitting = { day, scorer, pool: gatherPool(day), pins, staying };
  return { ...fitting, shortlists: makeShortlists(fitting) };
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
  const good = listWithin(cores, day.book.figures.scale.MARGIN);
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
  const { SHOWN_ORDER } = day.book.figures.selection;
  return sortBy(options, ({ piece, slot }) => [
    piece.type === "outerwear",
    SHOWN_ORDER.indexOf(slot),
  ]);
}
