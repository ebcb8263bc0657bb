// The changes that wait, in order, and the journal of those that arrived.

import { makeId } from "./ids.js";

// So many can be sent again if the server is restored from a backup.
const JOURNAL_LENGTH = 1000;
const JOURNAL_PHOTOS = 50;

/**
 * Add to the end of the queue or, as repairs, to its start.
 * @param {Sync.Transaction} transaction
 * @param {string} account
 * @param {Sync.Parcel[]} parcels
 * @param {{ made_at: number, seen?: number, is_repair?: boolean }} options
 */
export function enqueue(transaction, account, parcels, { made_at, seen = 0, is_repair = false }) {
  const { device } = transaction;
  for (const { change, picture } of is_repair ? parcels.toReversed() : parcels) {
    const place = is_repair ? --device.first : ++device.last;
    const entry = { id: makeId(), place, change, made_at, seen, is_repair, is_acknowledged: false };
    transaction.put("queue", [account, place], entry);
    if (picture) transaction.put("photos", [account, entry.id], picture);
  }
  device.revision += 1;
}

/** @param {Sync.Transaction} transaction @param {string} account */
export async function listWaiting(transaction, account) {
  return (await transaction.list("queue", [account])).filter((entry) => !entry.is_acknowledged);
}

/**
 * Only the device has these, so they count as unsent until they are dismissed.
 * @param {Sync.Transaction} transaction
 * @param {string} account
 */
export async function listRefused(transaction, account) {
  const notices = await transaction.list("notices", [account]);
  return notices.filter(({ outcome }) => outcome === "refused").sort((a, b) => a.place - b.place);
}

/**
 * They get new ids, since the server answers an id that it knows as it did before.
 * @param {Sync.Transaction} transaction
 * @param {string} account
 * @param {string} noticeId
 * @param {number} made_at
 */
export async function requeueRefused(transaction, account, noticeId, made_at) {
  const refused = await listRefused(transaction, account);
  const first = refused.find(({ id }) => id === noticeId);
  const itemId = first && findAdded(first.change);
  if (!itemId) return;
  for (const { id, place, change } of refused) {
    if (place < first.place || !JSON.stringify(change).includes(itemId)) continue;
    const picture = await transaction.get("photos", [account, id]);
    enqueue(transaction, account, [{ change, picture }], { made_at });
    transaction.remove("photos", [account, id]);
    transaction.remove("notices", [account, id]);
  }
}

/**
 * The same file again is the same item, and its new copy takes the place of the one that waits.
 * @param {Sync.Transaction} transaction
 * @param {string} account
 * @param {{ change: Sync.PhotoChange, picture: Sync.Picture, made_at: number }} photo
 */
export async function enqueuePhoto(transaction, account, { change, picture, made_at }) {
  const waiting = await listWaiting(transaction, account);
  const twin = waiting.findLast(
    (each) =>
      each.change.action === "add_photo" && each.change.original_sha256 === change.original_sha256,
  );
  const itemId = twin && findAdded(twin.change);
  if (!itemId || listNaming(waiting, itemId).at(-1)?.change.action === "delete_item") {
    enqueue(transaction, account, [{ change, picture }], { made_at });
    return change.item_id;
  }
  transaction.put("photos", [account, twin.id], picture);
  return itemId;
}

/**
 * For a photo that has gone by another way. It stays if a later change needs its item's id.
 * @param {Sync.Transaction} transaction
 * @param {string} account
 * @param {string} itemId
 */
export async function withdrawPhoto(transaction, account, itemId) {
  const [entry, ...later] = listNaming(await listWaiting(transaction, account), itemId);
  if (!entry || later.length) return;
  transaction.remove("queue", [account, entry.place]);
  transaction.remove("photos", [account, entry.id]);
  transaction.device.revision += 1;
}

/** @param {Sync.Entry[]} entries @param {string} itemId */
function listNaming(entries, itemId) {
  return entries.filter(({ change }) => JSON.stringify(change).includes(itemId));
}

