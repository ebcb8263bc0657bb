// Finds the situation in a sentence or an event's title.

import { compare, findLeast, listOnce, sortBy } from "./order.js";
import { respell } from "./spelling.js";
import { findSituation, indexKeywords } from "./vocabulary.js";
import { fold, readPattern, splitStems } from "./words.js";

/**
 * Null means not sure. Of two things in a day, the first is the one to get dressed for.
 * @param {DeviceTables} tables @param {string} text @returns {Engine.Reading | null}
 */
export function readSituation(tables, text, notes = "") {
  const noted = splitStems(reword(tables, notes));
  const readings = reword(tables, text)
    .split(readPattern(tables.figures.reading.LATER))
    .flatMap((part) => readPart(tables, splitStems(part), noted) ?? []);
  return (
    findLeast(readings, ({ situation: { occasion, formality } }) => [
      occasion !== "formal",
      occasion === "casual" && formality !== "smart_casual",
    ]) ?? null
  );
}

/** Those whose keywords have most in common with it, and then the commonest. @param {DeviceTables} tables @param {string} text */
export function listLikely(tables, text) {
  const { KINDRED_LETTERS, SHORTEST_ROOT, FILLERS, EVENING, MOST_LIKELY } = tables.figures.reading;
  const said = splitStems(text)
    .filter((stem) => stem.length >= SHORTEST_ROOT)
    .map((stem) => stem.slice(0, KINDRED_LETTERS))
    .filter((stem) => !FILLERS.includes(stem) && !EVENING.includes(stem));
  const isKin = (/** @type {string} */ phrase) =>
    splitStems(phrase).some((stem) => said.includes(stem.slice(0, KINDRED_LETTERS)));
  const votes = tables.vocabulary.keywords.flatMap(({ situation, phrases }) =>
    phrases.filter(isKin).map(() => situation),
  );
  const names = sortBy(listOnce(votes), (name) => [-votes.filter((e) => e === name).length, name]);
  return listOnce([...names, "casual", "dinner", "work"])
    .flatMap((name) => findSituation(tables, name) ?? [])
    .slice(0, MOST_LIKELY);
}

/** A stated dress code beats the event's own. @param {TableSituation} event @param {TableSituation} code */
export function layCodeOver(event, code) {
  const { label, occasion } = event;
  if (occasion !== "formal") return occasion === code.occasion ? { ...code, label } : code;
  if (code.allows.includes("tuxedo") && event.never.includes("tuxedo")) return event;
  const avoids = [...code.avoids, ...event.avoids];
  return { ...code, label, occasion, avoids, never: [...code.never, "work_bag"] };
}

/** Clauses and what ends each, in turn. @param {DeviceTables} tables @param {string} text */
export function splitClauses(tables, text) {
  return text.split(new RegExp(tables.figures.rewording.CLAUSE_BREAK));
}

/** @param {DeviceTables} tables @param {string} text */
function reword(tables, text) {
  const { REWORDINGS, COMPANY_NAME } = tables.figures.rewording;
  return splitClauses(tables, text.replace(new RegExp(COMPANY_NAME, "g"), "$1"))
    .filter((_, index) => index % 2 === 0)
    .map((clause) =>
      REWORDINGS.reduce(
        (/** @type {string} */ words, /** @type {string[]} */ [source, replacement]) =>
          words.replace(readPattern(source), replacement.replaceAll("\\", "$")),
        fold(clause),
      ),
    )
    .filter(Boolean)
    .join(" and ");
}

/** @param {DeviceTables} tables @param {string[]} typed @param {string[]} noted @returns {Engine.Reading | null} */
function readPart(tables, typed, noted) {
  const { NEGATIONS, EVENING, HINT, DRESS_CODE_PRIORITY } = tables.figures.reading;
  const stems = typed.map((each) =>
    indexKeywords(tables).has(each) ? each : respell(tables, each),
  );
  const found = listMatches(tables, stems);
  const whole = found.filter(
    (match) =>
      !found.some((each) => each !== match && each.start <= match.start && match.end <= each.end),
  );
  const matches = whole.filter((match) => !NEGATIONS.includes(match.preceded_by));
  if (!matches.length) {
    const situation = findSituation(tables, "casual");
    const isAtEase = situation && whole.some((each) => each.phrase === "formal");
    return isAtEase ? { situation, phrase: "", priority: HINT } : null;
  }
  const winner = choose(tables, matches);
  if (!winner) return null;
  const { priority, phrase } = winner;
  const isEvening = stems.some((each) => EVENING.includes(each));
  if (priority <= HINT && winner.situation.occasion !== "dinner" && isEvening) return null;
  const events = matches.filter((each) => each.priority < DRESS_CODE_PRIORITY);
  const event = !events.includes(winner) && events.length > 0 && choose(tables, events);
  const situation = event ? layCodeOver(event.situation, winner.situation) : winner.situation;
  const cues = situation.name === situation.occasion ? stems : [...stems, "and", ...noted];
  return { situation: turn(tables, situation, cues), phrase, priority };
}

/**
 * The most specific phrase wins, then the best supported, then the dressier.
 * @param {DeviceTables} tables @param {Engine.Match[]} matches
 */
function choose(tables, matches) {
  const { ASIDES, ASIDE_PENALTY, HINT } = tables.figures.reading;
  const lighten = (
    /** @type {Engine.Match} */ { situation, priority, start, end, preceded_by },
  ) => [
    (ASIDES.includes(preceded_by) ? ASIDE_PENALTY : 0) -
      priority -
      (priority <= HINT ? 1 : end - start),
    -matches.filter((each) => each.situation.occasion === situation.occasion).length,
  ];
  const heaviest = lighten(findLeast(matches, lighten));
  const leaders = matches.filter((match) => compare(lighten(match), heaviest) === 0);
  const ranks = tables.figures.pieces.FORMALITY_RANKS;
  const winner = findLeast(leaders, (each) => [
    -each.priority,
    -(ranks[each.situation.formality] ?? 0),
  ]);
  const isDisputed = leaders.some((each) => each.situation.occasion !== winner.situation.occasion);
  return isDisputed && winner.priority < 0 ? null : winner;
}

/** Another word can make it a neighbour. @param {DeviceTables} tables @param {TableSituation} situation @param {string[]} stems */
function turn(tables, situation, stems) {
  const said = ` ${stems.join(" ")} `.replace(readPattern(tables.figures.reading.NEGATED), "");
  const others = situation.turns.flatMap((text) => {
    const [name, ...rest] = text.split(": ");
    const cues = rest.join(": ").split(",");
    const isCued = cues.some((cue) => said.includes(` ${splitStems(cue).join(" ")} `));
    return (isCued && findSituation(tables, name)) || [];
  });
  return others[0] ?? situation;
}

/** @param {DeviceTables} tables @param {string[]} stems */
function listMatches(tables, stems) {
  const { LONGEST_PHRASE_IN_WORDS, FILLERS } = tables.figures.reading;
  /** @type {Engine.Match[]} */
  const matches = [];
  let preceded_by = "";
  for (const [start, stem] of stems.entries()) {
    const last = Math.min(start + LONGEST_PHRASE_IN_WORDS, stems.length);
    for (let end = start + 1; end <= last; end++) {
      const keyword = lookUp(tables, stems.slice(start, end));
      if (keyword) matches.push({ ...keyword, start, end, preceded_by });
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
    .filter((each) => each.length >= tables.figures.reading.SHORTEST_ROOT)
    .map((each) => keywords.get(each))
    .find((each) => each && each.priority >= 0);
}
