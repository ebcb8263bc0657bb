// An item as the engine sees it, with its name's clues and its kind's defaults filled in.

import { derive, openBook, remember } from "./book.js";
import { listOnce } from "./order.js";
import { findColor, inferColor, resolveKind } from "./vocabulary.js";
import { splitWords } from "./words.js";

export const MAIN_SLOTS = ["upper", "lower", "one_piece"];
export const TORSO_SLOTS = ["upper", "one_piece"];
export const INDOOR_LAYER_SLOTS = ["mid_layer", "jacket"];
export const LAYER_SLOTS = [...INDOOR_LAYER_SLOTS, "coat"];

const listEveryClue = remember(
  (/** @type {DeviceTables} */ tables) =>
    new Set(
      Object.values(tables.figures.clues).flatMap((table) =>
        table.flatMap((/** @type {[unknown, string[]]} */ row) => row[1]),
      ),
    ),
);

/** @param {DeviceTables} tables @param {StatedPiece} stated @returns {Piece} */
export function buildPiece(tables, stated) {
  const book = openBook(tables);
  const { name, type, color, seasons, tags } = stated;
  const kind = resolveKind(tables, stated);
  const clues = readClues(tables, [name, stated.fabric ?? "", ...(stated.comfort ?? [])].join(" "));
  const shade = color ? findColor(tables, color) : inferColor(tables, name);
  const formality = stated.formality || (type === "activewear" ? "athletic" : kind.formality);
  return derive(book, "Piece", {
    id: stated.id,
    name,
    type,
    kind,
    color: shade,
    color_name: color || (shade?.name ?? ""),
    formality,
    seasons: seasons?.length ? seasons : kind.seasons,
    tags: tags ?? (stated.dress_code === "casual" ? kind.relaxed_tags : kind.tags)[formality],
    has_own_seasons: Boolean(seasons?.length),
    has_own_tags: Boolean(tags),
    availability: stated.availability ?? "available",
    awaits_review: stated.awaits_review ?? false,
    style: stated.style || kind.style,
    pattern: stated.pattern || clues.pattern,
    fit: stated.fit || clues.fit,
    sleeve: stated.sleeve || clues.sleeve || kind.sleeve,
    neckline: stated.neckline || clues.neckline || kind.neckline,
    hem: stated.hem || clues.hem || kind.hem,
    warmth: stated.warmth ?? book.ask("pieces.estimate_warmth", { kind, clues }),
    waterproof: stated.waterproof ?? (kind.waterproof || clues.traits.includes("waterproof")),
    traits: clues.traits.length ? listOnce([...clues.traits, ...kind.traits]) : kind.traits,
    always_worn: stated.always_worn ?? kind.traits.includes("always_worn"),
    linked_id: stated.linked_id ?? null,
  });
}

/** A sweater is the upper unless something else is. @param {Piece[]} outfit */
export function assignSlots(outfit) {
  const hasUpper = outfit.some((piece) => TORSO_SLOTS.includes(piece.kind.slot));
  return outfit.map((piece) => ({
    piece,
    slot: piece.slots[hasUpper ? piece.slots.length - 1 : 0],
  }));
}

/** @param {DeviceTables} tables @param {string} text */
function readClues(tables, text) {
  const words = splitWords(text);
  const pairs = words.slice(1).map((word, at) => `${words[at]} ${word}`);
  const said = [...words, ...pairs].filter((phrase) => listEveryClue(tables).has(phrase));
  const find = (/** @type {[string, string[]][]} */ table) =>
    said.length
      ? table
          .filter(([, phrases]) => phrases.some((each) => said.includes(each)))
          .map(([value]) => value)
      : [];
  const { SLEEVES, NECKLINES, HEMS, PATTERNS, FITS, WARMTH, TRAITS } = tables.figures.clues;
  return {
    sleeve: find(SLEEVES)[0] ?? null,
    neckline: find(NECKLINES)[0] ?? null,
    hem: find(HEMS)[0] ?? null,
    pattern: find(PATTERNS)[0] ?? null,
    fit: find(FITS)[0] ?? null,
    warmth: find(WARMTH)[0] ?? 0,
    traits: find(TRAITS),
  };
}
