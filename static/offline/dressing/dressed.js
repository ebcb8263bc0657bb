// Dresses someone for a day, honouring what they have already decided about it.

import { dress, explainOutfit, findPurpose } from "../engine/index.js";
import { nameSet, orElse } from "../engine/order.js";
import { fold } from "../engine/words.js";
import { buildRequest } from "./request.js";

/**
 * @param {DeviceTables} tables @param {Sync.Records} records @param {Ask} ask
 * @returns {Promise<Dressed>}
 */
export async function dressFor(tables, records, ask) {
  const { today } = records;
  const usual = buildRequest(tables, records, ask.on);
  const owned = new Set(usual.closet.map((piece) => piece.id));
  const day = records.outlook?.days.find((each) => each.date === ask.on);
  const choices = records.choices.filter((each) => each.date === ask.on);
  // Starting over on the device ends an earlier plan before the outlook knows of it.
  const isOn = (/** @type {DayEngagement} */ each) =>
    !isFormer(each) || choices.some(({ key, is_locked }) => is_locked && key === each.key);
  /** @type {DayEngagement[]} */
  const engagements = day?.engagements.filter(isOn) ?? [
    { event_id: null, event: null, occasion: findPurpose(tables, usual)?.situation.occasion ?? "" },
  ];
  const engagement = ask.sentence || ask.occasion ? null : chooseEngagement(engagements, ask);
  const aimed = {
    ...usual,
    ...aim(ask, engagement),
    weather:
      findWeather(tables, records, ask.on, engagement?.weather ?? day?.weather) ?? usual.weather,
    pinned_ids: ask.pinned_ids.filter((id) => owned.has(id)),
  };
  const key = await writeKey(findPurpose(tables, aimed), ask);
  const choice = choices.find((each) => each.key === key) ?? null;
  const wears = new Map(
    records.wears
      .filter((wear) => wear.date === ask.on)
      .map((wear) => [nameSet(wear.item_ids.filter((id) => owned.has(id))), wear]),
  );
  const request = choice ? bind(aimed, choice, records.rejections) : aimed;
  const kept = choice?.item_ids.filter((id) => owned.has(id)) ?? [];
  // A settled outfit stands once it is worn, and until then while its pieces can all be had.
  const stands =
    kept.length && (wears.has(nameSet(kept)) || canBeHad(choice?.item_ids ?? [], request));
  if (choice && !stands) request.previous_ids = orElse(choice.item_ids, choice.previous_ids);
  const result = stands ? explainOutfit(tables, request, kept) : dress(tables, request);
  const wear = wears.get(nameSet(listIds(result))) ?? null;
  return { ask, today, key, request, result, engagements, choice, wear };
}

/** @param {DressingResult} result */
export function listIds(result) {
  return result.outfit.map((worn) => worn.piece.id);
}

/** It has left the day's plans, but its outfit is locked. @param {DayEngagement} engagement */
export function isFormer({ event_id, key }) {
  return event_id === key;
}

/** @param {DayEngagement[]} engagements @param {Ask} ask */
export function chooseEngagement(engagements, { event_id }) {
  return engagements.find((each) => each.event_id === event_id) ?? engagements[0];
}

/** @param {Ask} ask @param {DayEngagement | null} engagement */
function aim({ sentence, occasion }, engagement) {
  if (sentence || occasion)
    return {
      everyday_request: sentence,
      event: occasion ? { title: sentence, type: occasion } : null,
    };
  const event = engagement?.event;
  return { event: event ? { ...event, title: event.title ?? "" } : null };
}

/**
 * The person's own pick if there is one, else the last forecast if it reaches this far.
 * @param {DeviceTables} tables @param {Sync.Records} records @param {string} on
 * @param {Sync.Weather | undefined} expected
 * @returns {DressingWeather | null}
 */
function findWeather(tables, records, on, expected) {
  const picked = records.picked_weather.find((each) => each.date === on);
  if (picked) return tables.figures.weather.PICKS[picked.pick];
  return expected?.source === "forecast"
    ? { ...expected, condition: expected.condition ?? "" }
    : null;
}

/**
 * A pin, a wish or a situation of the moment is a side path, which leaves the day's own outfit.
 * @param {Engine.Purpose | null} purpose @param {Ask} ask
 */
async function writeKey(purpose, { pinned_ids, sentence, occasion }) {
  if (!purpose) return "";
  const { situation, formality, wishes } = purpose;
  const [key, aside] = [`${situation.occasion}:${formality}`, pinned_ids.slice().sort()];
  if (sentence || occasion) {
    if (situation.name !== situation.occasion) aside.push(situation.name);
    aside.push(...wishes.filter((each) => each.is_understood).map((each) => fold(each.text)));
  }
  if (!aside.length) return key;
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(aside.join(" ")));
  return `${key}:${new DataView(digest).getBigUint64(0).toString(16).padStart(16, "0")}`;
}

/** @param {DressingRequest} request @param {Sync.Choice} choice @param {Sync.Rejection[]} rejections */
function bind(request, choice, rejections) {
  const own = rejections
    .filter((each) => each.choice_id === choice.id)
    .map(({ item_id, reason }) => ({ item_id, reason: reason ?? "", permanent: false }));
  const bans = request.rejections.filter((ban) =>
    own.every((each) => each.item_id !== ban.item_id),
  );
  return { ...request, rejections: [...bans, ...own] };
}

/** @param {string[]} ids @param {DressingRequest} request */
function canBeHad(ids, { closet, rejections, pinned_ids }) {
  const isUsable = (/** @type {string} */ id) =>
    closet.some((piece) => piece.id === id && piece.availability === "available") &&
    rejections.every((each) => each.item_id !== id);
  return ids.every((id) => pinned_ids.includes(id) || isUsable(id));
}
