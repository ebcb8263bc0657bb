// Works out what a piece is like from its kind, its words and its colour.

import { remember } from "./book.js";
import { describe } from "./descriptions.js";
import { fold, splitWords } from "./words.js";

const NOT = "not ";

const openTraits = remember((/** @type {DeviceTables} */ { vocabulary: { traits: file } }) => {
  const traits = Object.entries(file.trait).map(([name, { words = [], when, unless }]) => ({
    name,
    words,
    when: describe(when),
    unless: describe(unless),
  }));
  const cuts = Object.entries(file.cut).map(([name, values]) => ({
    name,
    values,
    named: indexWords(Object.entries(values).map(([value, words]) => ({ value, words }))),
  }));
  const named = indexWords(traits);
  const clues = new Set([named, ...cuts.map((cut) => cut.named)].flatMap((e) => [...e.keys()]));
  return {
    cuts,
    named,
    clues,
    starts: new Set([...clues].map((clue) => clue.split(" ")[0])),
    implied: traits.filter(({ when }) => when.words.length),
    formalities: file.formality.map(({ value, when }) => ({ value, when: describe(when) })),
    warmths: file.warmth.map(({ value, when }) => ({ value, when: describe(when) })),
  };
});

/**
 * By each word, the entries that have it, with their places in the list.
 * @template {{words: string[]}} Entry @param {Entry[]} entries
 */
function indexWords(entries) {
  /** @type {Map<string, (Entry & {place: number})[]>} */
  const byWord = new Map();
  entries.forEach((entry, place) => {
    const placed = { ...entry, place };
    for (const word of entry.words) byWord.set(word, [...(byWord.get(word) ?? []), placed]);
  });
  return byWord;
}

/**
 * The entries that the clues name, in the order of their list.
 * @template {{place: number}} Entry @param {Map<string, Entry[]>} byWord @param {string[]} clues
 */
function listNamed(byWord, clues) {
  /** @type {Entry[]} */
  const found = [];
  for (let at = 0; at < clues.length; at++) {
    const entries = byWord.get(clues[at]);
    if (entries) found.push(...entries);
  }
  return found.length > 1 ? found.sort((one, two) => one.place - two.place) : found;
}

/** @param {DeviceTables} tables @param {string} word */
export function isClue(tables, word) {
  return openTraits(tables).clues.has(word);
}

/**
 * What the person stated, with the rest filled in.
 * @param {DeviceTables} tables @param {StatedPiece} stated @param {TableKind} kind
 * @param {TableColor | null} color
 */
export function readPiece(tables, stated, kind, color) {
  const book = openTraits(tables);
  const clues = listClues(tables, stated);
  const overrules = listOverrules(stated);
  const denied = overrules.filter((each) => each.startsWith(NOT)).map((e) => e.slice(NOT.length));
  const traits = new Set(
    listKnown(stated, kind, color)
      .concat(overrules)
      .filter((each) => !each.startsWith(NOT) && !denied.includes(each)),
  );
  /** @type {Record<string, string | null>} */
  const cuts = {};
  for (const { name, values, named } of book.cuts) {
    const own = stated[/** @type {Cut} */ (name)];
    // A pattern can be any word, and "pinstripe" is a sort of stripe.
    const isKnown = own && (name !== "pattern" || own === "solid" || Object.hasOwn(values, own));
    const value = isKnown
      ? own
      : (listNamed(named, clues)[0]?.value ?? (own || kind[/** @type {"hem"} */ (name)] || null));
    if (value) traits.add(name === "pattern" ? value : `${name} ${value}`);
    cuts[name] = value;
  }
  for (const { name, unless } of listNamed(book.named, clues)) {
    if (!denied.includes(name) && !unless.fits(traits)) traits.add(name);
  }
  const usual = stated.type === "activewear" ? "athletic" : kind.formality;
  const withUsual = { has: (/** @type {string} */ word) => word === usual || traits.has(word) };
  const formality =
    stated.formality || book.formalities.find((e) => e.when.fits(withUsual))?.value || usual;
  traits.add(formality);
  const shifted = kind.warmth + (book.warmths.find((e) => e.when.fits(traits))?.value ?? 0);
  const warmth =
    stated.warmth ??
    Math.min(tables.figures.terms.MAX_WARMTH, Math.max(Math.min(kind.warmth, 1), shifted));
  traits.add(`warmth ${warmth}`);
  book.implied.forEach(({ name, when, unless }) => {
    if (when.fits(traits) && !unless.fits(traits) && !denied.includes(name)) traits.add(name);
  });
  return Object.assign(cuts, { formality, warmth, traits });
}

/** The phrases among its words that show a trait or a cut. @param {DeviceTables} tables @param {StatedPiece} stated */
function listClues(tables, { name, fabric, comfort, pattern }) {
  const { clues, starts } = openTraits(tables);
  const words = splitWords([name, fabric ?? "", ...(comfort ?? []), pattern ?? ""].join(" "));
  const found = [];
  for (let start = 0; start < words.length; start++) {
    if (!starts.has(words[start])) continue;
    const last = Math.min(words.length, start + tables.figures.traits.LONGEST_CLUE_IN_WORDS);
    for (let end = start + 1; end <= last; end++) {
      const phrase = words.slice(start, end).join(" ");
      if (clues.has(phrase)) found.push(phrase);
    }
  }
  return found;
}

/** @param {StatedPiece} stated @param {TableKind} kind @param {TableColor | null} color */
function listKnown({ seasons, linked_id }, kind, color) {
  const isOnly = (/** @type {string} */ season, beside = season) =>
    seasons?.includes(season) && seasons.every((each) => each === season || each === beside);
  return [
    ...kind.own_traits,
    ...(color?.own_traits ?? ["uncoloured"]),
    ...(linked_id ? ["linked"] : []),
    ...(isOnly("summer") ? ["summer_only"] : []),
    ...(isOnly("winter", "fall") ? ["winter_only"] : []),
  ];
}

/** @param {StatedPiece} stated */
function listOverrules({ traits, type, waterproof }) {
  const said = traits ? traits.split(",").map(fold).filter(Boolean) : [];
  return [
    ...said.map((words) => words.replaceAll(" ", "_").replace(/^not_/, NOT)),
    // What is filed under outerwear goes over something.
    ...(type === "outerwear" ? ["not worn_alone", "not worn_open"] : []),
    ...(typeof waterproof === "boolean" ? [waterproof ? "waterproof" : "not waterproof"] : []),
  ];
}
