// Step 6: names what the outfit lacks, and looks in the closet before the shops.

import { STEPS, writeLine } from "../language.js";
import { findLeast, sortBy } from "../order.js";
import { isTailoredEnough } from "../selection/core.js";
import { hasOuterwear } from "../selection/layers.js";
import { findObjection } from "../selection/pool.js";
import { describePurchase, findWish } from "./purchases.js";

const TAKEN_AWAY = ["filtering.bar_rejected", "filtering.bar_unready"];

/** @param {Engine.Dressing} dressing */
export function checkGaps(dressing) {
  const { day } = dressing.fitting;
  const { ask, figures } = day.book;
  /** @type {Engine.GapReport} */
  const report = { gaps: [], lines: [], offers: [], suggested: 0 };
  for (const slot of listMissingSlots(dressing.outfit, day)) {
    const gap = figures.purchases.GAPS_BY_SLOT[slot];
    if (!report.gaps.includes(gap)) report.gaps.push(gap);
    say(report, day, ask("gaps.word_lack", { slot, day }));
    lookFor(slot, dressing, report);
  }
  if (report.gaps.length && !day.request.profile.shopping_suggestions)
    say(report, day, figures.gaps.NO_SHOPPING);
  return report;
}

/** @param {Engine.Option[]} outfit @param {Engine.Day} day */
function listMissingSlots(outfit, day) {
  const filled = outfit.map((each) => each.slot);
  const needed = filled.includes("one_piece") ? [] : ["upper", "lower"];
  const missing = [...needed, "shoes"].filter((slot) => !filled.includes(slot));
  const hasJacket = outfit.some(
    ({ piece, slot }) => slot === "jacket" && isTailoredEnough(piece, day),
  );
  if (needed.length && day.occasion === "formal" && !hasJacket) missing.push("jacket");
  if (day.climate.needs_outerwear && !hasOuterwear(outfit, day)) missing.push("coat");
  return missing;
}

/** @param {string} slot @param {Engine.Dressing} dressing @param {Engine.GapReport} report */
function lookFor(slot, { fitting, outfit }, report) {
  const { day, pool } = fitting;
  const { ask, figures } = day.book;
  const owned = sortBy([...day.pieces.values()], (piece) => piece.id).filter(
    (piece) => piece.availability !== "retired" && outfit.every((each) => each.piece !== piece),
  );
  const inSlot = owned.filter(
    (each) => each.slots.includes(slot) && (slot !== "jacket" || isTailoredEnough(each, day)),
  );
  // With neither a top nor a bottom to hand, a dress in the wash is the better explanation.
  const isBare =
    slot !== "shoes" && slot !== "coat" && outfit.every((each) => each.slot === "shoes");
  const standIns = isBare ? owned.filter((each) => each.kind.slot === "one_piece") : [];
  const forItsOwnSake = chooseFilters(day, (name) => !TAKEN_AWAY.includes(name));
  const suited = [...inSlot, ...standIns].filter(
    (each) => !findObjection(each, day, forItsOwnSake),
  );
  for (const piece of suited.slice(0, figures.gaps.MOST_NAMED)) {
    say(
      report,
      day,
      ask("gaps.word_near_miss", { objection: pool.objections.get(piece.id) ?? null }),
      [piece],
    );
  }
  const tooBare = inSlot.find(
    (piece) =>
      piece.tags.includes(day.occasion) && ask("weather.bar_bare_in_the_cold", { piece, day }),
  );
  if (tooBare) say(report, day, figures.gaps.TOO_BARE, [tooBare]);
  offerNearest(slot, inSlot, fitting, report);
  if (slot === "coat") offerWarmest(inSlot, day, report);
  if (suited.length || !day.request.profile.shopping_suggestions) return;
  if (report.suggested++ < figures.gaps.MOST_SUGGESTIONS)
    say(report, day, describePurchase(slot, day));
  const wish = findWish(slot, day);
  if (wish) say(report, day, ask("gaps.word_wish", { wish }));
}

/** @param {string} slot @param {Piece[]} owned @param {Engine.Fitting} fitting @param {Engine.GapReport} report */
function offerNearest(slot, owned, { day, scorer }, report) {
  const { book } = day;
  const apartFromItsTag = chooseFilters(day, (name) => name !== "filtering.bar_untagged");
  const untagged = owned.filter((each) => !each.tags.includes(day.occasion));
  // Judged as if its tags were defaults, so that trainers are never offered for a gala.
  const piece = sortBy(untagged, (each) => -scorer.place(each, slot).points).find(
    (each) =>
      book.ask("gaps.is_near", { piece: each, day }) &&
      !findObjection({ ...each, has_own_tags: false }, day, apartFromItsTag),
  );
  if (!piece) return;
  const line = writeLine(book, book.ask("gaps.word_offer", { piece, day }), STEPS.gaps, [piece], {
    named: false,
  });
  report.lines.push(line);
  report.offers.push({ piece, tag: day.occasion, text: line.text });
}

/** @param {Piece[]} coats @param {Engine.Day} day @param {Engine.GapReport} report */
function offerWarmest(coats, day, report) {
  const { WARM_COAT_FROM, FOR_THE_JOURNEY } = day.book.figures.gaps;
  const takenAway = chooseFilters(day, (name) => TAKEN_AWAY.includes(name));
  const warm = coats.filter(
    (each) => each.warmth >= WARM_COAT_FROM && !findObjection(each, day, takenAway),
  );
  if (warm.length) say(report, day, FOR_THE_JOURNEY, [findLeast(warm, (each) => -each.warmth)]);
}

/** @param {Engine.Day} day @param {(name: string) => boolean} isWanted */
function chooseFilters({ book }, isWanted) {
  return book.list("filters").filter((_, index) => isWanted(book.tables.lists.filters[index]));
}

/** @param {Engine.GapReport} report @param {Engine.Day} day @param {Engine.Verdict} verdict @param {Piece[]} about */
function say(report, day, verdict, about = []) {
  report.lines.push(writeLine(day.book, verdict, STEPS.gaps, about));
}
