// What the list of trips and a trip's own page share.

import { say } from "../app/fill.js";
import { countDays } from "../engine/dates.js";
import { formatDate, listItems } from "./items.js";

/** @param {Sync.Records} records */
export const listTrips = ({ trips }) => trips.filter((trip) => !trip.removed_at);

/** What is on a trip's checklist, each with its item if it has one. */
export function listEntries(/** @type {Sync.Records} */ records, /** @type {Sync.Trip} */ trip) {
  const items = new Map(listItems(records).map((item) => [item.id, item]));
  return records.packing_entries
    .filter((entry) => entry.trip_id === trip.id && !entry.is_left_out)
    .map((entry) => ({ entry, item: items.get(entry.item_id ?? "") }))
    .filter(({ entry, item }) => item || !entry.item_id);
}

/** @param {Sync.Records} records @param {Sync.Trip} trip */
export function describeTrip(records, trip) {
  const entries = listEntries(records, trip);
  const [total, packed] = [entries.length, entries.filter(({ entry }) => entry.is_packed).length];
  const ends = [...new Set([trip.start, trip.end])];
  const span = ends.map((end) => formatDate(end, { month: "long", day: "numeric" })).join(" – ");
  const count = countDays(trip.start, trip.end) + 1;
  return {
    href: `/trips/${trip.id}/`,
    town: trip.place_name.split(", ")[0],
    month: formatDate(trip.start, { month: "short" }),
    day: formatDate(trip.start, { day: "numeric" }),
    dates: `${span} · ${say("days", { count }, "packing-words")}`,
    progress: total ? say("packed", { packed, total }, "packing-words") : "",
    packed,
    total,
  };
}
