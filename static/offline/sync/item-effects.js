// How a waiting change to an item shows, until the server's own record replaces it.

import { recordWashes } from "./wear-effects.js";

/** @type {Sync.Effects} */
export const ITEM_EFFECTS = {
  add_item(draft, { item_id, fields }) {
    if (!findItem(draft, item_id)) setFields(startItem(draft, item_id), fields);
  },
  add_photo(draft, { item_id }) {
    const item = findItem(draft, item_id) ?? startItem(draft, item_id, "pending");
    item.has_waiting_photo = true;
    draft.touch(item);
  },
  edit_item(draft, { item_id, fields }) {
    const item = findItem(draft, item_id);
    if (!item) return;
    const wasInBasket = item.availability === "in_laundry";
    setFields(item, followThrough(item, fields, draft.today));
    if (wasInBasket && item.availability === "available") recordWashes(draft, [item], draft.today);
    draft.touch(item);
  },
  delete_item(draft, { item_id }) {
    setBinned(draft, item_id, draft.start().created_at);
  },
  restore_item(draft, { item_id }) {
    setBinned(draft, item_id, null);
  },
};

/** @param {Sync.Draft} draft @param {string | undefined} id */
function findItem(draft, id) {
  return draft.items.find((item) => item.id === id);
}

/** @param {Sync.Draft} draft @param {string} id @param {string | null} moment */
function setBinned(draft, id, moment) {
  const item = findItem(draft, id);
  if (item) draft.touch(Object.assign(item, { binned_at: moment }));
}

/** @type {Record<string, (keyof Sync.ItemFields)[]>} */
const STATES = {
  retired: ["parted_as", "parted_on", "sold_for"],
  loaned_out: ["lent_to", "lent_on"],
};

/**
 * As wardrobe/services/whereabouts.py does.
 * @param {Sync.Item} item @param {Partial<Sync.ItemFields>} fields @param {string} today
 */
function followThrough(item, fields, today) {
  const isNew = (/** @type {keyof Sync.ItemFields} */ name) =>
    fields[name] && fields[name] !== item[name];
  const implied = Object.keys(STATES).find((state) => isNew(STATES[state][0]));
  const availability = fields.availability ?? implied ?? item.availability;
  if (availability === item.availability) return fields;
  const ended = (STATES[item.availability] ?? []).map((name) => [name, null]);
  if (item.availability === "stored" && availability === "available") ended.push(["place", null]);
  const since = STATES[availability]?.[1];
  const begun = since && !item[since] ? [[since, today]] : [];
  return { availability, ...Object.fromEntries([...ended, ...begun]), ...fields };
}

/**
 * What follows from the vocabulary, such as a new kind's seasons, waits for the server.
 * @param {Sync.Item} item
 * @param {Partial<Sync.ItemFields>} fields
 */
function setFields(item, fields) {
  const { formality, season, tags, color, ...plain } = fields;
  const [quantity, wears] = [item.quantity ?? 1, plain.wears_between_washes];
  Object.assign(item, plain, { name: plain.name || item.name });
  item.availability ??= "available";
  item.always_worn ??= false;
  item.favorite ??= false;
  for (const [name, value] of Object.entries({ formality, season, tags })) {
    if (value !== undefined) item.stored = { ...item.stored, [name]: value };
    if (value) Object.assign(item, { [name]: value });
  }
  // Clearing it gives back the photo's colour.
  const staysAsSeen = !color && item.photo_id && !item.set_by_person.includes("color");
  if (color !== undefined && color !== item.color && !staysAsSeen) {
    const names = (color ?? "").split("/").map((name) => name.trim().toLowerCase());
    const weight = 1 / names.length;
    item.colors = names.filter(Boolean).map((name) => ({ name, basic: null, hex: null, weight }));
    item.color = item.colors[0]?.name ?? null;
  }
  const each = wears || (item.wash_limit && item.wash_limit / quantity);
  item.wash_limit = each && each * (item.quantity ?? 1);
  if (plain.type || plain.kind) item.classification_status = "done";
}

/** @param {Sync.Draft} draft @param {string | undefined} id */
function startItem(draft, id, classification_status = "done") {
  /** @type {Sync.Item} */
  const item = {
    ...draft.start(id),
    ...{ name: "", type: null, kind: null, slot: null, color: null, colors: [] },
    ...{ formality: null, season: ["all"], tags: [], availability: "available" },
    stored: { formality: null, season: null, tags: null },
    ...{ style: null, pattern: null, fabric: null, fit: null, sleeve: null, neckline: null },
    ...{ hem: null, comfort: null, warmth: null, waterproof: null, always_worn: false },
    ...{ wears_between_washes: null, wash_limit: null, earlier_wears: 0, linked_id: null },
    ...{ brand: null, size: null, price: null, currency: null, purchased_on: null },
    ...{ source_url: null, notes: null, thumbnail_url: null, image_url: null, photo_id: null },
    ...{ favorite: false, quantity: null, place: null, care: null, repair: null, lent_to: null },
    ...{ lent_on: null, parted_as: null, parted_on: null, sold_for: null },
    ...{ classification_status, set_by_person: [], edited_at: {}, binned_at: null },
  };
  draft.items.push(item);
  return item;
}
