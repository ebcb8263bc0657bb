// A request worked into the facts that the tables read.

import { readClimate } from "./climate.js";
import { writeCode } from "./code.js";
import { countDays } from "./dates.js";
import { mentionName, phrase } from "./language.js";
import { listOnce, nameSet, orElse } from "./order.js";
import { assignSlots, MAIN_SLOTS } from "./pieces.js";
import { settlePurpose } from "./purpose.js";
import { findSets } from "./sets.js";
import { readReason, weighPairing, weighPiece } from "./taste.js";
import { findColor, findPalette } from "./vocabulary.js";
import { fold, splitWords } from "./words.js";

/** @param {Engine.Book} book @param {DressingRequest} request @returns {Engine.Day} */
export function prepareDay(book, request) {
  const { tables, figures } = book;
  const purpose = settlePurpose(book, request);
  const { occasion, label } = purpose.situation;
  const wished = [...purpose.standing, ...purpose.wishes].map((wish) => wish.demands);
  const setting = wished.findLast((each) => each.setting)?.setting ?? purpose.situation.setting;
  const shiftF = listOnce(wished.map((each) => each.warmer_f)).reduce(
    (shift, warmer) => shift - warmer,
    occasion === "gym" && setting === "outdoors" ? figures.climate.EXERTION_F : 0,
  );
  const climate = readClimate(book, request, setting === "home", shiftF);
  const weather = book.ask("day.list_weather_demands", { climate, setting });
  const pieces = new Map(request.closet.map((piece) => [piece.id, piece]));
  const rejections = new Map(
    request.rejections
      .filter((each) => pieces.has(each.item_id))
      .map((each) => [each.item_id, each]),
  );
  const mates = findSets(book, request.closet);
  const { records } = request.history;
  /** @type {Engine.Day} */
  const day = {
    book,
    request,
    purpose,
    occasion,
    rank: figures.pieces.FORMALITY_RANKS[purpose.formality],
    setting,
    code: writeCode(book, purpose, request, weather),
    wording: {
      occasion: label,
      feel: phrase(`feel.${figures.climate.BANDS[climate.feel]}`),
      season: book.ask("day.name_season", { season: climate.season, units: request.profile.units }),
    },
    climate,
    coloring: loadColoring(tables, request.profile),
    fit: request.profile.fit,
    pieces,
    has_capsule: request.closet.some((piece) => piece.traits.has(figures.pieces.OUTSIDE_CAPSULE)),
    rejections,
    complaints: [...rejections.values()].flatMap(({ item_id, reason: said, permanent }) => {
      const [piece, reason] = [pieces.get(item_id), permanent ? null : readReason(tables, said)];
      return piece && reason ? [{ piece, reason, words: splitWords(said) }] : [];
    }),
    mates,
    recent_sets: new Set(
      listSets(request.history)
        .filter(({ on }) => Math.abs(countDays(on, request.date)) <= figures.history.NO_REPEAT_DAYS)
        .map(({ item_ids }) =>
          nameMainSet(item_ids.toSorted().flatMap((id) => pieces.get(id) ?? [])),
        ),
    ),
    find_partner: (piece) =>
      mates
        .get(piece.id)
        ?.find(
          (e) =>
            e.availability === "available" &&
            !e.traits.has(figures.pieces.OUTSIDE_CAPSULE) &&
            !rejections.has(e.id),
        ) ?? null,
    are_mates: (first, second) => mates.get(first.id)?.includes(second) ?? false,
    mention: (piece) => mentionName(tables, piece.name),
    count_days_since_worn(piece) {
      const last = records[piece.id]?.last_worn_date;
      return last ? countDays(last, request.date) : null;
    },
    count_days_unworn: (piece) =>
      Math.min(
        figures.history.LONGEST_REST_DAYS,
        Math.abs(day.count_days_since_worn(piece) ?? Infinity),
      ),
    recall_event: (piece) => records[piece.id]?.last_event ?? "",
    weigh_piece: (piece) => weighPiece(tables, request.taste, piece),
    weigh_pairing: (first, second) => weighPairing(tables, request.taste, first, second),
  };
  return day;
}

/** With no outfits on record, pieces last worn on one day are taken for one. @param {DressingHistory} history */
function listSets({ records, recent_sets }) {
  if (recent_sets.length) return recent_sets;
  /** @type {Map<string, string[]>} */
  const byDay = new Map();
  for (const [id, { last_worn_date: on }] of Object.entries(records)) {
    if (on) byDay.set(on, [...(byDay.get(on) ?? []), id]);
  }
  return [...byDay].map(([on, item_ids]) => ({ on, item_ids }));
}

/** @param {Piece[]} outfit */
function nameMainSet(outfit) {
  const main = assignSlots(outfit).filter(({ slot }) => MAIN_SLOTS.includes(slot));
  return nameSet(main.map(({ piece }) => piece.id));
}

/** @param {DeviceTables} tables @param {DressingProfile} profile @returns {Engine.Coloring} */
function loadColoring(tables, profile) {
  const own = [findPalette(tables, profile.skin_tone ?? ""), profile.palette].flatMap(
    (e) => e ?? [],
  );
  /** @type {TablePalette[]} */
  const palettes = orElse(own, [tables.figures.palettes.NEUTRALS]);
  const standings = new Map(
    palettes.flatMap((each) =>
      /** @type {const} */ (["avoid", "good", "best"]).flatMap((standing) =>
        each[standing].map((name) => [findColor(tables, name)?.name ?? fold(name), standing]),
      ),
    ),
  );
  const list = (/** @type {string} */ standing) =>
    [...standings.keys()].filter((name) => standings.get(name) === standing);
  const { name } = palettes[palettes.length - 1];
  const palette = { name, best: list("best"), good: list("good"), avoid: list("avoid") };
  return {
    palette,
    is_personal: own.length > 0,
    find_standing: ({ color, color_name }) =>
      standings.get(color?.name ?? fold(color_name.split("/")[0])) ?? null,
  };
}
