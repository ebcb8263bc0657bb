// Searches and filters the closet, as wardrobe/queries/items.py does.

/** @param {string} text */
const splitWords = (text) =>
  text
    .replace(/['’]/g, "")
    .normalize("NFKD")
    .replace(/\p{Mn}/gu, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** @param {Sync.Item[]} items @param {URLSearchParams} query @param {TableKind[]} kinds */
export function searchItems(items, query, kinds) {
  const words = splitWords(query.get("q") ?? "");
  /** @param {string} name @param {(string | null | undefined)[]} values */
  const allows = (name, values) => !query.get(name) || values.includes(query.get(name));
  return items.filter(
    (item) =>
      (query.get("availability") || item.availability !== "retired") &&
      allows("availability", [item.availability]) &&
      allows("type", [item.type]) &&
      allows("color", [item.colors[0]?.basic, item.colors[0]?.name]) &&
      allows("tag", item.tags) &&
      (item.season.includes("all") || allows("season", item.season)) &&
      (!words.length || mentions(item, words, kinds)),
  );
}

/** @param {Sync.Item} item @param {string[]} words @param {TableKind[]} kinds */
function mentions(item, words, kinds) {
  const texts = [
    ...[item.name, item.type, item.kind, item.brand, item.fabric, item.pattern, item.style],
    ...[item.notes, ...item.tags, ...item.colors.flatMap((color) => [color.name, color.basic])],
    ...(kinds.find((kind) => kind.name === item.kind)?.synonyms ?? []),
  ];
  const own = splitWords(texts.join(" "));
  return words.every((word) => own.some((each) => each.startsWith(word)));
}
