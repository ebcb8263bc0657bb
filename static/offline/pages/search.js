// Searches, filters and sorts the closet, as wardrobe/queries/search.py does, but for pictures.

import { buildRequest } from "../dressing/request.js";
import { findKind } from "../engine/vocabulary.js";
import { fold } from "../engine/words.js";
import { listWords, readSearch, weigh } from "./search-words.js";

/** @type {(keyof Sync.Item)[]} */
const PLAIN = ["name", "kind", "brand", "size", "fabric", "pattern", "place", "lent_to"];
/** @type {(keyof Sync.Item)[]} */
const IN_PASSING = ["type", "style", "fit", "notes", "care", "repair"];
/** @type {("brand" | "size" | "pattern" | "place")[]} */
export const OPEN_FACETS = ["brand", "size", "pattern", "place"];

/**
 * Retired items are among them.
 * @param {DeviceTables} tables @param {Sync.Records} records @param {URLSearchParams} query
 */
export function searchCloset(tables, records, query) {
  const items = records.items.filter((item) => !item.binned_at).reverse();
  const text = query.get("q")?.trim();
  /** @param {string} name @param {(string | null | undefined)[]} values */
  const allows = (name, values) =>
    !query.get(name) || values.some((each) => each && fold(each) === fold(query.get(name) ?? ""));
  const found = (text ? rankItems(tables, records, { items, text }) : items).filter(
    (item) =>
      allows("availability", [item.availability]) &&
      allows("type", [item.type]) &&
      allows("color", [item.colors[0]?.basic, item.colors[0]?.name]) &&
      allows("tag", item.tags) &&
      (item.season.includes("all") || allows("season", item.season)) &&
      (!query.get("favorite") || item.favorite) &&
      OPEN_FACETS.every((name) => allows(name, [item[name]])),
  );
  return sortItems(found, records, query.get("sort") ?? "");
}

/** @param {DeviceTables} tables @param {Sync.Records} records @param {{items: Sync.Item[], text: string}} search */
function rankItems(tables, records, { items, text }) {
  const { closet } = buildRequest(tables, records, records.today);
  const traits = new Map(closet.map((piece) => [piece.id, piece.traits]));
  const cards = items.map((item) => ({
    item,
    score: 0,
    words: listWords(tables, {
      plain: [...PLAIN.map((name) => item[name]), item.favorite && "favorite"],
      inPassing: [
        ...IN_PASSING.map((name) => item[name]),
        ...[item.formality, ...item.tags, ...item.season.filter((each) => each !== "all")],
        item.availability !== "available" && item.availability,
        ...[...(traits.get(item.id) ?? [])].map(
          (e) => e.match(/^(?:sleeve|neckline|hem) (.*)/)?.[1],
        ),
      ],
      kind: findKind(tables, item.kind ?? ""),
      type: item.type,
      colors: item.colors,
      traits: traits.get(item.id) ?? [],
    }),
  }));
  const known = new Set(cards.flatMap(({ words }) => [...words.keys()]));
  const terms = readSearch(tables, text, known).filter(
    (term) => term.size > 1 || [...term.keys()].some((word) => known.has(word)),
  );
  const matches = cards.filter((card) => {
    const weights = terms.map((term) => weigh(term, card.words));
    card.score = weights.reduce((sum, each) => sum + each, 0);
    return terms.length && weights.every(Boolean);
  });
  return matches.sort((one, other) => other.score - one.score).map(({ item }) => item);
}

/** @param {Sync.Item[]} found @param {Sync.Records} records @param {string} sort */
function sortItems(found, { items, wears }, sort) {
  /** @type {Map<string, Set<string>>} */
  const days = new Map();
  for (const { item_ids, date } of wears) {
    for (const id of item_ids) days.set(id, (days.get(id) ?? new Set()).add(date));
  }
  const count = (/** @type {Sync.Item} */ e) => (days.get(e.id)?.size ?? 0) + e.earlier_wears;
  const ages = new Map(items.map((item, at) => [item, at]));
  /** @type {Record<string, (item: Sync.Item) => string | number | null | undefined>} */
  const measures = {
    name: (item) => fold(item.name),
    price: ({ price }) => price && Number(price),
    cost_per_wear: (item) => item.price && Number(item.price) / Math.max(1, count(item)),
    wears: count,
    last_worn: (item) => [...(days.get(item.id) ?? [])].sort().at(-1) ?? "",
    added: (item) => ages.get(item),
  };
  const name = sort.replace(/^-/, "");
  if (!Object.hasOwn(measures, name)) return found;
  const values = new Map(found.map((item) => [item, measures[name](item) ?? null]));
  const sign = name === sort ? 1 : -1;
  return found.toSorted((one, other) => {
    const [first, second] = [values.get(one) ?? null, values.get(other) ?? null];
    if (first === null || second === null) return Number(first === null) - Number(second === null);
    return sign * (Number(first > second) - Number(first < second));
  });
}
