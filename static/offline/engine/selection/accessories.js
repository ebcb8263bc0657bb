// Adds what is always worn, then up to two accessories.

import { orElse } from "../order.js";
import { listRivals } from "./pins.js";
import { keepStaying, makeShortlist, pickFreshest } from "./search.js";

/** A shortlist for each kind first, so that ten scarves do not crowd out the gloves. @param {Engine.Fitting} fitting */
export function shortlistAccessories(fitting) {
  const { SHORTLIST_SIZE, MOST_TRIED } = fitting.day.book.figures.accessories;
  /** @type {Map<string, Piece[]>} */
  const byKind = new Map();
  for (const piece of fitting.pool.in_season.accessory) {
    const key = `${piece.always_worn} ${piece.kind.name}`;
    byKind.set(key, [...(byKind.get(key) ?? []), piece]);
  }
  const options = [...byKind.values()].flatMap((pieces) =>
    makeShortlist(
      fitting,
      pieces,
      "accessory",
      pieces[0].always_worn ? MOST_TRIED : SHORTLIST_SIZE,
    ),
  );
  const optional = options
    .filter((each) => !each.piece.always_worn && each.points > 0)
    .map((each) => each.piece);
  return [
    ...options.filter((each) => each.piece.always_worn),
    ...makeShortlist(fitting, optional, "accessory", MOST_TRIED),
  ];
}

/** @param {Engine.Option[]} worn @param {Engine.Option[]} shortlist @param {Engine.Fitting} fitting */
export function chooseAccessories(worn, shortlist, fitting) {
  const { day, scorer } = fitting;
  const outfit = [...worn];
  for (;;) {
    const found = shortlist
      .filter((each) => !listRivals(each, outfit, day).length)
      .map((each) => ({ points: scorer.scoreBeside(each, outfit), options: [each] }));
    const always = found.filter((each) => each.options[0].piece.always_worn);
    const welcome = orElse(
      always,
      found.filter((each) => each.points > 0),
    );
    if (!welcome.length) return outfit.slice(worn.length);
    outfit.push(...pickFreshest(keepStaying(welcome, fitting), day).chosen.options);
  }
}
