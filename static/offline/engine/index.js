// The outfit engine on a device. Like the server's, it has no network, storage, clock or chance.
//
// The rules, their thresholds and the trail's sentences all come from `tables`. What is written
// here is the reading of sentences, the selection, and the counting that the tables ask for.

import { openBook } from "./book.js";
import { prepareDay } from "./day.js";
import { CannotDressError, settlePurpose } from "./purpose.js";
import { assembleError, assembleResult } from "./report/assembly.js";
import { hasNoFault, review } from "./review.js";
import { select, selectExactly } from "./selection/dressing.js";
import { listSwaps } from "./swaps.js";

export { buildPiece } from "./pieces.js";
export { learnTaste } from "./taste.js";

/**
 * To regenerate, ask again with `rejections`, and with the last outfit as `previous_ids`.
 * @param {DeviceTables} tables @param {DressingRequest} request
 */
export function dress(tables, request) {
  const book = openBook(tables);
  return attempt(
    () => assembleResult(select(prepareDay(book, request))),
    (error) => assembleError(book, request, error),
  );
}

/**
 * The full result for exactly these pieces, less any that the request rejects.
 * @param {DeviceTables} tables @param {DressingRequest} request @param {string[]} ids
 */
export function explainOutfit(tables, request, ids) {
  const book = openBook(tables);
  return attempt(
    () => assembleResult(selectExactly(prepareDay(book, request), ids)),
    (error) => assembleError(book, request, error),
  );
}

/**
 * Everything that could take one piece's place, best first.
 * @param {DeviceTables} tables @param {DressingRequest} request
 * @param {string[]} outfitIds @param {string} id
 */
export function rankSwaps(tables, request, outfitIds, id) {
  return attempt(
    () => listSwaps(prepareDay(openBook(tables), request), outfitIds, id),
    () => [],
  );
}

/**
 * What is now wrong with an outfit that was settled earlier, and its least mend.
 * @param {DeviceTables} tables @param {DressingRequest} request @param {string[]} ids
 * @param {Parameters<typeof review>[2]} around
 */
export function reviewOutfit(tables, request, ids, around) {
  return review(prepareDay(openBook(tables), request), ids, around);
}

/** @param {DeviceTables} tables @param {DressingRequest} request @param {string[]} ids */
export function isSound(tables, request, ids) {
  return hasNoFault(prepareDay(openBook(tables), request), ids);
}

/** What the day is for, or null where `dress` gives an error. @param {DeviceTables} tables @param {DressingRequest} request */
export function findPurpose(tables, request) {
  return attempt(
    /** @returns {Engine.Purpose | null} */ () => settlePurpose(openBook(tables), request),
    () => null,
  );
}

/** @template T @param {() => T} run @param {(error: CannotDressError) => T} otherwise */
function attempt(run, otherwise) {
  try {
    return run();
  } catch (error) {
    if (error instanceof CannotDressError) return otherwise(error);
    throw error;
  }
}
