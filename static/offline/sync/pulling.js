// Brings the records up to date, and learns who is signed in.

import { unlock } from "./locking.js";
import { findPictures, listLostEdits, packRecords } from "./packing.js";
import { enqueue, requeueEverything, retireAcknowledged } from "./queue.js";
import { gatherRecords } from "./view.js";

/**
 * Pull until the device has caught up with the account that the server names, and return its id.
 * @param {Sync.Parts} parts
 */
export async function pull(parts) {
  const { store, server } = parts;
  for (;;) {
    const asked = await store.read(async ({ device }) => device.shelves[device.account ?? ""]);
    const cursor = asked?.cursor ?? null;
    const page = await server.pull(cursor);
    if (page.account.id !== asked?.account.id) {
      await unlock(parts, page.account);
      // The page answers another account's cursor, unless there was none.
      if (asked) continue;
    }
    const pictures = await findLostPictures(parts, asked, page);
    const hasCaughtUp = await store.write(async (transaction) => {
      const { device } = transaction;
      const shelf = device.shelves[device.account ?? ""];
      // Another tab has moved on, or the shelf had a cursor, so this answer is not for it.
      if (shelf?.account.id !== page.account.id || shelf.cursor !== cursor) return false;
      await takePage(transaction, page, { pictures, made_at: parts.now() });
      return !page.more;
    });
    if (hasCaughtUp) return page.account.id;
  }
}

/**
 * @param {Sync.Transaction} transaction
 * @param {Sync.Page} page
 * @param {{ pictures: Map<string, Sync.Picture>, made_at: number }} context
 */
async function takePage(transaction, page, { pictures, made_at }) {
  const { device } = transaction;
  const account = page.account.id;
  const shelf = device.shelves[account];
  const repair = (/** @type {Sync.Parcel[]} */ parcels) =>
    enqueue(transaction, account, parcels, { made_at, is_repair: true });

  if (page.reset) {
    shelf.generation += 1;
    shelf.is_recovering = true;
    await requeueEverything(transaction, account);
  }
  for (const { table, ...record } of page.records) {
    const key = [account, table, record.id];
    const held =
      shelf.is_recovering && table === "items" && (await transaction.get("records", key));
    if (held && held.generation !== shelf.generation) {
      repair(listLostEdits(asItem(held.record), asItem(record)));
    }
    transaction.put("records", key, { table, generation: shelf.generation, record });
  }
  for (const { table, id } of page.deletions) transaction.remove("records", [account, table, id]);
  if (!page.more && shelf.is_recovering) {
    // What the server neither sent nor buried, it has lost.
    const lost = await listStale(transaction, account, shelf.generation);
    // The photo itself is better than the cache's copy.
    for (const { change } of await transaction.list("queue", [account])) {
      if (change.action === "add_photo") pictures.delete(change.item_id);
    }
    repair(packRecords(gatherRecords(lost), pictures));
    for (const { table, record } of lost)
      transaction.remove("records", [account, table, record.id]);
    shelf.is_recovering = false;
  }
  if (!page.more) {
    await retireAcknowledged(transaction, account);
    shelf.is_ready = true;
  }
  if (page.records.length || page.deletions.length) device.revision += 1;
  device.clock_error = Date.parse(page.now) - made_at;
  shelf.account = page.account;
  shelf.cursor = page.cursor;
}

/**
 * A transaction cannot wait for the cache, so the pictures are fetched before it.
 * @param {Sync.Parts} parts
 * @param {Sync.Shelf | undefined} shelf
 * @param {Sync.Page} page
 */
async function findLostPictures({ store, findPicture }, shelf, page) {
  const isOwn = shelf?.account.id === page.account.id;
  if (!isOwn || page.more || !(page.reset || shelf.is_recovering)) return new Map();
  const generation = shelf.generation + Number(page.reset);
  const stale = await store.read((each) => listStale(each, shelf.account.id, generation));
  const arriving = new Set(page.records.map(({ id }) => id));
  const lost = gatherRecords(stale).items.filter(({ id }) => !arriving.has(id));
  return findPictures(lost, findPicture);
}

/** @param {Sync.Transaction} transaction @param {string} account @param {number} generation */
async function listStale(transaction, account, generation) {
  const held = await transaction.list("records", [account]);
  return held.filter((each) => each.generation !== generation);
}

/** @param {Sync.Row} record */
function asItem(record) {
  return /** @type {Sync.Item} */ (record);
}
