// Forgives slips of the finger in the commonest occasion words.

const ALPHABET = [..."abcdefghijklmnopqrstuvwxyz"];

/**
 * The common word that a stem is one slip away from, or else the stem itself.
 * @param {DeviceTables} tables @param {string} stem @returns {string}
 */
export function respell(tables, stem) {
  const { COMMON_WORDS, REAL_WORDS } = tables.figures.spelling;
  const isMeant = (/** @type {string} */ word) =>
    word[0] === stem[0] &&
    Math.abs(word.length - stem.length) <= 1 &&
    listSlips(tables, word).includes(stem);
  return REAL_WORDS.includes(stem) ? stem : (COMMON_WORDS.findLast(isMeant) ?? stem);
}

/** @param {DeviceTables} tables @param {string} word */
function listSlips(tables, word) {
  const { MAY_LOSE_A_LETTER_FROM, MAY_CHANGE_A_LETTER_FROM } = tables.figures.spelling;
  const slips = [];
  for (let cut = 1; cut < word.length; cut++) {
    const [head, letter, tail] = [word.slice(0, cut), word[cut], word.slice(cut + 1)];
    slips.push(head + letter + letter + tail, head + tail.slice(0, 1) + letter + tail.slice(1));
    if (word.length >= MAY_LOSE_A_LETTER_FROM) slips.push(head + tail);
    if (word.length < MAY_CHANGE_A_LETTER_FROM) continue;
    for (const other of ALPHABET) slips.push(head + other + tail, head + other + letter + tail);
  }
  return slips;
}
