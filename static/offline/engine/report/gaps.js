// Step 6: names what the outfit lacks, and looks in the closet before the shops.

import { phrase, STEPS, writeLine } from "../language.js";
import { findLeast, orElse, sortBy } from "../order.js";
import { MAIN_SLOTS } from "../pieces.js";
import { hasOuterwear } from "../selection/layers.js";
import { findObjection, joinMet } from "../selection/pool.js";
import { findColor, findKind, spotKind } from "../vocabulary.js";
import { fold } from "../words.js";

const TAKEN_AWAY = ["filtering.bar_rejected", "filtering.bar_unready"];
const isTooRelaxed = (/** @type {Engine.Verdict | null} */ doubt) =>
  doubt?.message === "out.too_relaxed";

/** @param {Engine.Dressing} dressing */
export function checkGaps(dressing) {
  const { day } = dressing.fitting;
  const { GAPS_BY_SLOT, NO_SHOPPING } = day.book.figures.gaps;
  /** @type {Engine.GapReport} */
  const report = { gaps: [], empty_places: [], missing: [], lines: [], offers: [], suggested: 0 };
  for (const lack of listLacks(dressing)) {
    const gap = GAPS_BY_SLOT[lack.slot];
    if (!report.gaps.includes(gap)) report.gaps.push(gap);
    if (lack.is_empty) report.empty_places.push(gap);
    if (report.missing.some((each) => JSON.stringify(each) === JSON.stringify(lack.label)))
      continue;
    report.missing.push(lack.label);
    say(report, day, lack.verdict);
    lookFor(lack, dressing, report);
  }
  if (report.gaps.length && !day.request.profile.shopping_suggestions)
    say(report, day, NO_SHOPPING);
  return report;
}

/** Empty places, unmet needs, and places that only a stand-in fills. @param {Engine.Dressing} dressing */
function listLacks(dressing) {
  const { outfit, fitting } = dressing;
  const { day, pool } = fitting;
  const filled = outfit.map((each) => each.slot);
  const needed = filled.includes("one_piece") ? [] : ["upper", "lower"];
  if (!day.climate.is_home) needed.push("shoes");
  const empty = needed.filter((slot) => !filled.includes(slot));
  if (day.climate.needs_outerwear && !hasOuterwear(outfit, day)) empty.push("coat");
  const [met, isBare] = [joinMet(outfit), filled.every((slot) => slot === "shoes")];
  const unmet = day.code.needs
    .filter((need) => !need.is_optional && !met.has(need))
    .map((need) => lackNeed(need, day));
  // A need names an empty place best: "trainers", and not "shoes and trainers".
  const places = empty.map((slot) => {
    const at = unmet.findIndex((each) => each.slot === slot && each.kind);
    return at < 0
      ? lackPlace(slot, dressing, true, isBare)
      : { ...unmet.splice(at, 1)[0], is_empty: true };
  });
  const lacks = [...places, ...unmet];
  const told = [...lacks.map((each) => each.slot), ...pool.sound];
  const standIns = outfit
    .filter(({ slot }) => [...MAIN_SLOTS, "shoes"].includes(slot) && !told.includes(slot))
    .filter(
      ({ piece, doubts }) => doubts.some(isTooRelaxed) && !day.code.asked_ids.includes(piece.id),
    )
    .map(({ slot }) => lackPlace(slot === "one_piece" ? "upper" : slot, dressing, false, false));
  return [...lacks, ...standIns];
}

/** @param {string} slot @param {Engine.Dressing} dressing @param {boolean} is_empty @param {boolean} isBare @returns {Engine.Lack} */
function lackPlace(slot, { fitting: { day }, is_exact }, is_empty, isBare) {
  const { ask, figures, tables } = day.book;
  // With neither a top nor a bottom to hand, a dress in the wash is the better explanation.
  const places = isBare && MAIN_SLOTS.includes(slot) ? [slot, "one_piece"] : [slot];
  const [name, color] = [ask("gaps.name_kind", { slot, day }), chooseColor(slot, day)];
  const piece = phrase(`buy.${fold(name).replaceAll(" ", "_")}`);
  return {
    slot,
    label: phrase(`gap.${is_empty ? "" : "smarter_"}${figures.gaps.GAPS_BY_SLOT[slot]}`),
    verdict: ask("gaps.word_lack", { slot, day, is_empty, is_exact }),
    fits: (each) => each.slots.some((one) => places.includes(one)),
    to_buy: phrase("buy.in_color", { piece, color }),
    kind: findKind(tables, name),
    color,
    is_empty,
  };
}

/** @param {Engine.Need} need @param {Engine.Day} day @returns {Engine.Lack} */
function lackNeed(need, day) {
  const { ask, tables } = day.book;
  const { label } = need;
  const kind =
    spotKind(tables, typeof label === "string" ? label : label.quoted) ??
    need.description.words
      .slice()
      .sort()
      .flatMap((word) => findKind(tables, word) ?? [])[0] ??
    null;
  const to_buy = need.source === "wish" ? null : phrase("gap.named", { label });
  return {
    slot: kind?.slot ?? "upper",
    label: to_buy ?? phrase("gap.asked"),
    verdict: ask("gaps.word_unmet", { need, day }),
    fits: need.fits,
    to_buy,
    kind,
  };
}

