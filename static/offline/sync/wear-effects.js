// How waiting wears, laundry and ticks show, until the server's own records replace them.

import { countWearsSinceWash, findLastWashDay } from "./laundry.js";

/** @type {Sync.Effects} */
export const WEAR_EFFECTS = {
  record_wear(draft, { wear_id, item_ids, date, occasion = null, event = null }) {
    const ids = [...new Set(item_ids)].sort();
    const isKnown = draft.wears.some(
      (wear) => wear.id === wear_id || (wear.date === date && `${wear.item_ids}` === `${ids}`),
    );
    if (isKnown) return;
    const worn = { date, item_ids: ids, occasion, event, rating: null };
    draft.wears.push({ ...draft.start(wear_id), ...worn });
    sendDueToBasket(draft, ids, date);
  },
  delete_wear(draft, { wear_id }) {
    const wear = draft.wears.find(({ id }) => id === wear_id);
    if (!wear) return;
    draft.wears = draft.wears.filter((each) => each !== wear);
    recallFromBasket(draft, wear.item_ids);
  },
  put_in_basket(draft, { item_ids }) {
    move(draft, listAtHand(draft, item_ids), "in_laundry");
  },
  take_out_of_basket(draft, { item_ids }) {
    move(draft, listAtHand(draft, item_ids), "available");
  },
  finish_wash(draft, { item_ids, date }) {
    recordWashes(draft, listAtHand(draft, item_ids), date);
  },
  undo_wash(draft, { item_ids, date }) {
    const undone = draft.washes.filter((w) => w.date === date && item_ids.includes(w.item_id));
    draft.washes = draft.washes.filter((wash) => !undone.includes(wash));
    const ids = undone.map((wash) => wash.item_id);
    for (const item of listAtHand(draft, ids)) setAvailability(draft, item, "in_laundry");
  },
  tick_entry(draft, { entry_id, is_packed }) {
    const entry = draft.packing_entries.find(({ id }) => id === entry_id);
    if (entry) draft.touch(Object.assign(entry, { is_packed }));
  },
};

/** @param {Sync.Draft} draft @param {Sync.Wear} wear @param {string[]} ids */
export function amendWear(draft, wear, ids) {
  const before = wear.item_ids;
  draft.touch(Object.assign(wear, { item_ids: [...ids].sort() }));
  recallFromBasket(
    draft,
    before.filter((id) => !ids.includes(id)),
  );
  sendDueToBasket(
    draft,
    ids.filter((id) => !before.includes(id)),
    wear.date,
  );
}

/** @param {Sync.Draft} draft @param {string[]} ids @param {string} date */
function sendDueToBasket(draft, ids, date) {
  const { profile } = draft;
  if (!profile?.tracks_laundry || date < findLastWashDay(draft.today, profile.wash_day)) return;
  const due = listAtHand(draft, ids).filter(makeDueTest(draft));
  for (const { id } of move(draft, due, "in_laundry")) {
    draft.basket_entries.push({ ...draft.start(), item_id: id });
  }
}

/** @param {Sync.Draft} draft @param {string[]} ids */
function recallFromBasket(draft, ids) {
  if (!draft.profile?.tracks_laundry) return;
  const isDue = makeDueTest(draft);
  const sent = listAtHand(draft, ids).filter((item) => wasSentByWearing(draft, item));
  const fresh = sent.filter((item) => !isDue(item));
  move(draft, fresh, "available");
}

/** The basket comes back on wash day, with or without a network. @param {Sync.Draft} draft */
export function keepWashDay(draft) {
  const { profile } = draft;
  if (!profile?.tracks_laundry) return;
  const washDay = findLastWashDay(draft.today, profile.wash_day);
  if (washDay <= (profile.laundry_tended_on ?? "")) return;
  const basket = draft.items.filter(
    (each) => each.availability === "in_laundry" && !each.binned_at,
  );
  recordWashes(draft, basket, washDay);
  profile.laundry_tended_on = washDay;
}

/** @param {Sync.Draft} draft @param {Sync.Item[]} items @param {string} date */
export function recordWashes(draft, items, date) {
  const ids = new Set(items.map(({ id }) => id));
  draft.washes = draft.washes.filter((wash) => wash.date !== date || !ids.has(wash.item_id));
  for (const item of items) {
    draft.washes.push({ ...draft.start(), item_id: item.id, date });
    setAvailability(draft, item, "available");
  }
}

/** @param {Sync.Draft} draft @param {string[]} ids */
function listAtHand(draft, ids) {
  const isAtHand = (/** @type {Sync.Item} */ { availability, binned_at }) =>
    !binned_at && (availability === "available" || availability === "in_laundry");
  return draft.items.filter((item) => ids.includes(item.id) && isAtHand(item));
}

/** Return those that did move. @param {Sync.Draft} draft @param {Sync.Item[]} items @param {string} to */
function move(draft, items, to) {
  const moved = items.filter((item) => item.availability !== to);
  for (const item of moved) setAvailability(draft, item, to);
  draft.basket_entries = draft.basket_entries.filter(
    (entry) => !moved.some(({ id }) => id === entry.item_id),
  );
  return moved;
}

/** @param {Sync.Draft} draft @param {Sync.Item} item @param {string} availability */
function setAvailability(draft, item, availability) {
  draft.touch(Object.assign(item, { availability }));
}

/** @param {Sync.Draft} draft @returns {(item: Sync.Item) => boolean} */
function makeDueTest(draft) {
  const counts = countWearsSinceWash(draft);
  return ({ id, wash_limit }) => wash_limit !== null && (counts.get(id) ?? 0) >= wash_limit;
}

/** @param {Sync.Draft} draft @param {Sync.Item} item */
function wasSentByWearing({ basket_entries, washes }, { id }) {
  const entry = basket_entries.find((each) => each.item_id === id);
  return entry && !washes.some((each) => each.item_id === id && each.created_at > entry.created_at);
}
