// The keyword matcher: reads the occasion out of a sentence or an event's title.

import { remember } from "./book.js";
import { compare, findLeast } from "./order.js";
import { respell } from "./spelling.js";
import { fold, readPattern, splitStems } from "./words.js";

/** The priority of a phrase that only hints at its occasion. */
const HINT = -1;

const indexKeywords = remember((/** @type {DeviceTables} */ tables) => {
  /** @type {Map<string, TableKeyword>} */
  const byStems = new Map();
  for (const { phrases, occasion, formality, priority, comfort } of tables.vocabulary.keywords) {
    for (const phrase of phrases) {
      byStems.set(splitStems(phrase).join(" "), { phrase, occasion, formality, priority, comfort });
    }
  }
  return byStems;
});

/**
 * Null means not sure. Of two things in a day, the first is the one to get dressed for.
 * @param {DeviceTables} tables @param {string} text @returns {Engine.Reading | null}
 */
export function readOccasion(tables, text) {
  let words = fold(text);
  if (!words) return null;
  const { REWORDINGS, LATER } = tables.figures.occasions;
  for (const [source, replacement] of REWORDINGS) {
    words = words.replace(readPattern(source), replacement.replaceAll("\\", "$"));
  }
  const readings = words
    .split(readPattern(LATER))
    .flatMap((part) => readPart(tables, splitStems(part)) ?? []);
  return (
    findLeast(readings, ({ occasion }) => [occasion !== "formal", occasion === "casual"]) ?? null
  );
}

/** @param {DeviceTables} tables @param {string[]} typed @returns {Engine.Reading | null} */
function readPart(tables, typed) {
  const { NEGATIONS, PLAYERS, EVENING, AT_EASE } = tables.figures.occasions;
  const stems = typed.map((each) =>
    indexKeywords(tables).has(each) ? each : respell(tables, each),
  );
  const found = listMatches(tables, stems);
  const whole = found.filter(
    (match) =>
      !found.some((each) => each !== match && each.start <= match.start && match.end <= each.end),
  );
  const matches = whole.filter((match) => !NEGATIONS.includes(match.preceded_by));
  if (!matches.length)
    return whole.some((each) => each.keyword.phrase === "formal") ? AT_EASE : null;
  const winner = choose(tables, matches);
  if (!winner) return null;
  const { occasion, priority, phrase, comfort } = winner.keyword;
  if (occasion === "gym" && PLAYERS.includes(stems[winner.start - 1])) return AT_EASE;
  const isEvening = stems.some((each) => EVENING.includes(each));
  if (priority === HINT && occasion !== "dinner" && isEvening) return null;
  return { occasion, formality: settleFormality(tables, winner.keyword, matches), phrase, comfort };
}

/**
 * The most specific phrase wins, then the best supported, then the dressier.
 * @param {DeviceTables} tables @param {Engine.Match[]} matches
 */
function choose(tables, matches) {
  const { ASIDES, ASIDE_PENALTY } = tables.figures.occasions;
  const lighten = (/** @type {Engine.Match} */ { keyword, start, end, preceded_by }) => [
    (ASIDES.includes(preceded_by) ? ASIDE_PENALTY : 0) -
      keyword.priority -
      (keyword.priority === HINT ? 1 : end - start),
    -matches.filter((each) => each.keyword.occasion === keyword.occasion).length,
  ];
  const heaviest = lighten(findLeast(matches, lighten));
  const leaders = matches.filter((match) => compare(lighten(match), heaviest) === 0);
  const ranks = tables.figures.pieces.FORMALITY_RANKS;
  const winner = findLeast(leaders, ({ keyword }) => [
    -keyword.priority,
    -(ranks[keyword.formality] ?? 0),
  ]);
  const isDisputed = leaders.some((each) => each.keyword.occasion !== winner.keyword.occasion);
  return isDisputed && winner.keyword.priority < 0 ? null : winner;
}

/** @param {DeviceTables} tables @param {TableKeyword} winner @param {Engine.Match[]} matches */
function settleFormality(tables, winner, matches) {
  const { ASIDES } = tables.figures.occasions;
  const others = matches
    .filter((each) => !ASIDES.includes(each.preceded_by))
    .map((each) => each.keyword);
  const said = others.find((each) => ["casual", "smart casual"].includes(each.phrase));
  if (said && ["work", "dinner"].includes(winner.occasion)) return said.formality;
  const isWorking = winner.occasion === "dinner" && others.some((each) => each.occasion === "work");
  return isWorking ? "business" : winner.formality;
}

/** @param {DeviceTables} tables @param {string[]} stems */
function listMatches(tables, stems) {
  const { LONGEST_PHRASE_IN_WORDS, FILLERS } = tables.figures.occasions;
  /** @type {Engine.Match[]} */
  const matches = [];
  let preceded_by = "";
  for (const [start, stem] of stems.entries()) {
    const last = Math.min(start + LONGEST_PHRASE_IN_WORDS, stems.length);
    for (let end = start + 1; end <= last; end++) {
      const keyword = lookUp(tables, stems.slice(start, end));
      if (keyword) matches.push({ keyword, start, end, preceded_by });
    }
    if (!FILLERS.includes(stem)) preceded_by = stem;
  }
  return matches;
}

/** "Tailgating" needs no entry of its own. @param {DeviceTables} tables @param {string[]} stems */
function lookUp(tables, stems) {
  const keywords = indexKeywords(tables);
  const exact = keywords.get(stems.join(" "));
  if (exact || stems.length > 1 || !stems[0].endsWith("ing")) return exact;
  const root = stems[0].slice(0, -"ing".length);
  return [root, `${root}e`, root.slice(0, -1)]
    .filter((each) => each.length >= tables.figures.occasions.SHORTEST_ROOT)
    .map((each) => keywords.get(each))
    .find((each) => each && each.priority >= 0);
}