/** @param {Engine.Lack} lack @param {Engine.Dressing} dressing @param {Engine.GapReport} report */
function lookFor(lack, { fitting, outfit }, report) {
  const { day, pool } = fitting;
  const { ask, list, figures } = day.book;
  const owned = sortBy([...day.pieces.values()].filter(lack.fits), (piece) => piece.id).filter(
    (piece) => piece.availability !== "retired",
  );
  const unworn = owned.filter((piece) => outfit.every((each) => each.piece !== piece));
  const forItsOwnSake = chooseFilters(day, (name) => !TAKEN_AWAY.includes(name));
  const suited = unworn.filter(
    (piece) =>
      !lack.to_buy ||
      !(
        findObjection(piece, day, forItsOwnSake) ||
        list("doubts").some((doubt) => isTooRelaxed(doubt({ piece, day })))
      ),
  );
  for (const piece of suited.slice(0, figures.gaps.MOST_NAMED)) {
    const objection = pool.objections.get(piece.id) ?? null;
    say(report, day, ask("gaps.word_near_miss", { objection }), [piece]);
  }
  const tooBare = unworn.find((piece) => ask("weather.bar_bare_in_the_cold", { piece, day }));
  const objection = tooBare && pool.objections.get(tooBare.id);
  if (objection) say(report, day, objection, [tooBare]);
  const untagged = owned.filter(
    (each) => !each.tags.includes(day.occasion) && (each.has_own_tags || !unworn.includes(each)),
  );
  offerNearest(untagged, fitting, report);
  if (lack.slot === "coat" && lack.color) offerWarmest(unworn, day, report);
  const mayShop = day.request.profile.shopping_suggestions && !day.has_capsule;
  if (!lack.to_buy || suited.length || !mayShop) return;
  if (report.suggested++ < figures.gaps.MOST_SUGGESTIONS) {
    const [first = "", last = ""] = day.request.favorite_stores;
    say(
      report,
      day,
      ask("gaps.word_purchase", { slot: lack.slot, piece: lack.to_buy, first, last }),
    );
  }
  const wish = findWish(lack, day);
  if (wish) say(report, day, ask("gaps.word_wishlist", { wish }));
}

/** @param {Piece[]} untagged @param {Engine.Fitting} fitting @param {Engine.GapReport} report */
function offerNearest(untagged, { day, scorer }, report) {
  const apartFromItsTag = chooseFilters(day, (name) => name !== "filtering.bar_untagged");
  // Judged as if its tags were defaults, so that trainers are never offered for a gala.
  const piece = sortBy(untagged, (each) => -scorer.place(each, each.slots[0]).points).find(
    (each) => !findObjection({ ...each, has_own_tags: false }, day, apartFromItsTag),
  );
  if (!piece || report.offers.some((offer) => offer.piece === piece)) return;
  const verdict = day.book.ask("gaps.word_offer", { piece, day });
  const line = writeLine(day.book, verdict, STEPS.gaps, [piece], { named: false });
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

/** @param {Engine.Lack} lack @param {Engine.Day} day */
function findWish(lack, day) {
  const { tables, figures } = day.book;
  const gap = figures.gaps.GAPS_BY_SLOT[lack.slot];
  return day.request.wishlist.find(({ name, category, tags, linked_gap }) => {
    const occasions = tags.filter((tag) => figures.terms.OCCASIONS.includes(tag));
    if (occasions.length && !occasions.includes(day.occasion)) return false;
    const kind = findKind(tables, category) ?? spotKind(tables, name);
    if (!lack.color) return kind !== null && kind === lack.kind;
    if (kind && !kind.is_daywear) return false;
    const isOfItsType = fold(category) === gap && !(kind && lack.slot === "coat");
    return kind?.slot === lack.slot || isOfItsType || fold(linked_gap) === gap;
  });
}

/** A top can carry the best colour. Anything else goes further in a neutral. @param {string} slot @param {Engine.Day} day */
function chooseColor(slot, { book, code, coloring: { palette }, occasion }) {
  if (code.is_sombre) return "black";
  if (slot === "upper" && occasion === "formal") return "white";
  const names = [...palette.best, ...palette.good];
  const neutrals = names.filter((name) => findColor(book.tables, name)?.neutral);
  return (slot === "upper" ? names : orElse(neutrals, names))[0] ?? "navy";
}

/** @param {Engine.Day} day @param {(name: string) => boolean} isWanted */
function chooseFilters({ book }, isWanted) {
  return book.list("filters").filter((_, index) => isWanted(book.tables.lists.filters[index]));
}

/** @param {Engine.GapReport} report @param {Engine.Day} day @param {Engine.Verdict} verdict @param {Piece[]} about */
function say(report, day, verdict, about = []) {
  report.lines.push(writeLine(day.book, verdict, STEPS.gaps, about));
}
