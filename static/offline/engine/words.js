// Reduces text to plain words, so that matching ignores case, accents and punctuation.

const LETTER = String.raw`[\p{L}\p{N}_]`;
/** @type {Map<string, RegExp>} */
const patterns = new Map();

/** @param {string} text @returns {string[]} */
export function splitWords(text) {
  const bare = text.replace(/['’]/g, "");
  if (/^[ -~]*$/.test(bare)) return bare.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const lower = bare.normalize("NFKD").toLowerCase().replace(/ß/g, "ss").replace(/ς/g, "σ");
  const plain = lower.replace(/\p{M}/gu, (mark) => (isAccent(mark) ? "" : mark));
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** @param {string} text */
export function fold(text) {
  return splitWords(text).join(" ");
}

/** @param {string} text */
export function splitStems(text) {
  return splitWords(text).map((word) => (word.length > 3 ? word.replace(/s$/, "") : word));
}

/**
 * One of the server's patterns, for folded text, where all but a space is part of a word.
 * @param {string} source
 */
export function readPattern(source) {
  const edge = "(?:(?<![^ ])(?=[^ ])|(?<=[^ ])(?![^ ]))";
  const pattern =
    patterns.get(source) ??
    new RegExp(source.replaceAll("\\w", "[^ ]").replaceAll("\\b", edge), "g");
  patterns.set(source, pattern);
  return pattern;
}

/** Whether folded text holds the pattern as whole words. @param {string} words @param {string} source */
export function mentions(words, source) {
  return words !== "" && words.search(readPattern(String.raw`\b(${source})\b`)) >= 0;
}

/** Puts "…" wherever the phrase stands as whole words. @param {string} text @param {string} phrase */
export function blankOut(text, phrase) {
  const literal = phrase.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return text.replace(new RegExp(`(?<!${LETTER})${literal}(?!${LETTER})`, "gu"), "…");
}

/** Of all marks, only those that combine are moved by normalising. @param {string} mark */
function isAccent(mark) {
  return [`${mark}\u0334`, `\u0345${mark}`].some((pair) => pair.normalize("NFD") !== pair);
}
