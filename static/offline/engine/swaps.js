// What could take one piece's place in an outfit.

import { compare } from "./order.js";
import { listReasons, writeBeside } from "./report/merits.js";
import { prepareFitting } from "./selection/dressing.js";
import { listRivals, placePieces } from "./selection/pins.js";
import { joinMet, weighNeeds } from "./selection/pool.js";
import { compareRest } from "./selection/search.js";

/** Best first. @param {Engine.Day} day @param {string[]} outfitIds @param {string} id @returns {PieceSwap[]} */
export function listSwaps(day, outfitIds, id) {
  const fitting = prepareFitting(day, [], []);
  const { scorer, pool } = fitting;
  const outfit = placePieces(outfitIds, scorer);
  const leaving = outfit.find((each) => each.piece.id === id);
  if (!leaving) return [];
  const { slot } = leaving;
  const rest = outfit.filter((each) => each !== leaving);
  const met = joinMet(rest);
  const score = (/** @type {Engine.Option} */ option) =>
    scorer.scoreBeside(option, rest) +
    weighNeeds(day, (need) => option.met.includes(need) && !met.has(need));
  const firm = leaving.met.filter((e) => e.source === "cover" && !e.is_optional && !met.has(e));
  return pool.racks[slot]
    .filter((piece) => !outfitIds.includes(piece.id))
    .filter((piece) => slot !== "accessory" || piece.always_worn === leaving.piece.always_worn)
    .map((piece) => scorer.place(piece, slot))
    .filter((option) => !listRivals(option, rest, day).length)
    .filter((option) => firm.every((need) => option.met.includes(need)))
    .map((option) => ({ option, points: score(option) - score(leaving) }))
    .sort(
      (one, two) =>
        two.points - one.points ||
        compareRest(one.option, two.option) ||
        compare(one.option.piece.id, two.option.piece.id),
    )
    .map(({ option, points }) => {
      const [reason] = listReasons(option, [...rest, option], fitting);
      return { piece: option.piece, slot, points, reason: writeBeside(option, reason, day) };
    });
}
