// An item as the engine sees it, with its name's clues and its kind's defaults filled in.

import { derive, openBook } from "./book.js";
import { findLeast } from "./order.js";
import { readPiece } from "./traits.js";
import { findColor, inferColor, resolveKind } from "./vocabulary.js";

export const MAIN_SLOTS = ["upper", "lower", "one_piece"];
export const TORSO_SLOTS = ["upper", "one_piece"];
export const INDOOR_LAYER_SLOTS = ["mid_layer", "jacket"];
export const LAYER_SLOTS = [...INDOOR_LAYER_SLOTS, "coat"];

/** @param {DeviceTables} tables @param {StatedPiece} stated @returns {Piece} */
export function buildPiece(tables, stated) {
  const { name, type, color, seasons, tags } = stated;
  const kind = resolveKind(tables, stated);
  const shade = color ? findColor(tables, color) : inferColor(tables, name);
  const read = readPiece(tables, stated, kind, shade ?? inferColor(tables, color ?? ""));
  return derive(openBook(tables), "Piece", {
    ...read,
    id: stated.id,
    name,
    type,
    kind,
    color: shade,
    color_name: color || (shade?.name ?? ""),
    seasons: seasons?.length ? seasons : kind.seasons,
    tags: tags ?? (stated.dress_code === "casual" ? kind.relaxed_tags : kind.tags)[read.formality],
    has_own_seasons: Boolean(seasons?.length),
    has_own_tags: Boolean(tags),
    availability: stated.availability ?? "available",
    awaits_review: stated.awaits_review ?? false,
    style: stated.style || kind.style,
    waterproof: read.traits.has("waterproof"),
    always_worn: stated.always_worn ?? kind.traits.includes("always_worn"),
    linked_id: stated.linked_id ?? null,
  });
}

/** The innermost top is the upper, and any other goes over it. @param {Piece[]} outfit */
export function assignSlots(outfit) {
  const torsos = outfit.filter((piece) => TORSO_SLOTS.includes(piece.slots[0]));
  const base = findLeast(torsos, (piece) => piece.depth);
  return outfit.map((piece) => ({
    piece,
    slot: piece.slots[0] === "upper" && piece !== base ? "mid_layer" : piece.slots[0],
  }));
}
