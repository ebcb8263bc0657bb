// The day's dress code: what the person, the situation and the weather ask, as one set of lists.

import { describe, splitNeed } from "./descriptions.js";
import { findColor } from "./vocabulary.js";

const LISTS = /** @type {const} */ (["needs", "takes", "prefers", "avoids", "never"]);

/**
 * `weather` names entries of the demands.
 * @param {Engine.Book} book @param {Engine.Purpose} purpose @param {DressingRequest} request
 * @param {string[]} weather
 * @returns {Engine.Code}
 */
export function writeCode(book, purpose, request, weather) {
  const { demands: tables, traits } = book.tables.vocabulary;
  const owned = request.closet.filter((piece) => piece.availability !== "retired");
  const closet = { has: (/** @type {string} */ word) => owned.some((e) => e.traits.has(word)) };
  const wishes = [...purpose.standing, ...purpose.wishes].filter((each) => each.is_understood);
  const wanted = wishes.flatMap((wish) => wish.wanted);
  const haveAll = (/** @type {string[]} */ ids, /** @type {string} */ trait) =>
    ids.length && ids.every((id) => owned.some((each) => each.id === id && each.traits.has(trait)));
  const wished = [
    ...wishes.map((wish) => wish.demands),
    ...Object.entries(tables.companions)
      .filter(([trait]) => wanted.some(({ ids }) => haveAll(ids, trait)))
      .map(([, companion]) => companion),
  ];
  const stated = request.profile.fit.modesty_preference;
  const wearsHijab = owned.some((piece) => piece.always_worn && piece.traits.has("hijab"));
  const covers = [stated ?? "", wearsHijab && stated !== "moderate" ? "hijab" : ""].filter(Boolean);
  const covered = covers.map((name) => tables.cover[name]);
  const situation = giveWay(book, purpose, wishes);
  const gather = (/** @type {Demands[]} */ asked, /** @type {(typeof LISTS)[number]} */ list) =>
    describe(asked.flatMap((each) => each[list]));
  const [refused, refused_ids] = [gather(wished, "never"), wishes.flatMap((e) => e.unwanted)];
  const needs = [
    ...wishes.flatMap(({ text, wanted }) =>
      wanted.map((each) =>
        makeNeed({ quoted: text }, "wish", false, describe(), narrow(each, owned)),
      ),
    ),
    ...listNeeds(wished, "wish", closet),
    ...listNeeds(covered, "cover", closet),
    ...listNeeds([situation], "situation", closet),
    ...listNeeds(
      weather.map((name) => tables.weather[name]),
      "weather",
      closet,
    ),
  ];
  // A bag for the laptop comes along wherever it is going.
  const extras = needs
    .filter((need) => need.source === "wish" && !need.is_optional)
    .flatMap((need) =>
      owned.filter((e) => !e.traits.has("main") && need.description.fits(e.traits)),
    );
  // What the person turned down is no gap.
  const leftOut = owned.filter(
    (each) => refused_ids.includes(each.id) || refused.fits(each.traits),
  );
  for (const need of needs) need.is_optional ||= need.source !== "cover" && leftOut.some(need.fits);
  const [rank, usual, least, most] = [
    purpose.formality,
    situation.formality,
    situation.least,
    situation.most,
  ].map((formality) => book.figures.pieces.FORMALITY_RANKS[formality]);
  const words = needs.flatMap((need) => need.description.words);
  const kit = Object.keys(traits.trait).filter((name) => traits.trait[name].is_kit);
  return {
    needs,
    least: rank > usual ? Math.max(least, rank - 1) : Math.min(least, rank),
    most: rank < usual ? Math.min(most, rank + 1) : Math.max(most, rank),
    goes_by_tags: situation.name === situation.occasion && rank >= usual,
    is_as_shipped:
      rank === usual && LISTS.every((e) => situation[e].length === purpose.situation[e].length),
    wants_suit: words.includes("suit") || words.includes("tuxedo"),
    is_sombre: words.includes("dark"),
    cover: covers[0] ?? "",
    prefers: describe(situation.prefers),
    avoids: describe(situation.avoids),
    never: describe(situation.never),
    allows: describe(situation.allows),
    kit: describe(kit.filter((name) => !situation.allows.includes(name))),
    liked: gather([...wished, ...covered], "prefers"),
    disliked: gather([...wished, ...covered], "avoids"),
    refused,
    immodest: gather(covered, "never"),
    asked_ids: [
      ...extras.map((e) => e.id),
      ...wanted.flatMap((e) => (e.is_a_garment ? e.ids : [])),
    ],
    refused_ids,
  };
}

/**
 * @param {Engine.Need["label"]} label @param {string} source @param {boolean} is_optional
 * @param {Engine.Description} description @param {string[]} ids
 * @returns {Engine.Need}
 */
function makeNeed(label, source, is_optional, description, ids = []) {
  const fits = (/** @type {Piece} */ { id, traits }) =>
    description.fits(traits) || ids.includes(id);
  return { label, source, is_optional, description, fits };
}

/**
 * A suit is asked for by its trousers or skirt, which bring their own jacket.
 * @param {Engine.Wanted} wanted @param {Piece[]} owned
 */
function narrow({ ids, words }, owned) {
  const lowers = owned
    .filter(({ id, traits }) => ids.includes(id) && traits.has("suit") && traits.has("lower"))
    .map((each) => each.id);
  return words.includes("suit") && lowers.length ? lowers : ids;
}

/** @param {Demands[]} asked @param {string} source @param {Engine.Traits} closet */
function listNeeds(asked, source, closet) {
  return asked.flatMap(({ needs, takes }) =>
    [...needs, ...takes]
      .map(splitNeed)
      .flatMap(({ label, description, condition }, index) =>
        !condition || describe([condition]).fits(closet)
          ? makeNeed(label, source, index >= needs.length, describe([description]))
          : [],
      ),
  );
}

/**
 * The situation, less what a stated dress code or a wish for a colour overrules.
 * @param {Engine.Book} book @param {Engine.Purpose} purpose @param {Engine.Wish[]} wishes
 */
function giveWay({ tables, figures }, { situation, formality }, wishes) {
  const { COLOR_WORDS, TAILORING_WORDS, SMART_WORDS, SMART_RANK } = figures.code;
  const [rank, usual] = [formality, situation.formality].map(
    (e) => figures.pieces.FORMALITY_RANKS[e],
  );
  const listWords = (/** @type {string} */ text) => describe([splitNeed(text).description]).words;
  const isAHue = (/** @type {string} */ word) => {
    const traits = findColor(tables, word)?.own_traits;
    const isSombre = traits?.includes("shade dark") && traits.includes("neutral");
    return (COLOR_WORDS.includes(word) && word !== "dark") || (traits && !isSombre);
  };
  const asked = wishes.flatMap(({ wanted, demands }) => [
    ...wanted.flatMap((each) => (each.is_a_garment ? [] : each.words)),
    ...demands.needs.flatMap(listWords),
  ]);
  const struck = [
    ...(rank < usual && rank <= SMART_RANK ? TAILORING_WORDS : []),
    ...(rank < usual && rank < SMART_RANK ? SMART_WORDS : []),
    ...(asked.some(isAHue) ? COLOR_WORDS : []),
  ];
  const kept = { ...situation };
  for (const list of struck.length ? LISTS : []) {
    kept[list] = kept[list].filter((text) => !listWords(text).some((e) => struck.includes(e)));
  }
  return kept;
}
