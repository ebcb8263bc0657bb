// Finds the outfit that someone is asking for: one of the day's own, or one on a side path.

import { findPurpose } from "../engine/index.js";
import { fold } from "../engine/words.js";
import { findCapsuleInUse } from "./capsules.js";
import { describeOutfit, readDay, writeKey } from "./days.js";
import { aim, dressOutfit, findCarrying } from "./outfits.js";
import { buildRequest } from "./request.js";

/**
 * @param {DeviceTables} tables @param {Sync.Records} records @param {Ask} ask
 * @returns {Promise<Dressed>}
 */
export async function dressFor(tables, records, ask) {
  const day = readDay(tables, records, buildRequest(tables, records, ask.on));
  const setting = { tables, records, day };
  const isNamed = (/** @type {DayOutfit} */ { key, part }) =>
    ask.event_id && [key, part.event_id].includes(ask.event_id);
  const own = day.outfits.find(isNamed) ?? day.first;
  const isAside = ask.sentence || ask.occasion || ask.pinned_ids.length;
  const { outfit, request } = isAside ? await stepAside(setting, own, ask) : { outfit: own };
  const dressed = dressOutfit(setting, outfit, request);
  const carrying = findCarrying(setting, dressed);
  const capsule = day.trip ? null : findCapsuleInUse(records, ask.on);
  return { ...dressed, ask, today: records.today, day, key: outfit.key, carrying, capsule };
}

/**
 * A pin, a wish or a situation of the moment leaves the day's own outfits as they were.
 * @param {import("./outfits.js").Setting} setting @param {DayOutfit} own @param {Ask} ask
 * @returns {Promise<{outfit: DayOutfit, request?: DressingRequest}>}
 */
async function stepAside(setting, own, { sentence, occasion, pinned_ids }) {
  const { tables, day } = setting;
  const usual = aim(setting, own);
  const isTyped = Boolean(sentence || occasion);
  const asked = {
    pinned_ids: pinned_ids.filter((id) => usual.closet.some((piece) => piece.id === id)),
    ...(isTyped && {
      event: occasion ? { title: sentence, type: occasion } : null,
      everyday_request: sentence,
    }),
  };
  const purpose = findPurpose(tables, { ...usual, ...asked });
  const wishes = isTyped ? listWishes(purpose) : [];
  const alike =
    purpose && !pinned_ids.length && !wishes.length
      ? day.outfits.find((each) => isAlike(findPurpose(tables, aim(setting, each)), purpose))
      : null;
  if (alike && !sentence) return { outfit: alike };
  if (alike) return { outfit: alike, request: { ...aim(setting, alike), ...asked } };
  const { name = "", occasion: tag = "" } = purpose?.situation ?? {};
  const marks = [
    ...pinned_ids.slice().sort(),
    ...(isTyped && name !== tag ? [name] : []),
    ...wishes,
  ];
  let key = purpose ? writeKey(purpose) : "";
  const isTaken = day.outfits.some((each) => [each.key, each.part.part_key].includes(key));
  if (key && (marks.length || isTaken)) key += `:${await digest(marks.join(" "))}`;
  const place = isTyped && purpose ? { event_id: null, event: null, occasion: tag } : own.part;
  const part = { ...place, key, role: null, is_former: false, stand_in_ids: [] };
  const choice = day.choices.find((each) => each.key === key) ?? null;
  const outfit = describeOutfit({ on: day.on, part, choice, wears: day.wears });
  return { outfit, request: { ...aim(setting, outfit), ...asked } };
}

/** @param {Engine.Purpose | null} purpose */
function listWishes(purpose) {
  return (purpose?.wishes ?? []).filter((each) => each.is_understood).map(({ text }) => fold(text));
}

/** @param {Engine.Purpose | null} ours @param {Engine.Purpose} theirs */
function isAlike(ours, { situation, formality }) {
  const isSame = ours?.situation.name === situation.name && ours.formality === formality;
  return isSame && !listWishes(ours).length;
}

/** @param {string} text */
async function digest(text) {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return new DataView(hash).getBigUint64(0).toString(16).padStart(16, "0");
}
