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
  const ofCuts = Object.values(file.cut).flatMap((values) => Object.values(values).flat());
  return { file, traits, clues: new Set([...ofCuts, ...traits.flatMap((each) => each.words)]) };
});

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
  const { file, traits: listed, clues: every } = openTraits(tables);
  const text = [stated.name, stated.fabric ?? "", ...(stated.comfort ?? []), stated.pattern ?? ""];
  const words = splitWords(text.join(" "));
  const clues = words
    .flatMap((_, start) =>
      Array.from({ length: tables.figures.traits.LONGEST_CLUE_IN_WORDS }, (_, more) =>
        words.slice(start, start + more + 1).join(" "),
      ),
    )
    .filter((phrase) => every.has(phrase));
  const isSaid = (/** @type {string[]} */ phrases) => clues.some((each) => phrases.includes(each));
  const overrules = listOverrules(stated);
  const denied = overrules.filter((each) => each.startsWith(NOT)).map((e) => e.slice(NOT.length));
  const traits = new Set(
    [...listKnown(stated, kind, color), ...overrules].filter(
      (each) => !each.startsWith(NOT) && !denied.includes(each),
    ),
  );
  const cuts = Object.entries(file.cut).map(([name, values]) => {
    const own = stated[/** @type {Cut} */ (name)];
    const named = Object.keys(values).find((value) => isSaid(values[value]));
    // A pattern can be any word, and "pinstripe" is a sort of stripe.
    const isKnown = own && (name !== "pattern" || own === "solid" || Object.hasOwn(values, own));
    const value = isKnown ? own : (named ?? (own || kind[/** @type {"hem"} */ (name)] || null));
    if (value) traits.add(name === "pattern" ? value : `${name} ${value}`);
    return [name, value];
  });
  const open = listed.filter(({ name }) => !denied.includes(name));
  for (const { name, words, unless } of open) {
    if (isSaid(words) && !unless.fits(traits)) traits.add(name);
  }
  const usual = stated.type === "activewear" ? "athletic" : kind.formality;
  const formality = stated.formality || lookUp(file.formality, [...traits, usual]) || usual;
  traits.add(formality);
  const shifted = kind.warmth + (lookUp(file.warmth, [...traits]) ?? 0);
  const warmth =
    stated.warmth ??
    Math.min(tables.figures.terms.MAX_WARMTH, Math.max(Math.min(kind.warmth, 1), shifted));
  traits.add(`warmth ${warmth}`);
  for (const { name, when, unless } of open) {
    if (when.fits(traits) && !unless.fits(traits)) traits.add(name);
  }
  return { ...Object.fromEntries(cuts), formality, warmth, traits };
}

/** @template Value @param {{value: Value, when: string[]}[]} rows @param {string[]} traits */
function lookUp(rows, traits) {
  const known = new Set(traits);
  return rows.find(({ when }) => describe(when).fits(known))?.value;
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
  const said = (traits ?? "").split(",").map(fold).filter(Boolean);
  return [
    ...said.map((words) => words.replaceAll(" ", "_").replace(/^not_/, NOT)),
    // What is filed under outerwear goes over something.
    ...(type === "outerwear" ? ["not worn_alone", "not worn_open"] : []),
    ...(typeof waterproof === "boolean" ? [waterproof ? "waterproof" : "not waterproof"] : []),
  ];
}
