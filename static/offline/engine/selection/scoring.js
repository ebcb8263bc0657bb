// Adds the tables' verdicts up for pieces and pairs, judging each only once in a request.

/** @param {Engine.Day} day @returns {Engine.Scorer} */
export function makeScorer(day) {
  const { book } = day;
  const { PERSONAL_FLOOR, PERSONAL_CEILING } = book.figures.scale;
  /** @type {string[]} */
  const slots = book.figures.terms.SLOTS;
  const bySlot = Object.fromEntries(
    slots.map((slot, order) => [
      slot,
      {
        order,
        forDay: book.list(`day.${slot}`),
        personal: book.list(`personal.${slot}`),
        forPairs: book.list(`pair.${slot}`),
        /** @type {Map<Piece, Engine.Option>} */
        placed: new Map(),
      },
    ]),
  );

  /** @type {Engine.Scorer["place"]} */
  function place(piece, slot) {
    const { forDay, personal, placed } = bySlot[slot];
    const known = placed.get(piece);
    if (known) return known;
    const scope = { piece, slot, day };
    const [suited, liked] = [judge(forDay, scope), judge(personal, scope)];
    const doubts = judge(book.list("doubts"), scope);
    const bounded = Math.max(PERSONAL_FLOOR, Math.min(PERSONAL_CEILING, addUp(liked)));
    const weight = slot === "one_piece" ? 2 : 1;
    const option = {
      piece,
      slot,
      weight,
      points: weight * (addUp(suited) + addUp(doubts) + bounded),
      verdicts: suited.concat(liked),
      doubts,
      met: day.code.needs.filter((need) => need.fits(piece)),
      staleness: 1 - measureFreshness(piece, day),
      days_unworn: day.count_days_unworn(piece),
      pairs: null,
    };
    placed.set(piece, option);
    return option;
  }

  /** @type {Engine.Scorer["judgePair"]} */
  function judgePair(one, two) {
    if (bySlot[one.slot].order > bySlot[two.slot].order) return judgePair(two, one);
    const scope = { first: one.piece, slot: one.slot, second: two.piece, other: two.slot, day };
    return judge(bySlot[two.slot].forPairs, scope);
  }

  /** @type {Engine.Scorer["scorePair"]} */
  function scorePair(first, second) {
    first.pairs ??= new Map();
    let points = first.pairs.get(second);
    if (points === undefined) {
      points = addUp(judgePair(first, second));
      if (first.slot === "shoes" || second.slot === "shoes") points *= first.weight * second.weight;
      first.pairs.set(second, points);
    }
    return points;
  }

  /** @type {Engine.Scorer["scoreBeside"]} */
  function scoreBeside(option, others) {
    return others.reduce((points, other) => points + scorePair(other, option), option.points);
  }

  return { day, place, judgePair, scorePair, scoreBeside };
}

/** @param {Engine.Decide[]} rules @param {Engine.Scope} scope */
function judge(rules, scope) {
  /** @type {Engine.Verdict[]} */
  const verdicts = [];
  for (const rule of rules) {
    const verdict = rule(scope);
    if (verdict) verdicts.push(verdict);
  }
  return verdicts;
}

/** @param {Engine.Verdict[]} verdicts */
function addUp(verdicts) {
  return verdicts.reduce((points, verdict) => points + verdict.points, 0);
}

/** @param {Piece} piece @param {Engine.Day} day */
function measureFreshness(piece, day) {
  const record = day.request.history.records[piece.id];
  if (!record) return 1;
  const figures = day.book.figures.freshness;
  let cost = figures.COST_PER_WEAR * Math.min(record.worn_count, figures.WEARS_COUNTED);
  if (day.count_days_unworn(piece) < figures.RECENT_DAYS) cost += figures.COST_OF_A_RECENT_WEAR;
  return Math.max(figures.LEAST_FRESHNESS, 1 - cost);
}
