// What one person's wears, saved outfits and rejections say about their taste.

import { remember } from "./book.js";
import { listOnce, listPairs, round } from "./order.js";
import { fold, mentions } from "./words.js";

const listFeatures = remember((/** @type {Piece} */ { id, kind, color, pattern }) => {
  const features = [`item:${id}`, `kind:${kind.name}`];
  if (color) features.push(`color:${color.name}`);
  if (pattern && pattern !== "solid") features.push(`pattern:${pattern}`);
  return features;
});

/**
 * Each wear, save and regret is one outfit. A regret blames its colours together, and no piece.
 * @param {DeviceTables} tables
 * @param {{wears: Piece[][], saves: Piece[][], rejections: Engine.PastRejection[], regrets?: Piece[][]}} past
 * @returns {DressingTaste}
 */
export function learnTaste(tables, { wears, saves, rejections, regrets = [] }) {
  const figures = tables.figures.taste;
  /** @type {Map<string, {chosen: number, refused: number}>} */
  const counts = new Map();
  const count = (/** @type {string[]} */ features, chosen = 0, refused = 0) => {
    for (const feature of listOnce(features)) {
      const before = counts.get(feature) ?? { chosen: 0, refused: 0 };
      counts.set(feature, { chosen: before.chosen + chosen, refused: before.refused + refused });
    }
  };
  for (const outfit of wears) count(listOutfitFeatures(outfit), 1);
  for (const outfit of saves) count(listOutfitFeatures(outfit), figures.SAVE_WEIGHT);
  for (const outfit of regrets) {
    const pairings = listOutfitFeatures(outfit).filter((each) => readFacet(each) === "pairing");
    count(pairings, 0, figures.SAVE_WEIGHT);
  }
  for (const { piece, reason, beside } of rejections) {
    const taught = figures.TAUGHT_BY[String(readReason(tables, reason))] ?? [];
    const features = [
      ...listFeatures(piece),
      ...beside.flatMap((other) => findPairing(piece, other) ?? []),
    ];
    count(
      features.filter((each) => taught.includes(readFacet(each))),
      0,
      1,
    );
  }
  return new Map(
    [...counts].map(([feature, each]) => [feature, weigh(tables, readFacet(feature), each)]),
  );
}

/** @param {DeviceTables} tables @param {DressingTaste} taste @param {Piece} piece */
export function weighPiece(tables, taste, piece) {
  const points = taste.size ? listFeatures(piece).map((each) => taste.get(each) ?? 0) : [0];
  const least = Math.min(...points);
  return least < 0
    ? least
    : Math.min(
        tables.figures.taste.MOST_LIKED,
        points.reduce((sum, each) => sum + each),
      );
}

/** @param {DeviceTables} tables @param {DressingTaste} taste @param {Piece} first @param {Piece} second */
export function weighPairing(tables, taste, first, second) {
  const points = taste.size && (taste.get(findPairing(first, second) ?? "") ?? 0);
  return Math.trunc(points / tables.figures.taste.PAIRING_DIVISOR);
}

/** The known reason that a person's words give, if any. @param {DeviceTables} tables @param {string} text */
export function readReason(tables, text) {
  const [words, wordings] = [fold(text), tables.figures.rejections.WORDINGS];
  return Object.keys(wordings).find((reason) => mentions(words, wordings[reason])) ?? null;
}

/** @param {Piece} first @param {Piece} second */
function findPairing({ color: one }, { color: two }) {
  if (!one || !two || one.name === two.name) return null;
  return one.name < two.name
    ? `pairing:${one.name} with ${two.name}`
    : `pairing:${two.name} with ${one.name}`;
}

/** @param {Piece[]} outfit */
function listOutfitFeatures(outfit) {
  const pairs = listPairs(outfit.filter((piece) => piece.kind.slot !== "accessory"));
  return [
    ...outfit.flatMap((piece) => listFeatures(piece)),
    ...pairs.flatMap(([one, two]) => findPairing(one, two) ?? []),
  ];
}

/** @param {string} feature */
function readFacet(feature) {
  return feature.slice(0, feature.indexOf(":"));
}

/** @param {DeviceTables} tables @param {string} facet @param {{chosen: number, refused: number}} counts */
function weigh(tables, facet, { chosen, refused }) {
  const figures = tables.figures.taste;
  const share = refused / (refused + chosen);
  if (refused >= figures.REJECTIONS_NEEDED[facet] && share >= figures.DISLIKED_SHARE) {
    return round(figures.MOST_DISLIKED * share);
  }
  if (refused || facet === "kind") return 0;
  return Math.min(figures.MOST_LIKED, Math.floor(chosen / figures.WEARS_PER_POINT));
}
