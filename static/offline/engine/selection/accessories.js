// Adds what is always worn, and then whatever has the biggest job left to do.

import { orElse } from "../order.js";
import { listRivals } from "./pins.js";
import { joinMet, weighNeeds } from "./pool.js";
import { keepStaying, pickFreshest } from "./search.js";

/** @param {Engine.Option[]} worn @param {Engine.Fitting} fitting */
export function chooseAccessories(worn, fitting) {
  const { day, scorer } = fitting;
  // No pair gives an accessory enough to make up for a misfit.
  const mayHaveAJob = (/** @type {Engine.Option} */ { met, piece }, /** @type {number} */ points) =>
    met.length || points > day.book.figures.scale.MISFIT || piece.always_worn;
  let offered = fitting.shortlists.accessory.filter((each) => mayHaveAJob(each, each.points));
  const outfit = [...worn];
  for (;;) {
    const met = joinMet(outfit);
    const found = offered
      .filter((each) => !listRivals(each, outfit, day).length)
      .map((each) => ({
        points:
          scorer.scoreBeside(each, outfit) +
          weighNeeds(day, (need) => each.met.includes(need) && !met.has(need)),
        options: [each],
      }));
    const always = found.filter((each) => each.options[0].piece.always_worn);
    const welcome = orElse(
      always,
      found.filter((each) => each.points > 0),
    );
    if (!welcome.length) return outfit.slice(worn.length);
    offered = offered.filter((each) => mayHaveAJob(each, scorer.scoreBeside(each, outfit)));
    outfit.push(...pickFreshest(keepStaying(welcome, fitting), day).chosen.options);
  }
}
