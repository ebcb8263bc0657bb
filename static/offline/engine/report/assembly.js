// Puts the seven steps together into a result.

import { findFelt, findFeltRange, formatTemperature, readClimate } from "../climate.js";
import { capitalize, phrase, render, STEPS, writeLine } from "../language.js";
import { MAIN_SLOTS } from "../pieces.js";
import { checkGaps } from "./gaps.js";
import { listWorn, writeOutfitLines } from "./reasons.js";
import { writeOpening, writeRejections } from "./setting.js";

/** @param {Engine.Dressing} dressing @returns {DressingResult} */
export function assembleResult(dressing) {
  const { fitting, outfit, previous_ids } = dressing;
  const { day, pins } = fitting;
  const { book, request, climate } = day;
  const ids = outfit.map((each) => each.piece.id);
  const { gaps, empty_places, missing, lines, offers } = checkGaps(dressing);
  const opening = writeOpening(fitting);
  const color_score = scoreColors(outfit, day);
  const { score } = color_score;
  const chosen = outfit.length;
  const is_relaxed = outfit.some((each) => !pins.includes(each) && each.doubts.length);
  return {
    title: day.purpose.event.title,
    situation: day.purpose.situation.name,
    likely: [],
    wishes: day.purpose.wishes.map(({ text, is_understood }) => ({ text, is_understood })),
    occasion: day.occasion,
    weather: climate.weather,
    layer_advice: capitalize(render(book, phrase(climate.advice))),
    summary: writeSummary(dressing, missing),
    color_score,
    steps: Object.values(STEPS).map((step) => ({
      step,
      status: book.ask("assembly.find_status", { step, day, is_relaxed, missing }),
      output:
        opening
          .filter((line) => line.step === step)
          .map((line) => line.text)
          .join(" ") ||
        render(book, book.ask("assembly.word_outcome", { step, chosen, missing, score })),
    })),
    trail: [
      ...writeRejections(day),
      ...opening,
      ...writeOutfitLines(dressing),
      ...new Map(lines.map((line) => [JSON.stringify(line), line])).values(),
      ...(outfit.length
        ? [writeLine(book, book.ask("colors.word_score", { score }), STEPS.color)]
        : []),
    ],
    outfit: listWorn(outfit, fitting),
    alternatives: dressing.alternatives.map((each) => listWorn(each, fitting)),
    gaps,
    empty_places,
    missing: missing.map((each) => render(book, each)),
    offers,
    rejected: [...day.rejections.values()].flatMap(({ item_id, permanent }) => {
      const piece = day.pieces.get(item_id);
      const offers_laundry = day.complaints.some(
        (each) => each.piece === piece && each.reason === "in_the_laundry",
      );
      return piece && !permanent ? [{ piece, offers_laundry }] : [];
    }),
    added_ids: previous_ids.length ? ids.filter((id) => !previous_ids.includes(id)) : [],
    removed_ids: previous_ids.filter((id) => !ids.includes(id)),
    needs_weather_pick: book.ask("setting.needs_weather_pick", { request, climate }),
    error: null,
  };
}

/**
 * @param {Engine.Book} book @param {DressingRequest} request
 * @param {{verdict: Engine.Verdict, step: number, likely: TableSituation[]}} error
 * @returns {DressingResult}
 */
export function assembleError(book, request, { verdict, step, likely }) {
  const line = writeLine(book, verdict, step);
  const climate = readClimate(book, request);
  const score = book.figures.colors.BASE_SCORE;
  return {
    title: request.event?.title ?? request.everyday_request,
    situation: null,
    likely: likely.map(({ name, occasion }) => ({ name, occasion })),
    wishes: [],
    occasion: null,
    weather: climate.weather,
    layer_advice: capitalize(render(book, phrase(climate.advice))),
    summary: line.text,
    color_score: { score, band: book.ask("colors.find_band", { score }), notes: [], flags: [] },
    steps: [],
    trail: [line],
    outfit: [],
    alternatives: [],
    gaps: [],
    empty_places: [],
    missing: [],
    offers: [],
    rejected: [],
    added_ids: [],
    removed_ids: [],
    needs_weather_pick: book.ask("setting.needs_weather_pick", { request, climate }),
    error: line.text,
  };
}

/** @param {Engine.Option[]} outfit @param {Engine.Day} day */
function scoreColors(outfit, { book, coloring }) {
  const { BASE_SCORE, TOP_SCORE } = book.figures.colors;
  let total = BASE_SCORE;
  /** @type {string[][]} */
  const [notes, flags] = [[], []];
  for (const { piece } of outfit) {
    const verdict = book.ask("colors.judge_color", { piece, coloring });
    if (!verdict) continue;
    total += verdict.points;
    (verdict.points < 0 ? flags : notes).push(writeLine(book, verdict, STEPS.color, [piece]).text);
  }
  const score = Math.max(0, Math.min(TOP_SCORE, total));
  return { score, band: book.ask("colors.find_band", { score }), notes, flags };
}

/** @param {Engine.Dressing} dressing @param {Engine.Phrase[]} missing */
function writeSummary(dressing, missing) {
  const { outfit, fitting } = dressing;
  const { day, pool } = fitting;
  const { book, climate, request } = day;
  const clothes = outfit.filter((each) => each.slot !== "accessory");
  const main = clothes.filter((each) => MAIN_SLOTS.includes(each.slot));
  // Shoes alone are no outfit, unless the person says so.
  const rest = dressing.is_exact ? clothes : [];
  const named = main.length ? [...main, ...clothes.filter((e) => e.slot === "jacket")] : rest;
  const find = (/** @type {string} */ trait) =>
    outfit.find(({ piece }) => piece.traits.has(trait))?.piece ?? null;
  const outline = {
    pieces: named.map(({ piece }) => day.mention(piece)),
    missing,
    unheard: day.purpose.wishes.find((wish) => !wish.is_understood)?.text ?? "",
    is_to_code: !clothes.some(({ piece }) => pool.objections.has(piece.id)),
    felt: formatTemperature(findFelt(climate.weather), request.profile.units),
    low: formatTemperature(findFeltRange(climate.weather)[0], request.profile.units),
    coat: find("coat"),
    umbrella: find("umbrella"),
    swimwear: find("swim_bottom"),
    is_light: main.every((each) => each.piece.warmth <= book.figures.trail.LIGHT_UP_TO_WARMTH),
  };
  return [
    book.ask("summary.word_lead", { dressing, outline }),
    ...book.ask("summary.word_rest", { day, outline }),
  ]
    .map((verdict) => writeLine(book, verdict, STEPS.build).text)
    .join(" ");
}
