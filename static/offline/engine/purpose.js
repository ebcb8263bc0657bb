// Step 1: settles what the day is for.

import { findWeekday } from "./dates.js";
import { label, STEPS } from "./language.js";
import { readOccasion } from "./occasions.js";
import { fold, mentions } from "./words.js";

/** The request gets a sentence instead of an outfit. */
export class CannotDressError extends Error {
  /** @param {Engine.Verdict} verdict @param {number} step */
  constructor(verdict, step) {
    super(verdict.message);
    this.verdict = verdict;
    this.step = step;
  }
}

/** @param {Engine.Book} book @param {DressingRequest} request @returns {Engine.Purpose} */
export function settlePurpose(book, request) {
  const sentence = request.everyday_request.trim();
  for (const [pattern, message] of book.figures.refusals.DECLINED) {
    if (!mentions(fold(sentence), pattern)) continue;
    throw new CannotDressError(
      { rule: book.figures.cited.DECLINING, points: 0, message, params: {} },
      STEPS.occasion,
    );
  }
  const event = {
    type: null,
    formality: null,
    notes: "",
    ...(request.event ?? { title: sentence }),
  };
  const asked = readEvent(book, event, request);
  const words = event.type || sentence;
  if (!asked && words)
    throw new CannotDressError(book.ask("purpose.ask_again", { words }), STEPS.occasion);
  const isWorkday = request.profile.workdays.includes(findWeekday(request.date));
  const read = asked ?? readTag(book, isWorkday ? "work" : "casual");
  const formality = book.ask("purpose.settle_formality", { reading: read, event, request });
  const [reading, is_usual_day] = [{ ...read, formality }, !asked];
  return {
    reading,
    title: event.title || label(reading.occasion),
    verdict: book.ask("purpose.word_purpose", { reading, event, is_usual_day }),
    is_usual_day,
  };
}

/** @param {Engine.Book} book @param {DressingEvent} event @param {DressingRequest} request */
function readEvent(book, event, request) {
  const { tables } = book;
  const titled = readOccasion(tables, event.title) ?? readOccasion(tables, event.notes ?? "");
  if (!event.type) return titled ?? readOccasion(tables, request.everyday_request);
  const tag = fold(event.type);
  if (!Object.hasOwn(book.figures.purpose.OCCASION_WORDS, tag)) {
    return readOccasion(tables, event.type) ?? titled;
  }
  // The title can still say how dressy: a "work" event called "Interview".
  return titled?.occasion === tag ? titled : readTag(book, tag);
}

/** @param {Engine.Book} book @param {string} occasion @returns {Engine.Reading} */
function readTag(book, occasion) {
  return {
    occasion,
    formality: book.figures.purpose.USUAL_FORMALITY[occasion],
    phrase: "",
    comfort: false,
  };
}
