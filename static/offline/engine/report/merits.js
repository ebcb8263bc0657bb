// Picks the most telling true thing to say beside each piece.

import { STEPS, writeLine } from "../language.js";
import { INDOOR_LAYER_SLOTS, MAIN_SLOTS, TORSO_SLOTS } from "../pieces.js";
import { canCover, needsCover } from "../selection/pool.js";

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
  const under = INDOOR_LAYER_SLOTS.includes(option.slot)
    ? outfit.filter((each) => TORSO_SLOTS.includes(each.slot))
    : [];
  const covers = under.some(
    ({ piece }) => needsCover(piece, day) && canCover(option.piece, piece, day),
  );
  const verdicts = [
    ...option.verdicts.filter((each) => each.message),
    ...under.flatMap((each) => scorer.judgePair(each, option)).filter((each) => each.points > 0),
  ];
  const gains = verdicts
    .filter((each) => each.points > 0)
    .sort((one, two) => two.points - one.points);
  // Any accessory can be called a finishing touch, so that comes after the rest.
  const plain = gains.filter(
    (each) => each.rule === figures.cited.ACCESSORIES && !option.piece.always_worn,
  );
  const formality = verdicts.filter((each) => each.rule === figures.cited.FORMALITY).slice(0, 1);
  const fitted = formality.filter((each) => each.points === 0);
  return [
    ...(covers ? [figures.merits.COVERING] : []),
    ...gains.filter((each) => !plain.includes(each)),
    ...ask("merits.describe_rest", { option, day }),
    ...(TORSO_SLOTS.includes(option.slot) ? fitted : []),
    ...describeColor(option, outfit, fitting),
    ...plain,
    ...fitted,
    ...ask("merits.describe_warmth", { option, day }),
    ...formality,
  ];
}

/** @param {Engine.Option} option @param {Engine.Option[]} outfit @param {Engine.Fitting} fitting */
function describeColor(option, outfit, { day, scorer }) {
  const { ask, figures } = day.book;
  const anchor = outfit.find((each) => MAIN_SLOTS.includes(each.slot)) ?? option;
  const jars = (/** @type {Engine.Verdict} */ { rule, points }) =>
    rule === figures.cited.HARMONY && points < figures.merits.HARMONIOUS_FROM;
  if (anchor === option || scorer.judgePair(anchor, option).some(jars)) return [];
  return ask("merits.describe_harmony", { piece: option.piece, anchor: anchor.piece });
}
