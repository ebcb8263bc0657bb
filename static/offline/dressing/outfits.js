// Dresses one outfit of a day, and says what has changed since it was settled.

import { countDays } from "../engine/dates.js";
import { dress, explainOutfit, isSound, reviewOutfit } from "../engine/index.js";
import { listTakenAlong } from "../engine/review.js";
import { admit } from "./capsules.js";
import { isKept } from "./days.js";
import { buildRequest, countAsWashed } from "./request.js";

/** @typedef {{tables: DeviceTables, records: Sync.Records, day: DeviceDay}} Setting */

/** What the engine is asked for it. @param {Setting} setting @param {DayOutfit} outfit @returns {DressingRequest} */
export function aim(setting, outfit) {
  const { tables, records, day } = setting;
  const usual = buildRequest(tables, records, day.on, day.trip);
  const own = records.rejections
    .filter((each) => each.choice_id === outfit.choice?.id)
    .map(({ item_id, reason }) => ({ item_id, reason: reason ?? "", permanent: false }));
  const bans = usual.rejections.filter((ban) => own.every((each) => each.item_id !== ban.item_id));
  // What is still being worn is not yet in the basket.
  const worn = outfit.part.role === "evening" ? findRole(day, "day")?.worn : null;
  // Being outside the capsule is no fault in what the person settled on.
  const closet = isKept(outfit) ? admit(tables, usual.closet, outfit.item_ids) : usual.closet;
  const { event } = outfit.part;
  return {
    ...usual,
    closet: worn ? countAsWashed(closet, worn.item_ids) : closet,
    event: event ? { ...event, title: event.title ?? "" } : null,
    weather: findWeather(setting, outfit, usual.weather),
    rejections: [...bans, ...own],
  };
}

/**
 * For a plan of Wearly's, the result is already mended. The person's own is as they left it.
 * @param {Setting} setting @param {DayOutfit} outfit @param {DressingRequest} asked
 */
export function dressOutfit(setting, outfit, asked = aim(setting, outfit)) {
  const { tables, records } = setting;
  const isPlanned = outfit.state === "planned";
  const isOpen = outfit.item_ids.length && !outfit.worn && outfit.on >= records.today;
  const isAmiss = isOpen && !isSound(tables, asked, outfit.item_ids);
  const review = isAmiss ? findMend(setting, outfit, asked) : { notes: [], mended: [], losses: [] };
  const ids = isPlanned && review.mended.length ? review.mended : outfit.item_ids;
  /** @type {DressingRequest} */
  const request = {
    ...asked,
    previous_ids: outfit.choice?.previous_ids ?? [],
    chooser: isPlanned ? "planner" : "person",
  };
  const result = ids.length ? explain(tables, request, ids) : suggest(setting, outfit, request);
  return { outfit, request, result, review };
}

/**
 * What to take along, if the day's outfit becomes the evening's by one change.
 * @param {Setting} setting @param {{outfit: DayOutfit, result: DressingResult}} shown
 */
export function findCarrying(setting, shown) {
  const [main, evening] = ["day", "evening"].map((role) => findRole(setting.day, role));
  if (!main || !evening || evening.worn || evening.on < setting.records.today) return null;
  if (shown.outfit !== main && shown.outfit !== evening) return null;
  const [before, after] = [main, evening].map(
    (each) => (each === shown.outfit ? shown : dressOutfit(setting, each)).result,
  );
  const pieces = listTakenAlong(after, listIds(before));
  return pieces && { part: evening.part, pieces };
}

/** @param {DressingResult} result */
export function listIds(result) {
  return result.outfit.map((worn) => worn.piece.id);
}

/** @param {DeviceDay} day @param {string} role */
function findRole({ outfits }, role) {
  return outfits.find((each) => each.part.role === role);
}

