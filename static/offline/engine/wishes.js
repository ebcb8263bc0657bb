// Reads what a sentence wishes for beside its situation: "no heels", "my green wrap dress".

import { remember } from "./book.js";
import { describe } from "./descriptions.js";
import { splitClauses } from "./reading.js";
import { hasAny } from "./sets.js";
import { findColor, findKind, indexKeywords } from "./vocabulary.js";
import { fold, splitStems } from "./words.js";

/** @typedef {{end: number, words: string[], kind: string, qualities: string[], spare: string[]}} Group */
/** @typedef {{end: number, wish: Partial<Engine.Wish>} | null} Found */

const TOKEN = /[\p{L}\p{N}]+(?:['’][\p{L}\p{N}]+)*/gu;

const indexSetWishes = remember((/** @type {DeviceTables} */ { vocabulary: { demands } }) =>
  Object.fromEntries(
    Object.values(demands.wishes).flatMap((wish) => wish.phrases.map((each) => [fold(each), wish])),
  ),
);

/** @param {DeviceTables} tables @param {string} text @param {Piece[]} closet */
export function readWishes(tables, text, closet) {
  const parts = splitClauses(tables, text);
  /** @type {Engine.Wish[]} */
  const wishes = [];
  for (let index = 0; index < parts.length; index += 2) {
    const goesOn = Boolean(wishes.at(-1)?.unwanted.length);
    wishes.push(...new Clause(tables, parts[index], closet).read(parts[index + 1] === ":", goesOn));
  }
  return wishes;
}

class Clause {
  /** @param {DeviceTables} tables @param {string} text @param {Piece[]} closet */
  constructor(tables, text, closet) {
    this.tables = tables;
    this.text = text;
    this.closet = closet;
    this.lists = tables.figures.wishes;
    this.tokens = [...text.matchAll(TOKEN)];
    this.words = this.tokens.map(([token]) => fold(token).replaceAll(" ", ""));
  }

  /** @param {boolean} isHeading @param {boolean} goesOn @returns {Generator<Engine.Wish>} */
  *read(isHeading, goesOn) {
    for (let at = 0; at < this.words.length; ) {
      const [length] = this.measureKeyword(at);
      const found =
        this.readSetPhrase(at) ??
        (length < 2 ? this.readCued(at) : null) ??
        (isHeading ? null : this.readBare(at, goesOn));
      if (found) {
        const last = this.tokens[found.end - 1];
        const text = this.text.slice(this.tokens[at].index, last.index + last[0].length);
        const demands = this.lists.NO_DEMANDS;
        yield { text, is_understood: true, demands, wanted: [], unwanted: [], ...found.wish };
      }
      at = found ? found.end : at + Math.max(length, 1);
    }
  }

  /** @param {number} at @param {object} phrases @returns {[end: number, phrase: string]} */
  match(at, phrases) {
    const longest = this.tables.figures.reading.LONGEST_PHRASE_IN_WORDS + 1;
    for (let end = Math.min(at + longest, this.words.length); end > at; end--) {
      const phrase = this.words.slice(at, end).join(" ");
      if (Object.hasOwn(phrases, phrase)) return [end, phrase];
    }
    return [at, ""];
  }

  /** @param {number} at @returns {[length: number, priority: number]} */
  measureKeyword(at) {
    const longest = this.tables.figures.reading.LONGEST_PHRASE_IN_WORDS;
    for (let length = Math.min(longest, this.words.length - at); length > 0; length--) {
      const stems = splitStems(this.words.slice(at, at + length).join(" "));
      const keyword = indexKeywords(this.tables).get(stems.join(" "));
      if (keyword) return [length, keyword.priority];
    }
    return [0, 0];
  }

  /** @param {number} at @returns {Found} */
  readSetPhrase(at) {
    const [end, phrase] = this.match(at, indexSetWishes(this.tables));
    if (!phrase || this.tables.figures.reading.NEGATIONS.includes(this.words[at - 1])) return null;
    return { end, wish: { demands: indexSetWishes(this.tables)[phrase] } };
  }

  /** @param {number} at @returns {Found} */
  readCued(at) {
    const { CUES, TAILS, DETERMINERS, LINKS, PLAIN_TALK, PLAINLY_WISHING } = this.lists;
    let [start, phrase] = this.match(at, CUES);
    if (!phrase) return null;
    const cue = CUES[phrase];
    const skipped = cue === "refuse" ? [...DETERMINERS, ...LINKS] : DETERMINERS;
    for (; start < this.words.length; start++) {
      if (this.readSetPhrase(start)) return null;
      if (!skipped.includes(this.words[start])) break;
    }
    const [length, priority] = this.measureKeyword(start);
    const isCode = priority >= this.tables.figures.reading.DRESS_CODE_PRIORITY;
    const isRefused = cue === "refuse" && length === 1 && this.readTerm(start, start + 1).isKind;
    if (isCode && !isRefused && !["my", "a"].includes(this.words[start - 1])) return null;
    const groups = this.readGroups(start, cue, false);
    if (groups.length) {
      const [end, tail] = this.match(groups[groups.length - 1].end, TAILS);
      const wish = this.resolve(groups, cue !== "refuse" && (!tail || TAILS[tail]));
      return tail || cue !== "point" || this.pointsAt(groups[0], wish) ? { end, wish } : null;
    }
    const end = this.findStop(start);
    const isTalk = this.words
      .slice(start, end)
      .some((word, index) => PLAIN_TALK.includes(word) || this.measureKeyword(start + index)[0]);
    const isPlain = PLAINLY_WISHING.includes(phrase) && end > start && !isTalk;
    return isPlain ? { end, wish: { is_understood: false } } : null;
  }

  /** @param {Group} group @param {Partial<Engine.Wish>} wish */
  pointsAt({ kind, words }, { wanted }) {
    const isErrand = this.words.some((word) => this.lists.ERRAND_WORDS.includes(word));
    return kind && words.length > 1 && wanted?.[0].ids.length && !isErrand;
  }

  /** @param {number} at @param {boolean} goesOn @returns {Found} */
  readBare(at, goesOn) {
    const { DETERMINERS, TAILS } = this.lists;
    if (this.tables.figures.reading.NEGATIONS.includes(this.words[at])) return null;
    const start = at + Number(DETERMINERS.includes(this.words[at]));
    const groups = this.measureKeyword(start)[0] > 1 ? [] : this.readGroups(start, "adorn", true);
    if (!groups.length) return null;
    const [end, tail] = this.match(groups[groups.length - 1].end, TAILS);
    if (tail) return { end, wish: this.resolve(groups, TAILS[tail]) };
    const isRefusal = goesOn && (this.words.includes("or") || !groups[0].kind);
    const isListed =
      end === this.words.length ||
      isRefusal ||
      ["and", "rather", "instead"].includes(this.words[end]);
    return isListed && !at ? { end, wish: this.resolve(groups, !isRefusal) } : null;
  }

  /** @param {number} start */
  findStop(start) {
    const { STOPS, TAILS } = this.lists;
    const stop = this.words.findIndex(
      (word, at) => at >= start && (STOPS.includes(word) || this.match(at, TAILS)[1]),
    );
    return stop < 0 ? this.words.length : stop;
  }

  /** @param {number} first @param {string} cue @param {boolean} isBare */
  readGroups(first, cue, isBare) {
    /** @type {Group[]} */
    const groups = [];
    for (let start = first; ; ) {
      const group = this.readGroup(start, cue, isBare);
      if (group) groups.push(group);
      if (!group || !this.lists.JOINS.includes(this.words[group.end])) return groups;
      for (start = group.end + 1; this.lists.DETERMINERS.includes(this.words[start]); ) start++;
    }
  }

  /** @param {number} start @param {string} cue @param {boolean} isBare @returns {Group | null} */
  readGroup(start, cue, isBare) {
    const stop = this.findStop(start);
    const isWorn = cue === "wear" || cue === "point";
    let [last, kind] = [start, ""];
    /** @type {string[][]} */
    let [kindWords, qualities, spare] = [[], [], []];
    for (let at = start; at < stop; ) {
      const { end, description, isKind } = this.readTerm(at, stop);
      // Only the last garment counts: a shirt dress is no shirt.
      if (isKind)
        [spare, kind, kindWords] = [
          [...spare, ...kindWords],
          description,
          this.words.slice(at, end),
        ];
      else if (description) qualities.push(description);
      else spare.push(this.words[at]);
      [at, last] = [end, description ? end : last];
    }
    const end = last > start ? last : stop;
    const words = this.words.slice(start, end);
    spare = spare.filter((word) => words.includes(word));
    const isNamed = () => this.closet.some((piece) => countInName(spare, piece) === spare.length);
    // "Thinking the Pendleton" names a piece by its maker.
    const isSure =
      cue === "want" && this.words[start - 1] === "the"
        ? this.closet.some((piece) => countInName(words, piece) === words.length)
        : isWorn || this.words[start - 1] === "my";
    // "The place requires jackets" points at no jacket.
    let isClear = cue === "point" ? spare.length < 2 || isNamed() : isWorn || end === stop;
    if (last === start) {
      isClear = spare.length > 0 && isSure && cue !== "point" && !isBare && isNamed();
    } else if (!isSure) {
      const isAName = start > 0 && isTitle(this.tokens[last - 1][0]);
      const isTwoFaced = words.every((word) => this.lists.TWO_FACED.includes(word));
      // Whatever follows "no heels", heels are meant.
      isClear ||= cue === "refuse" && kind.endsWith("s") && this.words[end - 1].endsWith("s");
      isClear &&= (!spare.length || isNamed()) && !isAName && !isTwoFaced;
      isClear &&= Boolean(kind) || cue !== "want";
    }
    return isClear ? { end, words, kind, qualities, spare } : null;
  }

  /** @param {number} at @param {number} stop */
  readTerm(at, stop) {
    const others = this.tables.vocabulary.demands.words;
    for (let end = Math.min(at + this.lists.LONGEST_TERM_IN_WORDS, stop); end > at; end--) {
      const phrase = this.words.slice(at, end).join(" ");
      const forms = [phrase, phrase.replace(/s$/, ""), phrase.replace(/es$/, "")];
      const kind = forms.map((form) => findKind(this.tables, form)).find(Boolean);
      const word = forms.find((form) => Object.hasOwn(others, form));
      const description = word ? others[word] : kind?.name;
      if (description) return { end, description, isKind: Boolean(kind) };
      const color = findColor(this.tables, phrase);
      // Alone, "wine" and "chocolate" are seldom colours.
      if (color && (end < stop || phrase === color.name || phrase === "gray")) {
        return { end, description: color.name, isKind: false };
      }
    }
    return { end: at + 1, description: "", isKind: false };
  }

  /** @param {Group[]} groups @param {boolean} isWanted @returns {Partial<Engine.Wish>} */
  resolve(groups, isWanted) {
    const found = groups.map((group) => this.findPieces(group, isWanted));
    const ids = found.flatMap((each) => each.ids);
    if (!isWanted) return { unwanted: ids };
    const isEither = found.length > 1 && this.words[groups[0].end] === "or";
    return { wanted: isEither ? [{ ...found[0], ids }] : found };
  }

  /** @param {Group} group @param {boolean} isWanted @returns {Engine.Wanted} */
  findPieces({ kind, qualities, words, spare }, isWanted) {
    const terms = [kind, ...qualities].filter(Boolean);
    const isAColor = terms.every((term) => findColor(this.tables, term));
    const hasOtherHijab = this.closet.some(
      ({ traits }) => traits.has("hijab") && !hasAny(traits, terms),
    );
    const clothes = hasOtherHijab ? "clothes | hijab" : "clothes";
    const place = isWanted ? "main" : isAColor ? clothes : "";
    const asked = place && !kind ? [...terms, place] : terms;
    let fitting = this.closet.filter(({ traits }) =>
      asked.every((e) => describe([e]).fits(traits)),
    );
    const telling = isWanted && kind ? words : spare;
    const named = this.closet.filter((piece) => countInName(words, piece) === words.length);
    // "My Norwich shirt" may be filed as a T-shirt.
    if (!fitting.length || !terms.length || (spare.length && named.length)) {
      fitting = named;
    } else if (String(splitStems(telling.join(" "))) !== String(splitStems(kind))) {
      const most = Math.max(...fitting.map((piece) => countInName(telling, piece)));
      fitting = fitting.filter((piece) => countInName(telling, piece) === most);
    }
    const is_a_garment = Boolean(kind) || !terms.length;
    return { ids: fitting.map((piece) => piece.id), words: terms, is_a_garment };
  }
}

/** @param {string[]} words @param {Piece} piece */
function countInName(words, piece) {
  const named = splitStems(piece.name);
  return splitStems(words.join(" ")).filter((stem) => named.includes(stem)).length;
}

/** As Python's `istitle`. @param {string} word */
function isTitle(word) {
  return /^\P{L}*(\p{Lu}\p{Ll}*(\P{L}+|$))+$/u.test(word);
}
