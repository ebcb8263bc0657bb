// Finds the pieces that belong together: those that were linked, and halves that look alike.

import { sortBy } from "./order.js";

/** Each piece's mates, linked ones first. @param {Engine.Book} book @param {Piece[]} closet */
export function findSets(book, closet) {
  const { TELLING_TRAITS, SET_TRAITS } = book.figures.sets;
  const kept = closet.filter((piece) => piece.availability !== "retired");
  const listById = (/** @type {(piece: Piece) => unknown} */ isWanted) =>
    sortBy(kept.filter(isWanted), (piece) => piece.id);
  /** @type {Map<string, Piece[]>} */
  const mates = new Map();
  for (const one of listById((piece) => piece.linked_id)) {
    const other = kept.find((piece) => piece.id === one.linked_id);
    if (!other || other === one || mates.get(one.id)?.includes(other)) continue;
    mates.set(one.id, [...(mates.get(one.id) ?? []), other]);
    mates.set(other.id, [...(mates.get(other.id) ?? []), one]);
  }
  const halves = listById(
    ({ id, traits }) => hasAny(traits, SET_TRAITS) && !mates.has(id) && !traits.has("with_jacket"),
  );
  const looks = halves.map(({ color, color_name, traits }) => {
    /** The stripe of a tuxedo is on its trousers alone. @type {string[]} */
    const telling = traits.has("tuxedo") ? TELLING_TRAITS.slice(0, 1) : TELLING_TRAITS;
    return [color?.name ?? color_name, ...telling.map((each) => traits.has(each))].join();
  });
  for (const [index, piece] of halves.entries()) {
    const others = halves.filter(
      (each, at) => looks[at] === looks[index] && namePlace(each) !== namePlace(piece),
    );
    if (others.length) mates.set(piece.id, others);
  }
  return mates;
}

/** @param {Set<string>} traits @param {string[]} words */
export function hasAny(traits, words) {
  return words.some((word) => traits.has(word));
}

/** @param {Piece} piece */
function namePlace({ kind, traits }) {
  return traits.has("two_piece") ? kind.name : kind.slot;
}
