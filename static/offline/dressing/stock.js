// A closet's synced items as the engine's pieces.

import { remember } from "../engine/book.js";
import { buildPiece } from "../engine/index.js";
import { recognize } from "../engine/vocabulary.js";

/** @type {(tables: DeviceTables) => Map<string, {version: string, piece: Piece}>} */
const findShelf = remember(() => new Map());

/**
 * By id. An item that is in the bin, or whose photo has yet to be read, is left out.
 * Only those that have changed since the last call are built again.
 * @param {DeviceTables} tables @param {Sync.Records} records
 */
export function buildStock(tables, { items, profile }) {
  const [shelf, dressCode] = [findShelf(tables), profile?.dress_code];
  /** @type {Map<string, Piece>} */
  const stock = new Map();
  for (const item of items) {
    if (!item.type || item.binned_at) continue;
    // A change that is still waiting has no number of the server's to be known by.
    const version = item.is_waiting ? "" : `${item.change} ${item.availability} ${dressCode}`;
    const kept = shelf.get(item.id);
    const piece =
      version && kept?.version === version ? kept.piece : build(tables, item, dressCode);
    shelf.set(item.id, { version, piece });
    stock.set(item.id, piece);
  }
  return stock;
}

/** @param {DeviceTables} tables @param {Sync.Item} item @param {string | null | undefined} dress_code */
function build(tables, item, dress_code) {
  const { PATTERNS, FITS } = tables.figures.terms;
  return buildPiece(tables, {
    id: item.id,
    name: item.name || (item.kind ?? ""),
    type: item.type ?? "",
    kind: item.kind,
    color: item.colors[0]?.name,
    formality: item.stored.formality,
    seasons: item.stored.season,
    tags: item.stored.tags,
    dress_code: dress_code,
    availability: item.availability,
    awaits_review: item.classification_status !== "done",
    style: item.style,
    pattern: item.pattern && (recognize(tables, PATTERNS, item.pattern) ?? item.pattern),
    fabric: item.fabric,
    fit: item.fit && recognize(tables, FITS, item.fit),
    sleeve: item.sleeve,
    neckline: item.neckline,
    hem: item.hem,
    comfort: [item.comfort ?? ""],
    warmth: item.warmth,
    waterproof: item.waterproof,
    always_worn: item.always_worn || null,
    linked_id: item.linked_id,
    traits: item.traits,
  });
}
