// What the person sees: the server's records, with the queue laid over them.
// The records themselves are never edited, so a refused change simply stops showing.

import { ITEM_EFFECTS } from "./item-effects.js";
import { findToday } from "./laundry.js";
import { OUTFIT_EFFECTS } from "./outfit-effects.js";
import { keepWashDay, WEAR_EFFECTS } from "./wear-effects.js";

export const OUTLOOK = "sync:outlook";

const EFFECTS = { ...ITEM_EFFECTS, ...WEAR_EFFECTS, ...OUTFIT_EFFECTS };

/**
 * @param {Sync.Transaction} transaction
 * @param {string} account
 * @param {number} now
 * @returns {Promise<Sync.Records>}
 */
export async function readView(transaction, account, now) {
  const [held, queue, outlook] = await Promise.all([
    transaction.list("records", [account]),
    transaction.list("queue", [account]),
    transaction.get("kept", [account, OUTLOOK]),
  ]);
  const { clock_error } = transaction.device;
  const { touch, start, ...records } = layOver(held, queue, { now, clock_error });
  dropDanglingIds(records);
  return { ...records, outlook: /** @type {Sync.Outlook | undefined} */ (outlook) ?? null };
}

/**
 * The same text for as long as `readView` gives the same closet, and its forecast is as old: to the
 * minute in the first hour, and then to the hour. It is far quicker to read than the closet.
 * @param {Sync.Transaction} transaction
 * @param {string} account
 * @param {number} now
 */
export async function readStamp(transaction, account, now) {
  const [profiles, queue, outlook] = await Promise.all([
    transaction.list("records", [account, "profile"]),
    transaction.list("queue", [account]),
    transaction.get("kept", [account, OUTLOOK]),
  ]);
  const { id, revision, record_writes, clock_error } = transaction.device;
  const profile = /** @type {Sync.Profile | null} */ (profiles[0]?.record ?? null);
  const dates = [...queue.map(({ made_at }) => Math.min(made_at, now)), now].map((time) =>
    findToday(profile, time + clock_error),
  );
  const forecastAt = /** @type {Sync.Outlook | undefined} */ (outlook)?.forecast_at;
  const minutes = forecastAt ? Math.floor((now - Date.parse(forecastAt)) / 60_000) : 0;
  const age = minutes < 60 ? minutes : minutes - (minutes % 60);
  return JSON.stringify([id, account, revision, record_writes, queue, outlook, dates, age]);
}

/** @param {Sync.Held[]} held @returns {Sync.Records} */
export function gatherRecords(held) {
  /** @type {Record<string, Sync.Row[]>} */
  const tables = {};
  for (const { table, record } of held) {
    tables[table] ??= [];
    tables[table].push(record);
  }
  /** @param {Sync.Table} name @returns {any[]} */
  const list = (name) => (tables[name] ?? []).sort(compareAges);
  return {
    today: findToday(null),
    profile: list("profile")[0] ?? null,
    items: list("items"),
    wears: list("wears"),
    washes: list("washes"),
    basket_entries: list("basket_entries"),
    choices: list("choices"),
    rejections: list("rejections"),
    picked_weather: list("picked_weather"),
    capsules: list("capsules"),
    saved_outfits: list("saved_outfits"),
    trips: list("trips"),
    packing_entries: list("packing_entries"),
    outlook: null,
  };
}

/**
 * @param {Sync.Held[]} held
 * @param {Sync.Entry[]} queue
 * @param {{ now: number, clock_error: number }} clock
 */
function layOver(held, queue, { now, clock_error }) {
  let change = held.reduce((most, { record }) => Math.max(most, record.change), 0);
  // Whatever the device's clock says, what waits comes after what the server has.
  let moment = held.reduce((last, { record }) => Math.max(last, Date.parse(record.created_at)), 0);
  let source = "";
  /** @type {Sync.Draft} */
  const draft = {
    ...gatherRecords(held),
    touch: (row) => Object.assign(row, { change: ++change, is_waiting: true }),
    start: (id = `${source}:${change}`) => ({
      id,
      change: ++change,
      created_at: new Date(++moment).toISOString().replace("Z", "000Z"),
      is_waiting: true,
    }),
  };
  /** @param {number} time */
  const advanceTo = (time) => {
    moment = Math.max(moment, time + clock_error);
    draft.today = findToday(draft.profile, time + clock_error);
    keepWashDay(draft);
  };
  for (const entry of queue) {
    source = entry.id;
    // The clock may have been put back since.
    advanceTo(Math.min(entry.made_at, now));
    EFFECTS[entry.change.action]?.(draft, /** @type {never} */ (entry.change));
  }
  source = "wash-day";
  advanceTo(now);
  return draft;
}

/** The server does not send a row again because something that it names has gone. @param {Sync.Records} records */
function dropDanglingIds({ items, wears, saved_outfits, choices, rejections }) {
  const known = new Set([...items, ...choices].map(({ id }) => id));
  for (const row of [...wears, ...saved_outfits]) {
    row.item_ids = row.item_ids.filter((id) => known.has(id));
  }
  for (const row of rejections) if (!known.has(row.choice_id ?? "")) row.choice_id = null;
}

/** @param {Sync.Row} a @param {Sync.Row} b */
function compareAges(a, b) {
  return Number(a.created_at > b.created_at) - Number(a.created_at < b.created_at);
}
