// Chooses between a dress and separates, and lists the cores: main pieces and shoes.

import { orElse } from "../order.js";
import { listForNeeded } from "./pool.js";
import { listCombinations, makeShortlist } from "./search.js";

const SEPARATES = ["upper", "lower"];

/**
 * The outfit comes from the first tier. Later ones only supply alternatives.
 * @param {Engine.Fitting} fitting
 * @returns {Generator<Engine.Combination[]>}
 */
export function* listCoreTiers(fitting) {
  const { day, pool, staying } = fitting;
  const pinned = fitting.pins.map((pin) => pin.slot);
  if (pinned.includes("one_piece")) {
    yield combine(fitting, {});
    return;
  }
  const mayWearDress = !SEPARATES.some((slot) => pinned.includes(slot));
  let dresses = mayWearDress ? pool.in_season.one_piece : [];
  const separates = gatherSeparates(fitting);
  const isComplete = Object.entries(separates).every(
    ([slot, pieces]) => pieces.length || pinned.includes(slot),
  );
  if (mayWearDress && !dresses.length && !isComplete) dresses = pool.out_of_season.one_piece;
  const firstChoices = listFirstChoices(dresses, fitting);
  if (firstChoices.length) yield combine(fitting, { one_piece: firstChoices });
  const inDresses = dresses.length ? combine(fitting, { one_piece: dresses }) : [];
  if (!dresses.length) yield combine(fitting, separates);
  else if (!isComplete) yield inDresses;
  else if (wantsDressFirst(day) && !firstChoices.length && !staying.length)
    yield* [combine(fitting, separates), inDresses];
  else if (SEPARATES.every((slot) => pool.in_season[slot].length))
    yield inDresses.concat(combine(fitting, separates));
  else yield* [inDresses, combine(fitting, separates)];
}

/** @param {Piece} piece @param {Engine.Day} day @returns {boolean} */
export function isTailoredEnough(piece, day) {
  return day.book.ask("core.is_tailored_enough", { piece });
}

/** @param {Engine.Day} day @returns {boolean} */
function wantsDressFirst(day) {
  return day.book.ask("core.wants_dress_first", { day });
}

/** @param {Engine.Fitting} fitting */
function gatherSeparates({ day, pool }) {
  const separates = Object.fromEntries(SEPARATES.map((slot) => [slot, listForNeeded(pool, slot)]));
  if (day.occasion === "formal") {
    const [inSeason, others] = [pool.in_season, pool.out_of_season].map((rack) =>
      rack.jacket.filter((each) => isTailoredEnough(each, day)),
    );
    separates.jacket = orElse(inSeason, others);
  }
  return separates;
}

/** @param {Piece[]} dresses @param {Engine.Fitting} fitting */
function listFirstChoices(dresses, { day, pins, staying }) {
  const hasSeparates = [...pins, ...staying].some((each) => SEPARATES.includes(each.slot));
  if (!wantsDressFirst(day) || hasSeparates || pins.some((pin) => pin.slot === "mid_layer"))
    return [];
  const rested = dresses.filter((dress) => isDue(dress, day));
  return orElse(
    staying.map((each) => each.piece).filter((piece) => dresses.includes(piece)),
    orElse(
      rested.filter((dress) => dress.formality === "formal"),
      rested,
    ),
  );
}

/** @param {Piece} piece @param {Engine.Day} day */
function isDue(piece, day) {
  const { figures } = day.book;
  const custom = day.book.ask("occasion.score_custom", { piece, slot: "one_piece", day });
  return (
    day.count_days_unworn(piece) >= figures.freshness.RECENT_DAYS &&
    !(day.request.history.recent_sets.length && day.recent_sets.has(piece.id)) &&
    (!custom || custom.points > figures.scale.MISFIT)
  );
}

/**
 * A slot that nothing fills is left out here and reported as a gap later.
 * @param {Engine.Fitting} fitting @param {Record<string, Piece[]>} main
 */
function combine(fitting, main) {
  const { day, pool, pins } = fitting;
  const candidates = { ...main, shoes: listForNeeded(pool, "shoes") };
  const isCore = (/** @type {Engine.Option} */ pin) =>
    pin.slot === "one_piece" || pin.slot in candidates;
  const columns = pins.filter(isCore).map((pin) => [pin]);
  for (const [slot, pieces] of Object.entries(candidates)) {
    const free = pieces.filter((piece) => pins.every((pin) => pin.piece !== piece));
    if (!free.length || pins.some((pin) => pin.slot === slot)) continue;
    columns.push(makeShortlist(fitting, free, slot, day.book.figures.core.SHORTLIST_SIZES[slot]));
  }
  return listCombinations(
    columns,
    pins.filter((pin) => !isCore(pin)),
    fitting.scorer,
  );
}
