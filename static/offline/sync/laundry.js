// Dates and wash cycles, as wardrobe/queries/wears.py works them out.

import { addDays, findWeekday } from "../engine/dates.js";

/** Making one takes longer than all the rest of a change. @type {Map<string, Intl.DateTimeFormat>} */
const formats = new Map();

/**
 * The date in the person's time zone.
 * @param {Pick<Sync.Profile, "timezone"> | null} profile
 */
export function findToday(profile, now = Date.now()) {
  const zone = profile?.timezone ?? "UTC";
  const format = formats.get(zone) ?? makeFormat(zone);
  formats.set(zone, format);
  const parts = Object.fromEntries(format.formatToParts(now).map((p) => [p.type, p.value]));
  return `${parts.year}-${parts.month}-${parts.day}`;
}

/** `date` itself counts. @param {string} date @param {number} weekday 0 is Monday */
export function findLastWashDay(date, weekday) {
  const since = (findWeekday(date) - weekday + 7) % 7;
  return addDays(date, -since);
}

/**
 * By item id. On the day of a wash, whichever was recorded later happened later.
 * @param {Pick<Sync.Records, "profile" | "wears" | "washes">} records
 * @returns {Map<string, number>}
 */
export function countWearsSinceWash({ profile, wears, washes }) {
  if (!profile?.tracks_laundry) return new Map();
  const rank = (/** @type {Sync.Wear | Sync.Wash} */ row) => `${row.date} ${row.created_at}`;
  /** @type {Map<string, string>} */
  const washed = new Map();
  for (const wash of washes) {
    if (rank(wash) > (washed.get(wash.item_id) ?? "")) washed.set(wash.item_id, rank(wash));
  }
  /** @type {Map<string, Set<string>>} */
  const dates = new Map();
  for (const wear of wears.filter(({ date }) => date >= (profile.laundry_since ?? ""))) {
    for (const id of wear.item_ids.filter((id) => rank(wear) >= (washed.get(id) ?? ""))) {
      dates.set(id, (dates.get(id) ?? new Set()).add(wear.date));
    }
  }
  return new Map([...dates].map(([id, { size }]) => [id, size]));
}

/** @param {string} timeZone */
function makeFormat(timeZone) {
  const parts = /** @type {const} */ ({ year: "numeric", month: "2-digit", day: "2-digit" });
  try {
    return new Intl.DateTimeFormat("en", { ...parts, timeZone });
  } catch {
    // A zone that is newer than the browser.
    return new Intl.DateTimeFormat("en", parts);
  }
}
