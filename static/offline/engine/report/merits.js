// Picks the most telling true thing to say beside each piece.

import { STEPS, writeLine } from "../language.js";
import { MAIN_SLOTS, TORSO_SLOTS } from "../pieces.js";

/**
 * No two pieces get the same sentence while either has something else to say.
 * @param {Engine.Option[]} outfit @param {Engine.Fitting} fitting
 */
export function chooseReasons(outfit, fitting) {
  const said = new Set();
  return outfit.map((option) => {
    const reasons = listReasons(option, outfit, fitting);
    const reason = reasons.find((each) => !said.has(each.message)) ?? reasons[0];
    said.add(reason.message);
    return reason;
  });
}

/** @param {Engine.Option} option @param {Engine.Verdict} reason @param {Engine.Day} day */
export function writeBeside(option, reason, day) {
  return writeLine(day.book, reason, STEPS.build, [option.piece], { named: false });
}

/**
 * What speaks for a piece, from what is particular to today down to its formality.
 * @param {Engine.Option} option @param {Engine.Option[]} outfit @param {Engine.Fitting} fitting
 * @returns {Engine.Verdict[]}
 */
export function listReasons(option, outfit, fitting) {
  const { day, scorer } = fitting;
  const { ask, figures } = day.book;
  const under = MAIN_SLOTS.includes(option.slot)
    ? []
    : outfit.filter((each) => MAIN_SLOTS.includes(each.slot));
  const verdicts = [
    ...option.verdicts,
    ...under.flatMap((each) => scorer.judgePair(each, option)).filter((each) => each.points > 0),
  ].filter((each) => each.message);
  const formality = verdicts.filter((each) => each.rule === figures.cited.FORMALITY).slice(0, 1);
  return [
    ...option.met.flatMap((need) => ask("merits.word_need", { need, option, day })),
    ...verdicts.filter((each) => each.points > 0).sort((one, two) => two.points - one.points),
    ...ask("merits.describe_rest", { option, day }),
    ...formality.filter((each) => each.points === 0 && TORSO_SLOTS.includes(option.slot)),
    ...describeColor(option, outfit, fitting),
    ...formality,
  ];
}

/** @param {Engine.Option} option @param {Engine.Option[]} outfit @param {Engine.Fitting} fitting */
function describeColor(option, outfit, { day, scorer }) {
  const { ask, figures } = day.book;
  const anchor = outfit.find((each) => MAIN_SLOTS.includes(each.slot)) ?? option;
  const jars = (/** @type {Engine.Verdict} */ { rule, points }) =>
    rule === figures.cited.HARMONY && points < figures.trail.HARMONIOUS_FROM;
  if (anchor === option || scorer.judgePair(anchor, option).some(jars)) return [];
  return ask("merits.describe_harmony", { piece: option.piece, anchor: anchor.piece, day });
}
