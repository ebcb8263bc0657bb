// Chooses one of the server's layouts for an outfit, and a place in it for each piece.

import { sortBy } from "../engine/order.js";
import { LAYER_SLOTS } from "../engine/pieces.js";

/** A place and a size for each, in the order given. @param {DeviceTables} tables @param {{slot: string, kind: string}[]} pieces */
export function arrange(tables, pieces) {
  const { SLOTS_IN_ORDER, SIZES, SIZE_ORDER, LOOSE_PLACES } = tables.figures.arrangement;
  const measure = (/** @type {{slot: string, kind: string}} */ { slot, kind }) =>
    Object.hasOwn(SIZES, kind) ? SIZES[kind] : slot === "accessory" ? "medium" : "full";
  const ordered = sortBy(pieces, (each) => [
    SLOTS_IN_ORDER.indexOf(each.slot),
    SIZE_ORDER.indexOf(measure(each)),
  ]);
  /** @type {[string, string[]][]} */
  const loose = Object.entries(LOOSE_PLACES);
  const [layout, places] =
    placeAsWorn(tables, ordered) ??
    loose.find(([, each]) => each.length >= pieces.length) ??
    loose[loose.length - 1];
  return {
    layout,
    placed: pieces.map((each) => ({ place: places[ordered.indexOf(each)], size: measure(each) })),
  };
}

/** @param {DeviceTables} tables @param {{slot: string, kind: string}[]} pieces @returns {[string, string[]] | null} */
function placeAsWorn(tables, pieces) {
  const { SHORT_LOWERS, TUCKED_UPPERS, SHAPING_KINDS, PLACES } = tables.figures.arrangement;
  const slots = pieces.map((each) => each.slot);
  const has = (/** @type {string[]} */ kinds) => pieces.some((each) => kinds.includes(each.kind));
  const separates =
    SHAPING_KINDS.find((/** @type {string[]} */ [kind]) => has([kind]))?.[1] ??
    (has(SHORT_LOWERS) ? "short" : "separates") + (has(TUCKED_UPPERS) ? "-tucked" : "");
  if (!slots.includes("one_piece") && !(slots.includes("upper") && slots.includes("lower")))
    return null;
  const layers = slots.filter((slot) => LAYER_SLOTS.includes(slot)).length;
  const layout = `${slots.includes("one_piece") ? "one-piece" : separates}-${layers}`;
  const places = slots.map((slot, index) => {
    if (slot === "accessory") return `accessory-${index - slots.indexOf(slot) + 1}`;
    return index < layers ? `layer-${index + 1}` : slot.replace("_", "-");
  });
  const names = ["-bare", "-shod", "-trimmed", "", "-crowded"].map((ending) => layout + ending);
  const roomy = names.find(
    (name) => new Set(places.filter((each) => PLACES[name]?.includes(each))).size === pieces.length,
  );
  return roomy ? [roomy, places] : null;
}
