// Puts a verdict into words, under the same body-positive contract as on the server.

import { remember } from "./book.js";
import { sortBy } from "./order.js";
import { blankOut } from "./words.js";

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

/**
 * Headed by the names of the pieces that it is about, unless `named` is false.
 * @param {Engine.Book} book @param {Engine.Verdict} verdict @param {number} step
 * @param {Piece[]} about
 * @returns {TrailLine}
 */
export function writeLine(book, verdict, step, about = [], { named = true } = {}) {
  /** @type {string[]} */
  const quoted = [];
  let text = verdict.message.replace(/\{(\w+)\}/g, (_, name) => {
    const value = verdict.params[name];
    if (typeof value !== "object") return String(value);
    quoted.push(value.quoted);
    return value.quoted;
  });
  if (breaksContract(book, text, quoted)) text = book.tables.rules[verdict.rule];
  const names = named ? about.map((piece) => piece.name) : [];
  text = names.length ? `${joinWords(names)}: ${text}` : capitalize(text);
  return {
    text: /[.?]$/.test(text) ? text : `${text}.`,
    rule_id: verdict.rule,
    step,
    item_ids: about.map((piece) => piece.id),
  };
}

/** @param {string[]} words */
export function joinWords(words, last = "and") {
  return words.length < 2
    ? words.join("")
    : `${words.slice(0, -1).join(", ")} ${last} ${words.at(-1)}`;
}

/** @param {number} number @param {string} noun */
export function countWords(number, noun) {
  return number === 1 ? `${number} ${noun}` : `${number} ${noun}s`;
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
