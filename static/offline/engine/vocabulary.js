// Looks words up among the kinds, colours, palettes and situations.

import { remember } from "./book.js";
import { fold, splitStems, splitWords } from "./words.js";

const indexKinds = remember((/** @type {DeviceTables} */ tables) => index(tables.vocabulary.kinds));
const indexColors = remember((/** @type {DeviceTables} */ tables) =>
  index(tables.vocabulary.colors),
);

const indexSituations = remember(
  (/** @type {DeviceTables} */ { vocabulary }) =>
    new Map(vocabulary.situations.map((each) => [fold(each.name), each])),
);

export const listColorWords = remember(
  (/** @type {DeviceTables} */ tables) =>
    new Set([...indexColors(tables).keys()].flatMap((name) => name.split(" "))),
);

/** By their stems. Those of a situation that staff have switched off go with it. */
export const indexKeywords = remember((/** @type {DeviceTables} */ tables) => {
  /** @type {Map<string, Engine.Reading>} */
  const byStems = new Map();
  for (const { phrases, situation: name, priority } of tables.vocabulary.keywords) {
    const situation = findSituation(tables, name);
    if (!situation) continue;
    for (const phrase of phrases)
      byStems.set(splitStems(phrase).join(" "), { phrase, situation, priority });
  }
  return byStems;
});

/** @param {DeviceTables} tables @param {string} name */
export function findSituation(tables, name) {
  return indexSituations(tables).get(fold(name)) ?? null;
}

/** @param {DeviceTables} tables @param {string} name */
export function findKind(tables, name) {
  return indexKinds(tables).get(fold(name)) ?? null;
}

/** A pair such as `white/gold` is its first colour. @param {DeviceTables} tables @param {string} name */
export function findColor(tables, name) {
  return indexColors(tables).get(fold(name.split("/")[0])) ?? null;
}

/** @param {DeviceTables} tables @param {string} name */
export function findPalette(tables, name) {
  return tables.vocabulary.palettes.find((each) => fold(each.name) === fold(name)) ?? null;
}

/** The kind that a name mentions, of any type. @param {DeviceTables} tables @param {string} name */
export function spotKind(tables, name) {
  return listMentions(tables, name, indexKinds(tables), true).at(0) ?? null;
}

/**
 * The kind that governs an item: the one it states if known, else the one that its name mentions.
 * @param {DeviceTables} tables
 * @param {{kind?: string | null, name: string, type: string}} item
 */
export function resolveKind(tables, { kind, name, type }) {
  return (
    findKind(tables, kind ?? "") ??
    listMentions(tables, `${name} ${kind ?? ""}`, indexKinds(tables), true, type).find((each) =>
      each.filed_under.includes(type),
    ) ??
    tables.vocabulary.plain_kinds[type]
  );
}

/** @param {DeviceTables} tables @param {string} name */
export function inferColor(tables, name) {
  return listMentions(tables, name, indexColors(tables), false).at(0) ?? null;
}

/**
 * The one of `terms` that a person means, by its own name or a synonym.
 * @param {DeviceTables} tables @param {string[]} terms @param {string} text
 */
export function recognize(tables, terms, text) {
  const [words, { SYNONYMS }] = [fold(text), tables.figures.terms];
  const value = (Object.hasOwn(SYNONYMS, words) ? SYNONYMS[words] : words).replaceAll(" ", "_");
  return terms.find((term) => term === value) ?? null;
}

/**
 * A name beats another entry's synonym, and a later entry beats an earlier one.
 * @template {TableKind | TableColor} Entry
 * @param {Entry[]} entries
 */
function index(entries) {
  /** @type {Map<string, Entry>} */
  const byWord = new Map();
  for (const entry of entries) for (const word of entry.synonyms) byWord.set(fold(word), entry);
  for (const entry of entries) byWord.set(fold(entry.name), entry);
  return byWord;
}

/**
 * Longer phrases first. English puts the colour first and the garment last, or before a remark.
 * @template Entry
 * @param {DeviceTables} tables @param {string} text @param {Map<string, Entry>} byWord
 * @param {boolean} isLastFirst
 */
function listMentions(tables, text, byWord, isLastFirst, type = "") {
  const mark = isLastFirst ? text.match(new RegExp(tables.figures.lookup.REMARK, "i")) : null;
  const cut = mark?.index ?? 0;
  const words = splitWords(
    mark ? `${text.slice(cut + mark[0].length)} with ${text.slice(0, cut)}` : text,
  );
  const found = [];
  for (let place = 0; place < words.length; place++) {
    for (let length = tables.figures.lookup.LONGEST_NAME_IN_WORDS; length > 0; length--) {
      const start = isLastFirst ? words.length - place - length : place;
      const phrase = words.slice(start, start + length).join(" ");
      // The "short" of "short sleeve" is no pair of shorts.
      if (start < 0 || (phrase === "short" && start + length < words.length)) continue;
      // A garment's one word is narrowed by any word before it, or by its type.
      const narrowing = isLastFirst && length === 1 ? [...words.slice(0, start), type] : [];
      for (const each of [...narrowing.map((word) => `${word} ${phrase}`), phrase]) {
        const entry =
          byWord.get(each) ?? byWord.get(each.replace(/s$/, "")) ?? byWord.get(`${each}s`);
        if (entry) found.push(entry);
      }
    }
  }
  return found;
}
