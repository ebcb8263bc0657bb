// A day's outfits: its parts as the server last read them, with the choices and wears held here.

import { findPurpose } from "../engine/index.js";
import { label } from "../engine/language.js";
import { nameSet } from "../engine/order.js";

/**
 * @param {DeviceTables} tables @param {Sync.Records} records
 * @param {DressingRequest} usual That of the day, which says what it is beyond the outlook.
 * @returns {DeviceDay}
 */
export function readDay(tables, records, usual) {
  const on = usual.date;
  const known = records.outlook?.days.find((each) => each.date === on);
  const trip = findTrip(records, on, known);
  const choices = records.choices.filter((each) => each.date === on);
  const kept = new Set(records.items.filter((item) => !item.binned_at).map((item) => item.id));
  const owned = new Set(records.items.map((item) => item.id));
  const destroyed_ids = choices.flatMap((each) => each.item_ids).filter((id) => !owned.has(id));
  const wears = records.wears
    .filter((wear) => wear.date === on)
    .map((wear) => ({
      wear,
      item_ids: wear.item_ids.filter((id) => kept.has(id)).sort(),
      destroyed_ids,
    }))
    .filter((each) => each.item_ids.length);
  const settled = (known?.engagements ?? guessParts(tables, usual, trip))
    .map((part) => {
      const choice = choices.find((each) => each.key === part.key) ?? null;
      const packed = trip?.outfits.find((e) => e.date === on && e.occasion === part.activity);
      return describeOutfit({ on, part, choice, packed, wears });
    })
    // Starting over on the device ends an extra outfit before the outlook knows of it.
    .filter((each) => each.item_ids.length || each.part.event_id !== each.key);
  const outfits = addWears(settled, wears, on);
  const last = wears.at(-1);
  const isOpening = (/** @type {DayOutfit} */ { worn, key, part }) =>
    worn && worn === last && key === part.event_id && (worn.wear.occasion ?? "gym") !== "gym";
  const first = outfits.find(isOpening) ?? outfits[0];
  return { on, trip, weather: known?.weather, outfits, first, choices, wears };
}

/**
 * @param {{on: string, part: DayPart, choice: Sync.Choice | null, wears: Wearing[],
 *   packed?: Sync.Trip["outfits"][number], worn?: Wearing}} about
 * @returns {DayOutfit}
 */
export function describeOutfit({ on, part, choice, packed, wears, worn }) {
  const isBegun = choice && (choice.item_ids.length || choice.previous_ids.length);
  const settled = (isBegun ? choice.item_ids : packed?.item_ids) ?? [];
  const isOfIt = (/** @type {Wearing} */ { item_ids, wear, destroyed_ids }) =>
    [item_ids, wear.item_ids]
      .map(nameSet)
      .includes(nameSet(settled.filter((id) => !destroyed_ids.includes(id))));
  const wearing = worn ?? wears.find(isOfIt);
  const ids = wearing?.item_ids;
  const item_ids = ids
    ? [...new Set([...settled.filter((id) => ids.includes(id)), ...ids])]
    : settled;
  const isOwn = choice?.item_ids.length && (choice.is_locked || (choice.is_chosen ?? true));
  const wearlys = item_ids.length ? "planned" : "suggested";
  const state = wearing ? "worn" : isOwn ? (choice.is_locked ? "locked" : "chosen") : wearlys;
  return { on, key: part.key, part, choice, packed, worn: wearing ?? null, item_ids, state };
}

/** @param {DayOutfit} outfit */
export function isKept({ state }) {
  return state !== "suggested" && state !== "planned";
}

/** @param {Engine.Purpose} purpose */
export function writeKey({ situation, formality }) {
  return `${situation.occasion}:${formality}`;
}

/** @param {Sync.Records} records @param {string} on @param {Sync.Day | undefined} known */
function findTrip({ trips }, on, known) {
  const away = trips.filter((each) => !each.removed_at && each.start <= on && on <= each.end);
  return (known ? away.find((each) => each.id === known.trip_id) : away.at(-1)) ?? null;
}

/** @param {DeviceTables} tables @param {DressingRequest} usual @param {Sync.Trip | null} trip @returns {DayPart[]} */
function guessParts(tables, usual, trip) {
  const packed = trip?.outfits.filter((each) => each.date === usual.date) ?? [];
  return (packed.length ? packed.map((each) => each.occasion) : [null]).map((activity) => {
    const event = activity ? { title: "", time: null, type: activity, formality: null } : null;
    const purpose = findPurpose(tables, { ...usual, event });
    const key = activity ? `trip:${activity}` : purpose ? writeKey(purpose) : "";
    const occasion = purpose?.situation.occasion ?? "";
    return { event_id: null, event, occasion, key, activity, role: activity ? null : "day" };
  });
}

/**
 * A wear that is no outfit's stands in for Wearly's of its occasion, or else joins the day.
 * @param {DayOutfit[]} settled @param {Wearing[]} wears @param {string} on
 */
function addWears(settled, wears, on) {
  const found = [...settled];
  for (const worn of wears) {
    const { id, occasion, event } = worn.wear;
    if (found.some((each) => each.worn === worn) || !(occasion || worn.item_ids[1])) continue;
    const index = found.findIndex((each) => each.part.occasion === occasion && !isKept(each));
    const [key, type] = [`worn:${id}`, occasion ?? "casual"];
    const title = event || label(occasion ?? "worn");
    const part = {
      key,
      event_id: key,
      occasion: type,
      event: { title, time: null, type, formality: null },
    };
    const about = found[index] ?? { on, part, choice: null };
    found[index < 0 ? found.length : index] = describeOutfit({ ...about, wears, worn });
  }
  return found;
}
