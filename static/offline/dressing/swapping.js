// What an outfit becomes when one of its pieces is swapped.

import { dress, rankSwaps } from "../engine/index.js";
import { compare, sortBy } from "../engine/order.js";
import { MAIN_SLOTS } from "../engine/pieces.js";
import { isKept } from "./days.js";
import { listIds } from "./outfits.js";
import { countAsWashed } from "./request.js";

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
function chooseNext(swaps, { outfit }, id) {
  if (!outfit.item_ids.length) return swaps[0];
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

/**
 * What a settled outfit becomes. The rest of the person's own stays, whatever the rules say.
 * @param {DeviceTables} tables @param {Dressed} dressed @param {DressingRejection} rejection
 */
export function findOutfitWithout(tables, { request, result, outfit }, rejection) {
  const rest = listIds(result).filter((id) => id !== rejection.item_id);
  const others = request.rejections.filter((each) => !rest.includes(each.item_id));
  const asked = {
    ...request,
    closet: countAsWashed(request.closet, rest),
    rejections: [...others, rejection],
    pinned_ids: isKept(outfit) ? rest : request.pinned_ids,
    previous_ids: listIds(result),
  };
  const after = dress(tables, asked);
  const gone = result.outfit.find((each) => each.piece.id === rejection.item_id);
  if (!gone || !isKept(outfit)) return listIds(after);
  return after.outfit
    .filter((each) => rest.includes(each.piece.id) || takesPlace(each, gone))
    .map((each) => each.piece.id);
}

/** @param {DressingResult["outfit"][number]} worn @param {DressingResult["outfit"][number]} gone */
function takesPlace(worn, gone) {
  if (gone.slot === "accessory") return worn.piece.kind.type === gone.piece.kind.type;
  return worn.slot === gone.slot || [worn, gone].every(({ slot }) => MAIN_SLOTS.includes(slot));
}
