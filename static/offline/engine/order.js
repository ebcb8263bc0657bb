// Sorting and rounding as Python does them, since a tie must fall the same way on both sides.

/** @param {Engine.Key} one @param {Engine.Key} two @returns {number} */
export function compare(one, two) {
  if (!Array.isArray(one) || !Array.isArray(two)) return one < two ? -1 : one > two ? 1 : 0;
  for (let index = 0; index < Math.min(one.length, two.length); index++) {
    const order = compare(one[index], two[index]);
    if (order) return order;
  }
  return one.length - two.length;
}

/** @template T @param {T[]} values @param {(value: T) => Engine.Key} key */
export function sortBy(values, key) {
  const keyed = values.map((value) => ({ value, key: key(value) }));
  return keyed.sort((one, two) => compare(one.key, two.key)).map((each) => each.value);
}

/** The first of the least. @template T @param {T[]} values @param {(value: T) => Engine.Key} key */
export function findLeast(values, key) {
  const keys = values.map(key);
  return values[
    keys.reduce(
      (/** @type {number} */ best, each, at) => (compare(each, keys[best]) < 0 ? at : best),
      0,
    )
  ];
}

/** @template T @param {T[]} values */
export function listOnce(values) {
  return [...new Set(values)];
}

/** @template T @param {T[]} values */
export function listPairs(values) {
  return values.flatMap((first, at) => values.slice(at + 1).map((second) => [first, second]));
}

/** The first of the lists that holds anything. @template T @param {T[]} values @param {T[]} others */
export function orElse(values, others) {
  return values.length ? values : others;
}

/** The same text for the same ids, in any order. @param {string[]} ids */
export function nameSet(ids) {
  return listOnce(ids).sort().join("\n");
}

/** A half goes to the even side. @param {number} value */
export function round(value) {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}
