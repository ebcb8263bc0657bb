// Reads a search, and weighs a piece's words against it, as wardrobe/vocabulary/search.py does.

import { findColor, findKind } from "../engine/vocabulary.js";
import { splitWords } from "../engine/words.js";

/** @typedef {Map<string, number>} Weights */
/** @typedef {[string, number][]} Weighed */

/** @param {string} word */
function stem(word) {
  if (word.length <= 3 || word.endsWith("ss")) return word;
  return /(ss|x|ch|sh)es$/.test(word) ? word.slice(0, -2) : word.replace(/s$/, "");
}

const stemAll = (/** @type {unknown[]} */ texts) =>
  texts.flatMap((text) => (text ? splitWords(`${text}`).map(stem) : []));

/** @param {Iterable<string>} words @param {number} weight @returns {Weighed} */
const give = (words, weight) => [...words].map((word) => [word, weight]);

const keepBest = (/** @type {Weighed} */ weighed) =>
  new Map(weighed.toSorted((one, other) => one[1] - other[1]));

/**
 * @param {DeviceTables} tables
 * @param {{plain: unknown[], inPassing: unknown[], kind?: TableKind | null, type: string | null,
 *   colors: Sync.Item["colors"], traits: Iterable<string>}} piece
 */
export function listWords({ figures }, { plain, inPassing, kind, type, colors, traits }) {
  const { IN_PASSING, OTHER_WORD, BEGINNING_OF_ANOTHER } = figures.search;
  const marks = [`type:${type}`, ...[...traits].map((trait) => `trait:${trait}`)];
  const broader = (kind?.traits ?? []).map((each) => `kind:${each}`);
  return keepBest([
    ...give(stemAll(inPassing), IN_PASSING),
    ...give([...stemAll(plain), ...marks, ...(kind ? [`kind:${kind.name}`] : [])], 1),
    ...give(broader, OTHER_WORD),
    ...give(
      stemAll((kind?.synonyms ?? []).filter((each) => !each.includes(" "))),
      BEGINNING_OF_ANOTHER,
    ),
    ...colors.flatMap(({ name, basic }, at) =>
      give([`color:${name}`, `basic:${basic}`, ...stemAll([name, basic])], at ? IN_PASSING : 1),
    ),
  ]);
}

/** For each word that matters, what would answer it. @param {DeviceTables} tables @param {string} text @param {Set<string>} known */
export function readSearch(tables, text, known) {
  const figures = tables.figures.search;
  const typed = splitWords(text).slice(0, figures.MAX_WORDS);
  const words = typed.filter((word) => !figures.fillers.includes(word));
  return [...new Set(words.length ? words : typed)].map((word) => {
    const phrases = typed.flatMap((_, start) =>
      Array.from({ length: figures.LONGEST_PHRASE - 1 }, (_, more) => start + more + 2)
        .filter((end) => end <= typed.length && typed.slice(start, end).includes(word))
        .map((end) => typed.slice(start, end).join(" ")),
    );
    const meanings = [word, ...phrases].flatMap((each) => explain(tables, each));
    const begun = [...known].filter((each) => each.startsWith(stem(word)) && !each.includes(":"));
    const found = give(begun, meanings.length ? figures.BEGINNING_OF_ANOTHER : figures.BEGINNING);
    if (!found.length && !meanings.length && word.length >= figures.SHORTEST_MISSPELT) {
      for (const meant of respell(tables, word, known)) {
        for (const [each, weight] of [...give([stem(meant)], 1), ...explain(tables, meant)]) {
          found.push([each, figures.MISSPELT * weight]);
        }
      }
    }
    return keepBest([...found, ...meanings, [stem(word), figures.LITERAL]]);
  });
}

/** @param {Weights} term @param {Weights} words */
export function weigh(term, words) {
  const best = Math.max(...[...term].map(([word, weight]) => weight * (words.get(word) ?? 0)));
  return best > 0.1 ? best : 0;
}

/** @param {DeviceTables} tables @param {string} text @returns {Weighed} */
function explain(tables, text) {
  const { also, OTHER_WORD, KINDRED } = tables.figures.search;
  const meanings = give(Object.hasOwn(also, stem(text)) ? also[stem(text)] : [], OTHER_WORD);
  const kind = [text, stem(text), `${text}s`].map((form) => findKind(tables, form)).find(Boolean);
  if (kind) meanings.push([`kind:${kind.name}`, 1]);
  const color = findColor(tables, text);
  if (color) {
    const byBasic = color.name === color.basic ? OTHER_WORD : KINDRED;
    meanings.push([`color:${color.name}`, 1], [`basic:${color.basic}`, byBasic]);
  }
  return meanings;
}

/** Those that are a letter away. @param {DeviceTables} tables @param {string} word @param {Set<string>} known */
function respell({ vocabulary, figures }, word, known) {
  const dropLetters = (/** @type {string} */ each) =>
    Array.from({ length: each.length + 1 }, (_, at) => each.slice(0, at) + each.slice(at + 1));
  const own = new Set([...dropLetters(word), ...dropLetters(stem(word))]);
  const names = [...vocabulary.kinds, ...vocabulary.colors]
    .flatMap((each) => [each.name, ...each.synonyms])
    .filter((name) => /^\p{L}+$/u.test(name));
  return [...known, ...Object.keys(figures.search.also), ...names].filter(
    (each) =>
      Math.abs(each.length - word.length) <= 2 &&
      each[0] === word[0] &&
      dropLetters(each).some((form) => own.has(form)),
  );
}
