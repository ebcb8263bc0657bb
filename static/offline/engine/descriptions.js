// Descriptions of pieces by their traits, as in "dress + not mini | dress trousers".

const NOT = "not ";
/** @type {Map<string, Engine.Description>} */
const known = new Map();

/** What fits any one of the texts. @param {string[]} texts @returns {Engine.Description} */
export function describe(texts = []) {
  const text = texts.join(" | ");
  const description = known.get(text) ?? read(text);
  known.set(text, description);
  return description;
}

/** From "a tie: tie if not womenswear". With no label, the description is its own. @param {string} text */
export function splitNeed(text) {
  const cut = text.lastIndexOf(": ");
  const [description, ...conditions] = text.slice(cut < 0 ? 0 : cut + 2).split(" if ");
  const label = cut > 0 ? text.slice(0, cut) : description;
  return { label, description, condition: conditions.join(" if ") };
}

/** @param {string} text @returns {Engine.Description} */
function read(text) {
  const ways = text
    .split(" | ")
    .filter(Boolean)
    .map((way) => way.split(" + "))
    .map((words) => ({
      has: words.filter((word) => !word.startsWith(NOT)),
      lacks: words.filter((word) => word.startsWith(NOT)).map((word) => word.slice(NOT.length)),
    }));
  return {
    words: ways.flatMap(({ has, lacks }) => [...has, ...lacks]),
    // Indexed, because a large closet comes here some fifty thousand times before anything is warm.
    fits(traits) {
      for (let way = 0; way < ways.length; way++) {
        const { has, lacks } = ways[way];
        let isMet = true;
        for (let at = 0; isMet && at < has.length; at++) isMet = traits.has(has[at]);
        for (let at = 0; isMet && at < lacks.length; at++) isMet = !traits.has(lacks[at]);
        if (isMet) return true;
      }
      return false;
    },
  };
}
