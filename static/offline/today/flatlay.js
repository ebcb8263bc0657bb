// Lays an outfit out in the server's layouts, whose places are in flatlay-places.css.

import { fill, say } from "../app/fill.js";
import { arrange } from "./arrangement.js";

/** @type {Record<string, string>} */
const GAP_SLOTS = { top: "upper", bottom: "lower", shoes: "shoes", outerwear: "coat" };

/**
 * @param {DeviceTables} tables @param {WornPiece[]} outfit
 * @param {{pictures: Pictures, gaps?: string[], opens?: boolean}} options
 */
export function drawFlatlay(tables, outfit, { pictures, gaps = [], opens = false }) {
  const shown = [
    ...outfit.map(({ piece: { id, name, kind }, slot }) => ({
      id,
      name,
      slot,
      kind: kind.name,
      picture: pictures.get(id),
      opens,
    })),
    ...gaps.map((gap) => ({
      name: say("lacking", { gap }),
      slot: GAP_SLOTS[gap],
      kind: "",
      missing: true,
    })),
  ];
  const { layout, placed } = arrange(tables, shown);
  const pieces = shown.flatMap((each, index) =>
    placed[index].place ? [fill("laid", { ...each, ...placed[index] })] : [],
  );
  return fill("flatlay", { layout, pieces });
}