/** Exactly these, even one that has since been turned down for good. @param {DeviceTables} tables @param {DressingRequest} request @param {string[]} ids */
function explain(tables, request, ids) {
  const rejections = request.rejections.filter((each) => !ids.includes(each.item_id));
  const owned = ids.filter((id) => request.closet.some((piece) => piece.id === id));
  return explainOutfit(tables, { ...request, rejections }, owned);
}

/** @param {Setting} setting @param {DayOutfit} outfit @param {DressingRequest} request */
function suggest(setting, outfit, request) {
  const { tables, day } = setting;
  const main = outfit.part.role === "evening" && findRole(day, "day");
  if (main && !request.previous_ids.length) {
    const previous_ids = listIds(dressOutfit(setting, main).result);
    const carried = dress(tables, { ...request, previous_ids });
    if (listTakenAlong(carried, previous_ids) && isSound(tables, request, listIds(carried)))
      return carried;
  }
  return dress(tables, request);
}

/** The server's stand-in stays while it is good. @param {Setting} setting @param {DayOutfit} outfit @param {DressingRequest} asked */
function findMend({ tables, records }, outfit, asked) {
  const nearby = listNearby(records, outfit.on, tables.figures.outfits.NEARBY_DAYS);
  const history = {
    records: { ...asked.history.records },
    recent_sets: [...asked.history.recent_sets, ...nearby],
  };
  for (const { on, item_ids } of nearby) {
    for (const id of item_ids) {
      const { worn_count = 0, last_worn_date = on } = history.records[id] ?? {};
      const last = (last_worn_date ?? on) > on ? last_worn_date : on;
      history.records[id] = { worn_count: worn_count + 1, last_worn_date: last, last_event: "" };
    }
  }
  const request = { ...asked, history };
  const review = reviewOutfit(tables, request, outfit.item_ids, {
    binned: new Map(records.items.filter((e) => e.binned_at).map((e) => [e.id, e.name ?? ""])),
    spared: new Set(nearby.flatMap((each) => each.item_ids)),
  });
  const standIn = outfit.state === "planned" ? (outfit.part.stand_in_ids ?? []) : [];
  const stays = review.mended.length && standIn.length && isSound(tables, request, standIn);
  return stays ? { ...review, mended: standIn, losses: [] } : review;
}

/** What is still to be worn on the days around. @param {Sync.Records} records @param {string} on @param {number} reach */
function listNearby({ outlook, choices, wears, today }, on, reach) {
  return (outlook?.days ?? [])
    .filter(({ date }) => date !== on && date >= today && Math.abs(countDays(on, date)) <= reach)
    .flatMap(({ date, engagements }) =>
      engagements.map(({ key, stand_in_ids }) => {
        const choice = choices.find((each) => each.date === date && each.key === key);
        const isMended = date < on && stand_in_ids?.length && !choice?.is_chosen;
        return { on: date, item_ids: (isMended ? stand_in_ids : choice?.item_ids) ?? [] };
      }),
    )
    .filter(({ on: date, item_ids }) => {
      const isWorn = (/** @type {Sync.Wear} */ wear) =>
        wear.date === date && item_ids.every((id) => wear.item_ids.includes(id));
      return item_ids.length && !wears.some(isWorn);
    });
}

/**
 * The person's own pick if there is one, else the last forecast if it reaches this far.
 * @param {Setting} setting @param {DayOutfit} outfit @param {DressingWeather} usual
 * @returns {DressingWeather}
 */
function findWeather({ tables, records, day }, { on, part, packed, worn }, usual) {
  const picked = records.picked_weather.find((each) => each.date === on);
  const expected = part.weather ?? day.weather;
  if (packed && (on < records.today || worn || !(picked || expected))) {
    const { felt_f: temp_f, rain_pct: precip_chance_pct = null } = packed;
    return { ...usual, temp_f, precip_chance_pct, source: "given" };
  }
  if (picked) return tables.figures.weather.PICKS[picked.pick];
  const isKnown = expected && (expected.source === "forecast" || day.trip);
  return isKnown ? { ...expected, condition: expected.condition ?? "" } : usual;
}
