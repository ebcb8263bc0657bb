// Gathers what the engine needs to know from the records that the device holds.

import { addDays, countDays } from "../engine/dates.js";
import { findLastWashDay } from "../sync/laundry.js";
import { confine, findCapsuleInUse } from "./capsules.js";
import { recallPast } from "./past.js";
import { buildStock } from "./stock.js";

/**
 * @type {{tables: DeviceTables, records: Sync.Records, stock: Map<string, Piece>,
 *   past: ReturnType<typeof recallPast>} | null}
 */
let kept = null;

/**
 * The usual day, in the season's usual weather. Callers replace what they know better.
 * @param {DeviceTables} tables @param {Sync.Records} records
 * @param {string} on @param {Sync.Trip | null} trip
 * @returns {DressingRequest}
 */
export function buildRequest(tables, records, on, trip = null) {
  if (!records.profile) throw new Error("The profile has not reached this device yet");
  const { stock, past } = recall(tables, records);
  const { wishlist, favorite_stores, seasonal_f } = tables.closet;
  const [owned, capsule] = [[...stock.values()], trip ? null : findCapsuleInUse(records, on)];
  const pieces = capsule ? confine(tables, owned, capsule.item_ids) : owned;
  return {
    closet: trip
      ? pack(pieces, { tables, records, trip })
      : allowForWashDay(pieces, records.profile, { on, today: records.today }),
    date: on,
    // The engine asks only whether there is a place, and a trip has one.
    profile: { ...readProfile(records.profile), ...(trip && { latitude: 0 }) },
    event: null,
    everyday_request: "",
    weather: {
      temp_f: seasonal_f[countDays(`${on.slice(0, 4)}-01-01`, on)],
      feels_like_f: null,
      felt_low_f: null,
      felt_high_f: null,
      wind_mph: null,
      precip_chance_pct: null,
      condition: "",
      source: "seasonal",
    },
    ...past,
    previous_ids: [],
    pinned_ids: [],
    wishlist,
    favorite_stores,
    chooser: "person",
  };
}

/**
 * Another occasion from the same records starts from the same pieces and past.
 * @param {DeviceTables} tables @param {Sync.Records} records
 */
function recall(tables, records) {
  if (kept?.tables !== tables || kept.records !== records) {
    const stock = buildStock(tables, records);
    kept = { tables, records, stock, past: recallPast(tables, records, stock) };
  }
  return kept;
}

/** @param {Sync.Profile} profile @returns {DressingProfile} */
function readProfile(profile) {
  const colors = profile.palette ?? {};
  const own = { name: "own", best: [], good: [], avoid: [], ...colors };
  const palette = Object.keys(colors).length ? own : null;
  return { ...profile, palette, fit: profile, customs: profile.customs ?? [] };
}

/**
 * What is in the basket is only away from today until wash day.
 * @param {Piece[]} pieces @param {Sync.Profile} profile @param {{on: string, today: string}} dates
 */
function allowForWashDay(pieces, { tracks_laundry, wash_day }, { on, today }) {
  const backOn = addDays(findLastWashDay(today, wash_day), 7);
  if (!tracks_laundry || (today <= on && on < backOn)) return pieces;
  return countAsWashed(pieces);
}

/** @param {Piece[]} pieces @param {string[]} [among] */
export function countAsWashed(pieces, among) {
  return pieces.map((piece) =>
    piece.availability === "in_laundry" && (among?.includes(piece.id) ?? true)
      ? { ...piece, availability: "available" }
      : piece,
  );
}

/**
 * The bag minds its own washing, and what the person put in it is there whatever it says.
 * @param {Piece[]} pieces @param {{tables: DeviceTables, records: Sync.Records, trip: Sync.Trip}} about
 */
function pack(pieces, { tables, records, trip }) {
  const bag = new Map(
    records.packing_entries
      .filter((each) => each.trip_id === trip.id && each.item_id && !each.is_left_out)
      .map((each) => [each.item_id, each.is_packed || each.is_own]),
  );
  const capsule = records.capsules.find((each) => each.id === trip.capsule_id);
  const listed = [...bag.keys()].flatMap((id) => id ?? []);
  const allowed = capsule ? confine(tables, pieces, [...capsule.item_ids, ...listed]) : pieces;
  return countAsWashed(allowed).map((piece) => {
    if (bag.size && !bag.has(piece.id))
      return { ...piece, traits: new Set([...piece.traits, tables.figures.pieces.LEFT_AT_HOME]) };
    const isThere = bag.get(piece.id) && piece.availability !== "retired";
    return isThere ? { ...piece, availability: "available" } : piece;
  });
}
