// What an outfit becomes when one of its pieces is swapped.

import { dress, rankSwaps } from "../engine/index.js";
import { compare, sortBy } from "../engine/order.js";
import { listIds } from "./dressed.js";

/**
 * Empty when nothing can take the piece's place. With no `forId`, each swap takes the next best.
 * @param {DeviceTables} tables @param {Dressed} dressed @param {string} id
 */
export function findSwappedOutfit(tables, dressed, id, forId = "") {
  const outfit = listIds(dressed.result);
  const swaps = rankSwaps(tables, dressed.request, outfit, id);
  if (!forId && !swaps.length) return tradeForSeparates(tables, dressed, id);
  const swap = forId
    ? swaps.find((each) => each.piece.id === forId)
    : chooseNext(swaps, dressed, id);
  return swap ? outfit.map((each) => (each === id ? swap.piece.id : each)) : [];
}

/** Taking the best again would only bring the last piece back. @param {PieceSwap[]} swaps @param {Dressed} dressed @param {string} id */
function chooseNext(swaps, { choice }, id) {
  if (!choice?.item_ids.length) return swaps[0];
  const rank = (/** @type {PieceSwap} */ swap) => [-swap.points, swap.piece.id];
  const ring = sortBy(swaps, rank);
  return ring.find((each) => compare(rank(each), [0, id]) > 0) ?? ring[0];
}

/** @param {DeviceTables} tables @param {Dressed} dressed @param {string} id */
function tradeForSeparates(tables, { request, result }, id) {
  if (!result.outfit.some(({ piece, slot }) => piece.id === id && slot === "one_piece")) return [];
  const rejections = [...request.rejections, { item_id: id, reason: "", permanent: false }];
  const after = dress(tables, { ...request, rejections, previous_ids: listIds(result) });
  return after.gaps.every((gap) => result.gaps.includes(gap)) ? listIds(after) : [];
}