/** The id of the item that a change adds, which a plan may have no room for. @param {Sync.Sent} change */
export function findAdded(change) {
  return change.action === "add_item" || change.action === "add_photo" ? change.item_id : undefined;
}

/** @param {Sync.Entry} entry */
export function isPhoto(entry) {
  return entry.change.action === "add_photo";
}

/**
 * Photos are slow, so changes pass them, up to the first that needs a photo's item.
 * @param {Sync.Entry[]} waiting
 * @param {number} size
 */
export function chooseBatch(waiting, size) {
  /** @type {string[]} */
  const unsent = [];
  const batch = [];
  for (const entry of waiting) {
    if (entry.change.action === "add_photo") {
      unsent.push(entry.change.item_id);
      continue;
    }
    const text = JSON.stringify(entry.change);
    if (batch.length === size || unsent.some((id) => text.includes(id))) break;
    batch.push(entry);
  }
  return batch;
}

/**
 * @param {Sync.Transaction} transaction
 * @param {string} account
 * @param {Sync.Answer["results"]} results
 */
export async function acknowledge(transaction, account, results) {
  const waiting = await listWaiting(transaction, account);
  for (const { id, outcome, message, errors } of results) {
    const entry = waiting.find((each) => each.id === id);
    if (!entry) continue;
    const { place, change } = entry;
    if (outcome === "refused" || (outcome !== "applied" && !entry.is_repair)) {
      const subject = await nameSubject(transaction, account, change);
      const fields = Object.keys(errors ?? {});
      const notice = { id, place, outcome, message: message ?? "", fields, subject, change };
      transaction.put("notices", [account, id], notice);
    }
    if (outcome === "refused") transaction.remove("queue", [account, place]);
    else transaction.put("queue", [account, place], { ...entry, is_acknowledged: true });
  }
  transaction.device.revision += 1;
}

/**
 * Call it when a pull has caught up, and the records show what was acknowledged.
 * @param {Sync.Transaction} transaction
 * @param {string} account
 */
export async function retireAcknowledged(transaction, account) {
  const arrived = (await transaction.list("queue", [account])).filter((e) => e.is_acknowledged);
  if (!arrived.length) return;
  for (const entry of arrived) {
    transaction.put("journal", [account, entry.place], entry);
    transaction.remove("queue", [account, entry.place]);
  }
  const journal = await transaction.list("journal", [account]);
  const photos = journal.filter(isPhoto);
  for (const old of [...journal.slice(0, -JOURNAL_LENGTH), ...photos.slice(0, -JOURNAL_PHOTOS)]) {
    transaction.remove("journal", [account, old.place]);
    transaction.remove("photos", [account, old.id]);
  }
  transaction.device.revision += 1;
}

/**
 * Put all that was ever acknowledged back in its place. The server's receipts skip what it has.
 * @param {Sync.Transaction} transaction
 * @param {string} account
 */
export async function requeueEverything(transaction, account) {
  const journal = await transaction.list("journal", [account]);
  for (const entry of [...journal, ...(await transaction.list("queue", [account]))]) {
    transaction.put("queue", [account, entry.place], {
      ...entry,
      // The old history's change numbers mean nothing now.
      seen: 0,
      is_repair: entry.is_repair || entry.is_acknowledged,
      is_acknowledged: false,
    });
  }
  transaction.remove("journal", [account]);
}

/** @param {Sync.Transaction} transaction @param {string} account @param {Sync.Sent} change */
async function nameSubject(transaction, account, change) {
  const row =
    "entry_id" in change &&
    (await transaction.get("records", [account, "packing_entries", change.entry_id]));
  const entry = /** @type {Partial<Sync.PackingEntry>} */ (row ? row.record : {});
  const id =
    "item_id" in change
      ? change.item_id
      : "item_ids" in change
        ? change.item_ids[0]
        : entry.item_id;
  const held = id ? await transaction.get("records", [account, "items", id]) : undefined;
  const typed = "fields" in change ? change.fields.name : entry.text;
  return /** @type {Sync.Item | undefined} */ (held?.record)?.name ?? typed ?? "";
}
