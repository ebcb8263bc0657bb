// Sends the queue.

import { acknowledge, chooseBatch, findAdded, isPhoto, listWaiting } from "./queue.js";
import { Unreadable } from "./server.js";

/**
 * Send until nothing more may go. Return whether anything went.
 * @param {Sync.Parts} parts
 * @param {string} account whom the server named in this sync
 * @param {{ withPhotos: boolean }} options
 */
export async function push({ store, server, pageSize }, account, { withPhotos }) {
  let size = pageSize;
  let hasSent = false;
  /** @type {Set<string>} */
  const passed = new Set();
  for (;;) {
    const next = await store.read((each) =>
      chooseNext(each, account, { size, withPhotos, passed }),
    );
    if (!next) return hasSent;
    const { entries, picture, device, cursor } = next;
    if (picture && (await isReserved(entries[0].change))) {
      passed.add(entries[0].id);
      continue;
    }
    hasSent = true;
    /** @type {Sync.Answer} */
    let answer;
    try {
      answer = picture
        ? await server.pushPhoto({ account, cursor }, entries[0], picture)
        : await server.push({ account, cursor, device }, entries);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      // Narrow it down to the one change that spoils the request.
      size = Math.ceil(entries.length / 2);
      if (entries.length > 1) continue;
      const { id } = entries[0];
      answer = { results: [{ id, outcome: "refused", message: error.message }], cursor };
      size = pageSize;
    }
    await store.write(async (transaction) => {
      const shelf = transaction.device.shelves[account];
      // Another tab has moved on. Whatever still waits is sent again, which is harmless.
      if (shelf?.cursor !== cursor) return;
      await acknowledge(transaction, account, answer.results);
      shelf.cursor = answer.cursor;
    });
  }
}

/**
 * @param {Sync.Transaction} transaction
 * @param {string} account
 * @param {{ size: number, withPhotos: boolean, passed: Set<string> }} options
 */
async function chooseNext(transaction, account, { size, withPhotos, passed }) {
  const { id: device, shelves, account: signedIn } = transaction.device;
  const shelf = shelves[account];
  if (signedIn !== account || shelf.is_recovering) return null;
  const waiting = await listWaiting(transaction, account);
  const entries = chooseBatch(waiting, size);
  if (entries.length) return { entries, device, cursor: shelf.cursor };
  const photo = withPhotos && waiting.find((each) => isPhoto(each) && !passed.has(each.id));
  if (!photo) return null;
  const picture = await transaction.get("photos", [account, photo.id]);
  return { entries: [photo], picture, device, cursor: shelf.cursor };
}

/**
 * Sync leaves this item's photo alone until the returned function is called, or the page goes.
 * @param {string} itemId
 * @returns {Promise<() => void>}
 */
export function reservePhoto(itemId) {
  return new Promise((granted) =>
    navigator.locks.request(
      `photo:${itemId}`,
      () => new Promise((end) => granted(() => end(null))),
    ),
  );
}

/** @param {Sync.Sent} change */
async function isReserved(change) {
  const { held = [] } = (await globalThis.navigator?.locks?.query()) ?? {};
  return held.some(({ name }) => name === `photo:${findAdded(change)}`);
}
