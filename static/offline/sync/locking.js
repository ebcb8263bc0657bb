// Whoever is not signed in has their share of the device locked: encrypted, unsent changes and all.
// The key comes from the account's id, which goes into the box too. The server tells it only to
// that account, and it outlasts a new password and a restored backup.

import { PICTURES } from "../caches.js";
import { makeId } from "./ids.js";
import { readPicture } from "./packing.js";
import { listRefused, listWaiting } from "./queue.js";
import { STORES } from "./store.js";

// Where an account's id would stand in a key.
const LOCKED = "locked";

/** Nobody is signed in. From the first write on, no page can read the closet. @param {Sync.Parts} parts */
export async function lock(parts) {
  await parts.store.write(async ({ device }) => {
    device.revision += Number(Boolean(device.account));
    device.account = null;
  });
  await lockOthers(parts);
}

/** Locks every shelf but the signed-in account's. @param {Sync.Parts} parts */
export async function lockOthers({ store, findPicture }) {
  for (;;) {
    const found = await store.read(readOther);
    if (!found) return;
    const { shelf, rows, has_unsent, revision } = found;
    /** @type {Sync.Contents} */
    const contents = { shelf, rows, pictures: [] };
    for (const url of found.thumbnails) {
      const blob = await findPicture(url);
      if (blob) contents.pictures.push([url, await readPicture(blob)]);
    }
    const { name, key } = await deriveKey(shelf.account.id);
    const box = { id: makeId(), name, has_unsent, parts: await encrypt(contents, key) };
    const isLocked = await store.write(async (transaction) => {
      const { device } = transaction;
      if (device.revision !== revision) return false;
      for (const each of STORES) transaction.remove(each, [shelf.account.id]);
      transaction.put("kept", [LOCKED, name], box);
      delete device.shelves[shelf.account.id];
      device.revision += 1;
      return true;
    });
    if (isLocked) await globalThis.caches?.delete(PICTURES);
  }
}

/**
 * The server has named this account. Its shelf comes out of its box, or is begun.
 * @param {Sync.Parts} parts
 * @param {Sync.Account} account
 */
export async function unlock({ store }, account) {
  const { name, key } = await deriveKey(account.id);
  const findBox = async (/** @type {Sync.Transaction} */ transaction) =>
    (await listBoxes(transaction)).find((box) => box.name === name);
  const box = await store.read(findBox);
  const contents = box && (await decrypt(box.parts, key));
  await store.write(async (transaction) => {
    const { device } = transaction;
    // Another tab has locked or unlocked it meanwhile.
    if ((await findBox(transaction))?.id !== box?.id) return;
    for (const [each, key, value] of contents?.rows ?? []) {
      transaction.put(each, key, value);
      if (typeof key[1] !== "number") continue;
      // The device may have been cleared since, and its places begun again.
      device.first = Math.min(device.first, key[1]);
      device.last = Math.max(device.last, key[1]);
    }
    transaction.remove("kept", [LOCKED, name]);
    device.shelves[account.id] ??= contents?.shelf ?? {
      account,
      cursor: null,
      generation: 0,
      is_recovering: false,
      is_ready: false,
      synced_at: null,
    };
    device.account = account.id;
    device.revision += 1;
  });
  for (const [url, { bytes, type }] of contents?.pictures ?? []) {
    const cache = await globalThis.caches?.open(PICTURES);
    await cache?.put(url, new Response(new Blob([bytes], { type })));
  }
}

/** Removes everything but the boxes that hold what was never sent. @param {Sync.Parts} parts */
export async function leave(parts) {
  await lock(parts);
  await parts.store.clear(async (transaction) =>
    (await listUnsentBoxes(transaction)).map((box) => ["kept", [LOCKED, box.name], box]),
  );
}

/** @param {Sync.Transaction} transaction */
export async function listUnsentBoxes(transaction) {
  return (await listBoxes(transaction)).filter((box) => box.has_unsent);
}

/** @param {Sync.Transaction} transaction */
async function listBoxes(transaction) {
  return /** @type {Sync.Box[]} */ (await transaction.list("kept", [LOCKED]));
}

/** @param {Sync.Transaction} transaction */
async function readOther(transaction) {
  const { shelves, account, revision } = transaction.device;
  const id = Object.keys(shelves).find((each) => each !== account);
  if (!id) return null;
  /** @type {Sync.Stored[]} */
  const rows = [];
  for (const store of STORES) {
    const keys = await transaction.listKeys(store, [id]);
    const values = await transaction.list(store, [id]);
    for (const [index, key] of keys.entries()) rows.push([store, key, values[index]]);
  }
  // A restored backup may lack these, and then the device has the only copy.
  const thumbnails = (await transaction.list("records", [id, "items"])).flatMap(({ record }) => {
    const { photo_id, thumbnail_url } = /** @type {Sync.Item} */ (record);
    return (photo_id && thumbnail_url) || [];
  });
  const unsent = [...(await listWaiting(transaction, id)), ...(await listRefused(transaction, id))];
  return { shelf: shelves[id], rows, thumbnails, has_unsent: unsent.length > 0, revision };
}

/** An id is random, so one hash of it makes both a key and a name for its box. @param {string} id */
async function deriveKey(id) {
  const digest = await crypto.subtle.digest("SHA-512", new TextEncoder().encode(id));
  const [secret, name] = [digest.slice(0, 32), new Uint32Array(digest, 32, 4).join("-")];
  const key = await crypto.subtle.importKey("raw", secret, "AES-GCM", false, [
    "encrypt",
    "decrypt",
  ]);
  return { name, key };
}

/** Each picture is a part, and the last is all the rest. @param {Sync.Contents} contents @param {CryptoKey} key */
function encrypt(contents, key) {
  /** @type {BufferSource[]} */
  const parts = [];
  const text = JSON.stringify(contents, (_, value) =>
    value instanceof ArrayBuffer ? { locked_part: parts.push(value) - 1 } : value,
  );
  return Promise.all(
    [...parts, new TextEncoder().encode(text)].map(async (part) => {
      const iv = crypto.getRandomValues(new Uint8Array(12));
      return { iv, data: await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, part) };
    }),
  );
}

/** @param {Sync.Box["parts"]} locked @param {CryptoKey} key @returns {Promise<Sync.Contents>} */
async function decrypt(locked, key) {
  const parts = await Promise.all(
    locked.map(({ iv, data }) => crypto.subtle.decrypt({ name: "AES-GCM", iv }, key, data)),
  );
  const text = new TextDecoder().decode(parts.at(-1));
  return JSON.parse(text, (_, value) => parts[value?.locked_part] ?? value);
}
