// The trail's lines for step 5, made from the verdicts that chose the outfit.

import { STEPS, writeLine } from "../language.js";
import { listPairs } from "../order.js";
import { MAIN_SLOTS } from "../pieces.js";
import { chooseReasons, writeBeside } from "./merits.js";

/** @param {Engine.Option[]} outfit @param {Engine.Fitting} fitting @returns {WornPiece[]} */
export function listWorn(outfit, fitting) {
  return chooseReasons(outfit, fitting).map((reason, index) => {
    const option = outfit[index];
    return {
      piece: option.piece,
      slot: option.slot,
      reason: writeBeside(option, reason, fitting.day),
    };
  });
}

/** @param {Engine.Dressing} dressing */
export function writeOutfitLines(dressing) {
  const { fitting, outfit } = dressing;
  const { book } = fitting.day;
  const write = (/** @type {Engine.Verdict[]} */ verdicts, /** @type {Engine.Option[]} */ about) =>
    verdicts.map((each) =>
      writeLine(
        book,
        each,
        STEPS.build,
        about.map(({ piece }) => piece),
      ),
    );
  const slots = outfit.map((each) => each.slot);
  const { day } = fitting;
  const untagged = outfit.filter(
    ({ piece }) => !piece.tags.includes(day.occasion) && !piece.has_own_tags,
  );
  return [
    ...write(book.ask("reasons.describe_choice", { dressing, slots }), []),
    ...write(untagged.length ? [book.ask("reasons.word_untagged", { day })] : [], untagged),
    ...chooseReasons(outfit, fitting).flatMap((reason, index) => {
      const verdicts = [reason, ...listNotes(outfit[index], fitting)];
      const distinct = new Map(verdicts.map((each) => [JSON.stringify(each), each]));
      return write([...distinct.values()], [outfit[index]]);
    }),
    ...listPairs(outfit).flatMap(([first, second]) =>
      write(listPairNotes(first, second, fitting), [first, second]),
    ),
  ];
}

/** @param {Engine.Option} option @param {Engine.Fitting} fitting @returns {Engine.Verdict[]} */
function listNotes(option, { day, pool, pins }) {
  const { ask, list, figures } = day.book;
  const objection = pool.objections.get(option.piece.id) ?? null;
  return [
    ...option.verdicts.filter(
      ({ rule, points, message }) =>
        message &&
        rule !== figures.cited.PALETTE &&
        (points > 0 || points <= figures.trail.NOTABLE_LOSS),
    ),
    ...ask("reasons.describe_standing", { option, day, objection, is_held: pins.includes(option) }),
    ...list("notes").flatMap((note) => note({ option, day })),
  ];
}

/** @param {Engine.Option} first @param {Engine.Option} second @param {Engine.Fitting} fitting */
function listPairNotes(first, second, { day, scorer }) {
  const { trail, cited } = day.book.figures;
  const areMain = MAIN_SLOTS.includes(first.slot) && MAIN_SLOTS.includes(second.slot);
  return scorer
    .judgePair(first, second)
    .filter(({ message }) => message)
    .filter(({ rule, points }) => areMain || points <= trail.NOTABLE_LOSS || rule === cited.PINS);
}
