// Puts the seven steps together into a result.

import { findFelt, formatTemperature, readClimate } from "../climate.js";
import { countWords, joinWords, STEPS, writeLine } from "../language.js";
import { orElse } from "../order.js";
import { LAYER_SLOTS, MAIN_SLOTS } from "../pieces.js";
import { checkGaps } from "./gaps.js";
import { listWorn, writeOutfitLines } from "./reasons.js";
import { writeOpening, writeRejections } from "./setting.js";

/** @param {Engine.Dressing} dressing @returns {DressingResult} */
export function assembleResult(dressing) {
  const { fitting, outfit, previous_ids } = dressing;
  const { day, pool, pins } = fitting;
  const { book, request, climate } = day;
  const ids = outfit.map((each) => each.piece.id);
  const { gaps, lines, offers } = checkGaps(dressing);
  const opening = writeOpening(fitting);
  const color_score = scoreColors(outfit, day);
  const { score } = color_score;
  const [chosen, missing] = [countWords(outfit.length, "piece"), joinWords(gaps)];
  const is_relaxed = outfit.some(
    (each) => !pins.includes(each) && pool.objections.has(each.piece.id),
  );
  return {
    title: day.purpose.title,
    occasion: day.occasion,
    weather: climate.weather,
    layer_advice: climate.layer_advice,
    summary: writeSummary(dressing, missing),
    color_score,
    steps: Object.values(STEPS).map((step) => ({
      step,
      status: book.ask("assembly.find_status", { step, day, is_relaxed, missing }),
      output:
        opening
          .filter((line) => line.step === step)
          .map((line) => line.text)
          .join(" ") || book.ask("assembly.word_outcome", { step, chosen, missing, score }),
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
 * @param {{verdict: Engine.Verdict, step: number}} error
 * @returns {DressingResult}
 */
export function assembleError(book, request, { verdict, step }) {
  const line = writeLine(book, verdict, step);
  const climate = readClimate(book, request);
  const score = book.figures.colors.BASE_SCORE;
  return {
    title: request.event?.title ?? request.everyday_request,
    occasion: null,
    weather: climate.weather,
    layer_advice: climate.layer_advice,
    summary: line.text,
    color_score: { score, band: book.ask("colors.find_band", { score }), notes: [], flags: [] },
    steps: [],
    trail: [line],
    outfit: [],
    alternatives: [],
    gaps: [],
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

/** @param {Engine.Dressing} dressing @param {string} gaps */
function writeSummary(dressing, gaps) {
  const { outfit, fitting } = dressing;
  const { book, coloring, climate, request } = fitting.day;
  const main = outfit.filter((each) => MAIN_SLOTS.includes(each.slot));
  const named = orElse(
    main,
    outfit.filter((each) => each.slot !== "accessory"),
  );
  const layers = LAYER_SLOTS.flatMap((slot) => outfit.filter((each) => each.slot === slot));
  const outline = {
    pieces: joinWords(named.map((each) => each.piece.name)),
    felt: formatTemperature(findFelt(climate.weather), request.profile.units),
    gaps,
    layer: layers.at(-1)?.piece ?? null,
    pinned: fitting.pins.at(0)?.piece ?? null,
    best:
      main.find(({ piece }) => piece.color && coloring.find_standing(piece) === "best")?.piece ??
      null,
    is_empty: !named.length,
    is_light: main.every((each) => each.piece.warmth <= book.figures.summary.LIGHT_UP_TO_WARMTH),
    is_rested: main.every((each) => each.days_unworn >= book.figures.merits.RESTED_FROM_DAYS),
  };
  return writeLine(book, book.ask("summary.word_summary", { dressing, outline }), STEPS.build).text;
}
