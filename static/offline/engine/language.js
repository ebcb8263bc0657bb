// Puts message ids into words, under the same body-positive contract as on the server.

import { remember } from "./book.js";
import { sortBy } from "./order.js";
import { isClue } from "./traits.js";
import { findKind, listColorWords } from "./vocabulary.js";
import { blankOut, splitWords } from "./words.js";

export const STEPS = {
  occasion: 1,
  profile: 2,
  weather: 3,
  filter: 4,
  build: 5,
  gaps: 6,
  color: 7,
};

const readForbidden = remember(
  (/** @type {Engine.Book} */ book) => new RegExp(book.figures.language.FORBIDDEN, "i"),
);

/** @param {string} message @param {Engine.Phrase["params"]} params @returns {Engine.Phrase} */
export function phrase(message, params = {}) {
  return { message, params };
}

/**
 * The person's own words are added to `quoted` as they are met.
 * @param {Engine.Book} book @param {Engine.Param} said @param {string[]} quoted
 * @returns {string}
 */
export function render(book, said, quoted = []) {
  if (typeof said !== "object") return String(said);
  if (Array.isArray(said)) {
    const words = said.map((each) => render(book, each, quoted));
    const pair = { first: words.slice(0, -1).join(", "), last: words.at(-1) ?? "" };
    return words.length < 2 ? pair.last : render(book, phrase("list.and", pair));
  }
  if ("quoted" in said) {
    quoted.push(said.quoted);
    return said.quoted;
  }
  const texts = book.tables.messages[said.message];
  const text = Array.isArray(texts) ? texts[Number(said.params.count !== 1)] : texts;
  return text.replace(/\{(\w+)\}/g, (_, name) => render(book, said.params[name], quoted));
}

/**
 * Headed by the names of the pieces that it is about, unless `named` is false.
 * @param {Engine.Book} book @param {Engine.Verdict} verdict @param {number} step
 * @param {Piece[]} about
 * @returns {TrailLine}
 */
export function writeLine(book, verdict, step, about = [], { named = true } = {}) {
  /** @type {string[]} */
  const quoted = [];
  let text = verdict.message && render(book, verdict, quoted);
  if (!text || breaksContract(book, text, quoted)) text = book.tables.rules[verdict.rule];
  const names = named ? about.map((piece) => piece.name) : [];
  text = names.length ? `${render(book, names)}: ${text}` : capitalize(text);
  return {
    text: /[.?]$/.test(text) ? text : `${text}.`,
    rule_id: verdict.rule,
    step,
    item_ids: about.map((piece) => piece.id),
  };
}

/** A name as it reads in mid-sentence. @param {DeviceTables} tables @param {string} name */
export function mentionName(tables, name) {
  const { ARTICLES, PROPER_WORDS, PLAIN_WORDS } = tables.figures.language;
  const isCommon = (/** @type {string} */ word) => {
    const first = splitWords(word)[0] ?? "";
    const isKnown =
      PLAIN_WORDS.includes(first) ||
      isClue(tables, first) ||
      listColorWords(tables).has(first) ||
      findKind(tables, first);
    return isKnown && !PROPER_WORDS.includes(first) && /^.\p{Ll}/u.test(word);
  };
  const words = name.split(/\s+/).filter(Boolean);
  if (words.length > 1 && ARTICLES.includes(words[0].toLowerCase())) words.shift();
  const said = words.map((word) => (isCommon(word) ? word.toLowerCase() : word)).join(" ");
  // In a list, "shirt, blue" would read as two pieces.
  const [head, ...remark] = said.split(", ");
  const isARemark =
    remark.length && !said.includes("(") && head.split(" ").some((word) => findKind(tables, word));
  return { quoted: isARemark ? `${head} (${remark.join(", ")})` : said };
}

/** @param {string} text */
export function capitalize(text) {
  return text.replace(/^./u, (letter) => letter.toUpperCase());
}

/** `smart_casual` reads "Smart casual". @param {string} term */
export function label(term) {
  return capitalize(term.replaceAll("_", " "));
}

/** The person's own words are left alone. @param {Engine.Book} book @param {string} text @param {string[]} quoted */
function breaksContract(book, text, quoted) {
  const longestFirst = sortBy(quoted.filter(Boolean), (each) => -each.length);
  return (
    readForbidden(book).test(text) && readForbidden(book).test(longestFirst.reduce(blankOut, text))
  );
}
