// A request worked into the facts that the tables read.

import { readClimate } from "./climate.js";
import { countDays } from "./dates.js";
import { nameSet, sortBy } from "./order.js";
import { assignSlots, MAIN_SLOTS } from "./pieces.js";
import { settlePurpose } from "./purpose.js";
import { readReason, weighPairing, weighPiece } from "./taste.js";
import { findColor, findPalette } from "./vocabulary.js";
import { fold, splitWords } from "./words.js";

/** @param {Engine.Book} book @param {DressingRequest} request @returns {Engine.Day} */
export function prepareDay(book, request) {
  const { tables, figures } = book;
  const purpose = settlePurpose(book, request);
  const { occasion, formality, phrase } = purpose.reading;
  const climate = readClimate(book, request);
  const pieces = new Map(request.closet.map((piece) => [piece.id, piece]));
  const rejections = new Map(
    request.rejections
      .filter((each) => pieces.has(each.item_id))
      .map((each) => [each.item_id, each]),
  );
  const partners = pairLinked(pieces, rejections);
  const { records } = request.history;
  const ranks = figures.pieces.FORMALITY_RANKS;
  /** @type {Engine.Day} */
  const day = {
    book,
    request,
    purpose,
    occasion,
    rank: ranks[formality] ?? ranks.smart_casual,
    phrase_words: splitWords(phrase),
    wording: {
      occasion: figures.purpose.OCCASION_WORDS[occasion],
      feel: figures.climate.BANDS[climate.band],
      season: figures.climate.SEASON_NAMES[request.profile.units][climate.season],
    },
    climate,
    coloring: loadColoring(tables, request.profile),
    fit: request.profile.fit,
    pieces,
    rejections,
    complaints: [...rejections.values()].flatMap(({ item_id, reason: said, permanent }) => {
      const [piece, reason] = [pieces.get(item_id), permanent ? null : readReason(tables, said)];
      return piece && reason ? [{ piece, reason, words: splitWords(said) }] : [];
    }),
    partners,
    recent_sets: new Set(
      listSets(request.history)
        .filter(({ on }) => Math.abs(countDays(on, request.date)) <= figures.history.NO_REPEAT_DAYS)
        .map(({ item_ids }) => nameMainSet(item_ids.flatMap((id) => pieces.get(id) ?? []))),
    ),
    find_partner: (piece) => partners.get(piece.id) ?? null,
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

/** Both ways, to each partner that can be had. @param {Engine.Day["pieces"]} pieces @param {Engine.Day["rejections"]} rejections */
function pairLinked(pieces, rejections) {
  /** @type {Map<string, Piece>} */
  const partners = new Map();
  const linked = [...pieces.values()].filter(
    (each) => each.linked_id && each.linked_id !== each.id,
  );
  for (const one of sortBy(linked, (each) => each.id)) {
    const two = pieces.get(one.linked_id ?? "");
    for (const [piece, partner] of two
      ? [
          [one, two],
          [two, one],
        ]
      : []) {
      if (partner.availability === "available" && !rejections.has(partner.id))
        partners.set(piece.id, partner);
    }
  }
  return partners;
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
  const personal = profile.palette ?? findPalette(tables, profile.skin_tone ?? "");
  /** @type {TablePalette} */
  const palette = personal ?? tables.figures.palettes.NEUTRALS;
  const standings = new Map(
    /** @type {const} */ (["avoid", "good", "best"]).flatMap((standing) =>
      palette[standing].map((name) => [findColor(tables, name)?.name ?? fold(name), standing]),
    ),
  );
  return {
    palette,
    is_personal: personal !== null,
    find_standing: ({ color, color_name }) =>
      standings.get(color?.name ?? fold(color_name.split("/")[0])) ?? null,
  };
}
