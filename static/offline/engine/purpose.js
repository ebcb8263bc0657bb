// Step 1: settles what the day is for, and what the person wishes of it.

import { findWeekday } from "./dates.js";
import { capitalize, STEPS } from "./language.js";
import { listOnce } from "./order.js";
import { layCodeOver, listLikely, readSituation } from "./reading.js";
import { findSituation } from "./vocabulary.js";
import { readWishes } from "./wishes.js";
import { fold, mentions, readPattern } from "./words.js";

/** The request gets a sentence instead of an outfit. */
export class CannotDressError extends Error {
  /** @param {Engine.Verdict} verdict @param {number} step @param {TableSituation[]} likely */
  constructor(verdict, step, likely = []) {
    super(verdict.message);
    this.verdict = verdict;
    this.step = step;
    this.likely = likely;
  }
}

/** @param {Engine.Book} book @param {DressingRequest} request @returns {Engine.Purpose} */
export function settlePurpose({ tables, figures, ask }, request) {
  const { closet, profile } = request;
  let sentence = request.everyday_request.trim();
  for (const [pattern, message] of figures.purpose.DECLINED) {
    if (!mentions(fold(sentence), pattern)) continue;
    const verdict = { rule: figures.cited.DECLINING, points: 0, message, params: {} };
    throw new CannotDressError(verdict, STEPS.occasion);
  }
  if (fold(sentence).search(readPattern(`^(?:${figures.purpose.BARE_QUESTION})$`)) >= 0)
    sentence = "";
  const event = request.event ?? { title: sentence };
  const wishes = listOnce([event.title, event.notes ?? "", sentence]).flatMap((text) =>
    readWishes(tables, text, closet),
  );
  const asked = readEvent(tables, event, wishes, request);
  const words = event.type || (wishes.some((each) => each.is_understood) ? "" : sentence);
  if (!asked && words) {
    const likely = listLikely(tables, words);
    const [first, second, third] = likely.map((each) => each.label);
    const verdict = ask("purpose.ask_again", { words, first, second, third });
    throw new CannotDressError(verdict, STEPS.occasion, likely);
  }
  const usual = profile.workdays.includes(findWeekday(request.date)) ? "work" : "casual";
  const found = asked?.situation ?? /** @type {TableSituation} */ (findSituation(tables, usual));
  const custom = profile.customs.find((each) => fold(each.name) === fold(found.name)) ?? null;
  const standing = readWishes(tables, custom?.wishes ?? "", closet);
  const formality = settleFormality(tables, found, event, [...standing, ...wishes], profile);
  const isFormalWork = found.name === "work" && formality === "formal";
  const situation = (isFormalWork && findSituation(tables, figures.purpose.FORMAL_WORK)) || found;
  return {
    situation,
    formality,
    event: { title: event.title || capitalize(situation.name) },
    is_usual_day: !asked,
    is_chosen: Boolean(event.type) || !event.title,
    wishes,
    standing,
    custom,
  };
}

/**
 * The title decides. Notes add a dress code, and otherwise count only where it is silent.
 * @param {DeviceTables} tables @param {DressingEvent} event @param {Engine.Wish[]} wishes
 * @param {DressingRequest} request
 */
function readEvent(tables, event, wishes, { profile, everyday_request }) {
  const { PROPER_NAME, DRESS_CODE_PRIORITY: CODE, HINT } = tables.figures.reading;
  const read = (/** @type {string} */ text, notes = "") =>
    readText(tables, text, notes, wishes, profile);
  const notes = (event.notes ?? "").replace(new RegExp(PROPER_NAME, "g"), "");
  let [titled, noted] = [read(event.title, notes), read(event.notes ?? "")];
  if (noted && noted.priority < CODE) noted = read(notes);
  if (noted && titled && noted.priority >= CODE && titled.priority < CODE) {
    titled = { ...noted, situation: layCodeOver(titled.situation, noted.situation) };
  } else if (noted && (!titled || (titled.priority <= HINT && noted.priority > HINT))) {
    titled = noted;
  }
  if (!event.type) return titled ?? read(everyday_request);
  const chosen = findOwnSituation(tables, event.type, profile);
  if (!chosen) return readText(tables, event.type, "", [], profile) ?? titled;
  // The title can still say more: a "work" event called "Interview".
  const saysMore = chosen.name === chosen.occasion && titled?.situation.occasion === chosen.name;
  return saysMore ? titled : { situation: chosen, phrase: "", priority: 0 };
}

/**
 * A wish's words name no situation.
 * @param {DeviceTables} tables @param {string} text @param {string} notes
 * @param {Engine.Wish[]} wishes @param {DressingProfile} profile
 * @returns {Engine.Reading | null}
 */
function readText(tables, text, notes, wishes, profile) {
  if (!text) return null;
  for (const { name, like, phrases } of profile.customs) {
    const isMeant = [...phrases, ...(like ? [name] : [])].some((each) =>
      ` ${fold(text)} `.includes(` ${fold(each)} `),
    );
    const situation = isMeant && findOwnSituation(tables, name, profile);
    const priority = tables.figures.reading.DRESS_CODE_PRIORITY - 1;
    if (situation) return { situation, phrase: "", priority };
  }
  const rest = wishes
    .filter((wish) => wish.is_understood && !wish.demands.setting)
    .reduce((words, wish) => words.replaceAll(wish.text, ", "), text);
  return readSituation(tables, rest, notes);
}

/** @param {DeviceTables} tables @param {string} wanted @param {DressingProfile} profile */
function findOwnSituation(tables, wanted, { customs }) {
  for (const { name, like } of customs) {
    const base = fold(name) === fold(wanted) && findSituation(tables, like);
    if (base) return { ...base, name, label: { quoted: name } };
  }
  return findSituation(tables, wanted);
}

/**
 * A wish beats what the event states, and that beats the dress code of an ordinary day.
 * @param {DeviceTables} tables @param {TableSituation} situation @param {DressingEvent} event
 * @param {Engine.Wish[]} wishes @param {DressingProfile} profile
 * @returns {string}
 */
function settleFormality(tables, situation, event, wishes, profile) {
  const { FORMALITIES } = tables.figures.purpose;
  const rank = [
    situation.formality,
    situation.name === "work" ? profile.dress_code : null,
    event.formality,
    ...(situation.occasion === "gym" ? [] : wishes.map((each) => each.demands.formality)),
  ]
    .map((each) => FORMALITIES.indexOf(each))
    .findLast((each) => each >= 0);
  const step = wishes.reduce((sum, each) => sum + each.demands.step, 0);
  return FORMALITIES[
    rank && step ? Math.min(Math.max(rank + step, 1), FORMALITIES.length - 1) : rank
  ];
}
