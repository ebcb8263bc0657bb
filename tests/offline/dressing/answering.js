// Answers the tests' questions with the device's own code: {tables, job, cases} in, a list out.

import { readFileSync } from "node:fs";
import { readAsk } from "../../../static/offline/dressing/asking.js";
import { dressFor } from "../../../static/offline/dressing/dressed.js";
import { findSwappedOutfit } from "../../../static/offline/dressing/swapping.js";
import * as engine from "../../../static/offline/engine/index.js";
import { listLikely, readSituation } from "../../../static/offline/engine/reading.js";
import { readWishes } from "../../../static/offline/engine/wishes.js";
import { fold } from "../../../static/offline/engine/words.js";
import { searchCloset } from "../../../static/offline/pages/search.js";
import { arrange } from "../../../static/offline/today/arrangement.js";

const { tables, job, cases } = JSON.parse(readFileSync(0, "utf8"));

const sortOnce = (values) => [...new Set(values)].sort();

const JOBS = {
  dress({ stated, past, exactly, ...rest }) {
    const pieces = new Map(stated.map((each) => [each.id, engine.buildPiece(tables, each)]));
    const list = (ids) => ids.map((id) => pieces.get(id));
    const taste = engine.learnTaste(tables, {
      wears: past.wears.map(list),
      saves: past.saves.map(list),
      rejections: past.rejections.map(([id, reason, beside]) => ({
        piece: pieces.get(id),
        reason,
        beside: list(beside),
      })),
    });
    const request = { ...rest, closet: [...pieces.values()], taste };
    const result = engine.dress(tables, request);
    const ids = result.outfit.map((worn) => worn.piece.id);
    return {
      result,
      exact: engine.explainOutfit(tables, request, exactly),
      swaps: engine.rankSwaps(tables, request, ids, ids[0]),
    };
  },

  async today({ records, query, today }) {
    const ask = readAsk(tables, new URLSearchParams(query), today);
    const dressed = await dressFor(tables, { ...records, today }, ask);
    const { key, result, outfit, review, carrying } = dressed;
    const swapped = result.outfit.map(({ piece }) => findSwappedOutfit(tables, dressed, piece.id));
    return {
      key,
      result,
      wear: outfit.worn?.wear.id ?? null,
      swapped,
      state: outfit.state,
      review,
      carrying: carrying?.pieces.map((each) => each.name) ?? null,
    };
  },

  search: ({ records, today, queries }) =>
    queries.map((query) =>
      searchCloset(tables, { ...records, today }, new URLSearchParams(query)).map((e) => e.name),
    ),

  read: (text) => ({ folded: fold(text), reading: readSituation(tables, text) }),
  guess: (text) => listLikely(tables, text).map((each) => each.name),

  wish({ stated, texts }) {
    const closet = stated.map((each) => engine.buildPiece(tables, each));
    return texts.map((text) =>
      readWishes(tables, text, closet).map((wish) => ({
        ...wish,
        unwanted: sortOnce(wish.unwanted),
        wanted: wish.wanted.map((e) => ({ ...e, ids: sortOnce(e.ids), words: sortOnce(e.words) })),
      })),
    );
  },

  traits: (stated) => sortOnce(engine.buildPiece(tables, stated).traits),
  arrange: (pieces) => arrange(tables, pieces),
};

const answers = [];
for (const each of cases) answers.push(await JOBS[job](each));
process.stdout.write(JSON.stringify(answers, (key, value) => (key === "piece" ? value.id : value)));
