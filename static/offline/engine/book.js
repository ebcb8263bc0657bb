// Looks answers up in the decision tables. Nothing here knows of clothes.

export const FORMAT = 2;
/** What the body of a loop gives when its entry settles nothing. */
const NEXT = Symbol("next");
/** Thousands of nodes read the same few paths. @type {Map<string, Engine.Decide>} */
const readers = new Map();

/** @type {Record<string, (value: any, operand: any) => boolean>} */
const TESTS = {
  equals: (value, operand) => value === operand,
  below: (value, operand) => value < operand,
  above: (value, operand) => value > operand,
  filled: (value) =>
    Boolean(value && typeof value === "object" ? (value.length ?? value.size) : value),
  has: (value, operand) => (Array.isArray(value) ? value.includes(operand) : value.has(operand)),
  meets: (value, operand) => operand.some((/** @type {string} */ each) => TESTS.has(value, each)),
};

/**
 * Something that is worked out once for each object that it is asked of.
 * @template {object} Source
 * @template Made
 * @param {(source: Source) => Made} make
 * @returns {(source: Source) => Made}
 */
export function remember(make) {
  const made = new WeakMap();
  return (source) => {
    if (!made.has(source)) made.set(source, make(source));
    return made.get(source);
  };
}

export const openBook = remember((/** @type {DeviceTables} */ tables) => {
  if (tables.format !== FORMAT) {
    throw new Error(`These tables have format ${tables.format}, and this page reads ${FORMAT}`);
  }
  /** @type {Engine.Decide[]} */
  const built = new Array(tables.nodes.length);
  /** A day visits few of the nodes, so each is built when it is first reached. */
  const follow = (/** @type {number} */ index, /** @type {Engine.Scope} */ scope) => {
    built[index] ??= buildNode(tables.nodes, index, follow);
    return built[index](scope);
  };
  /** @type {Engine.Book["ask"]} */
  const ask = (name, scope) => follow(tables.decisions[name], scope);
  const lists = new Map(
    Object.entries(tables.lists).map(([name, names]) => [
      name,
      names.map((each) => follow.bind(null, tables.decisions[each])),
    ]),
  );
  /** @type {Engine.Book} */
  const book = { tables, figures: tables.figures, ask, list: (name) => lists.get(name) ?? [] };
  return book;
});

/**
 * Gives an object the properties of the Python class that it stands for.
 * @param {Engine.Book} book @param {"Piece" | "Climate"} owner @param {Engine.Scope} self
 * @returns {ReturnType<Engine.Decide>}
 */
export function derive(book, owner, self) {
  for (const name of book.tables.lists[owner]) {
    self[name.slice(owner.length + 1)] = book.ask(name, { self });
  }
  return self;
}

/**
 * @param {TableNode[]} nodes @param {number} at
 * @param {(index: number, scope: Engine.Scope) => unknown} follow
 * @returns {Engine.Decide}
 */
function buildNode(nodes, at, follow) {
  const node = nodes[at];
  switch (node[0]) {
    case "case": {
      const [, path, cases, otherwise] = node;
      const read = findReader(path);
      const ways = new Map(cases.flatMap(([values, then]) => values.map((each) => [each, then])));
      return (scope) => follow(ways.get(read(scope)) ?? otherwise, scope);
    }
    case "test": {
      const [, name, path, operand, yes, no] = node;
      const [read, test] = [findReader(path), TESTS[name]];
      const given = nodes[operand];
      if (given[0] === "value")
        return (scope) => follow(test(read(scope), given[1]) ? yes : no, scope);
      return (scope) => follow(test(read(scope), follow(operand, scope)) ? yes : no, scope);
    }
    case "each": {
      const [, path, name, backwards, body, after] = node;
      const read = findReader(path);
      return (scope) => {
        for (const entry of backwards ? [...read(scope)].reverse() : read(scope)) {
          const answer = follow(body, { ...scope, [name]: entry });
          if (answer !== NEXT) return answer;
        }
        return follow(after, scope);
      };
    }
    case "next":
      return () => NEXT;
    case "value":
      return () => node[1];
    case "read":
      return findReader(node[1]);
    case "list":
      return (scope) => node[1].map((part) => follow(part, scope));
    case "text":
      return (scope) => node[1].map((part) => follow(part, scope)).join("");
    case "quoted":
      return (scope) => ({ quoted: follow(node[1], scope) });
    case "record": {
      const fields = Object.entries(node[1]);
      return (scope) => {
        /** @type {Engine.Scope} */
        const record = {};
        for (const [name, part] of fields) record[name] = follow(part, scope);
        return record;
      };
    }
    default:
      throw new Error("The tables have no answer for this case");
  }
}

/**
 * Reads `piece.kind.slot`, or `day.find_partner(first).id`.
 * @param {string} path
 * @returns {Engine.Decide}
 */
function findReader(path) {
  if (!readers.has(path)) readers.set(path, buildReader(path));
  return /** @type {Engine.Decide} */ (readers.get(path));
}

/** @param {string} path @returns {Engine.Decide} */
function buildReader(path) {
  const steps = [...path.matchAll(/(\w+)(?:\(([^)]*)\))?/g)].map(([, name, given]) => ({
    name,
    given: given === undefined ? null : given.split(",").filter(Boolean).map(buildReader),
  }));
  return (scope) => {
    let value = /** @type {ReturnType<Engine.Decide>} */ (scope);
    // Indexed, because a large closet comes here some ten thousand times before anything is warm.
    for (let index = 0; index < steps.length; index++) {
      const { name, given } = steps[index];
      value = given ? value[name](...given.map((read) => read(scope))) : value[name];
    }
    if (value === undefined) throw new Error(`A rule reads ${path}, which the device lacks`);
    return value;
  };
}
