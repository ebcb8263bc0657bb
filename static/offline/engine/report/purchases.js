// The piece that would close a gap, in the shops and on the wishlist.

import { joinWords } from "../language.js";
import { orElse, sortBy } from "../order.js";
import { findColor, findKind, spotKind } from "../vocabulary.js";
import { fold } from "../words.js";

/** @param {string} slot @param {Engine.Day} day @returns {Engine.Verdict} */
export function describePurchase(slot, day) {
  const { ask, figures } = day.book;
  const stores = joinWords(
    day.request.favorite_stores.slice(0, figures.purchases.MOST_STORES),
    "or",
  );
  return ask("purchases.word_purchase", { slot, day, color: chooseColor(slot, day), stores });
}

/** @param {string} slot @param {Engine.Day} day */
export function findWish(slot, day) {
  const { tables, figures } = day.book;
  const gap = figures.purchases.GAPS_BY_SLOT[slot];
  return day.request.wishlist.find(({ name, category, tags, linked_gap }) => {
    const occasions = tags.filter((tag) => Object.hasOwn(figures.purpose.OCCASION_WORDS, tag));
    if (occasions.length && !occasions.includes(day.occasion)) return false;
    const kind = findKind(tables, category) ?? spotKind(tables, name);
    if (kind?.traits.some((trait) => ["private", "bed_or_beach"].includes(trait))) return false;
    const isOfItsType = fold(category) === gap && !(kind && ["jacket", "coat"].includes(slot));
    return kind?.slot === slot || isOfItsType || fold(linked_gap) === gap;
  });
}

/** A top can carry the best colour. Anything else goes further in a neutral. @param {string} slot @param {Engine.Day} day */
function chooseColor(slot, { book, coloring: { palette }, occasion }) {
  const names = [...palette.best, ...palette.good];
  if (slot === "upper") {
    return (
      sortBy(names, (name) => occasion === "formal" && !name.split(/\s+/).includes("white"))[0] ??
      ""
    );
  }
  return (
    orElse(
      names.filter((name) => findColor(book.tables, name)?.neutral),
      names,
    )[0] ?? ""
  );
}
