// IndexedDB. Every transaction spans every store, so tabs take turns and each step is whole.

import { makeId } from "./ids.js";
import { rememberRecords } from "./remembering.js";

/** @type {(keyof Sync.Stores)[]} */
export const STORES = ["records", "queue", "journal", "photos", "notices", "kept"];
const DEVICE = "device";
const EVERY_STORE = [DEVICE, ...STORES];

// Someone signed out since this tab opened the store.
export class Cleared extends Error {}

/**
 * @param {{ indexedDB: IDBFactory, name: string, onWrite: () => void }} options
 * @returns {Promise<Sync.Store>}
 */
export async function openStore({ indexedDB, name, onWrite }) {
  /** @type {Promise<IDBDatabase> | null} */
  let connection = null;

  /** @template T @param {IDBTransactionMode} mode @param {(raw: IDBTransaction) => Promise<T>} work */
  async function transact(mode, work) {
    connection ??= connect(indexedDB, name, () => {
      connection = null;
    });
    const raw = (await connection).transaction(EVERY_STORE, mode, { durability: "strict" });
    /** @type {Promise<Error | null>} */
    const ended = new Promise((resolve) => {
      raw.oncomplete = () => resolve(null);
      raw.onabort = () => resolve(raw.error ?? new Error("The transaction was aborted"));
    });
    const result = await work(raw).catch((error) => {
      if (!raw.error) raw.abort();
      throw error;
    });
    // What has been read stands, however the transaction ends.
    const failure = mode === "readwrite" && (await ended);
    if (failure) throw failure;
    return result;
  }

  // A write waits for the disk, so only a new device makes one.
  const { id } =
    (await transact("readonly", readDevice)) ??
    (await transact("readwrite", async (raw) => {
      const device = (await readDevice(raw)) ?? startDevice();
      raw.objectStore(DEVICE).put(device, DEVICE);
      return device;
    }));

  /** @param {IDBTransaction} raw */
  async function begin(raw) {
    const device = await readDevice(raw);
    if (device?.id !== id) throw new Cleared("This device was cleared. Load the page again.");
    return wrap(raw, device);
  }

  const spare = rememberRecords();
  return {
    read: (work) => transact("readonly", async (raw) => work(spare(await begin(raw)))),
    async write(work) {
      const result = await transact("readwrite", async (raw) => {
        const transaction = await begin(raw);
        const result = await work(transaction);
        // Last, because the cursor is in it.
        raw.objectStore(DEVICE).put(transaction.device, DEVICE);
        return result;
      });
      onWrite();
      return result;
    },
    async clear(listSpared) {
      await transact("readwrite", async (raw) => {
        const spared = await listSpared(await begin(raw));
        for (const store of EVERY_STORE) raw.objectStore(store).clear();
        for (const [store, key, value] of spared) raw.objectStore(store).put(value, key);
      });
      onWrite();
    },
    close() {
      connection?.then((database) => database.close());
      connection = null;
    },
  };
}

/** @returns {Sync.Device} */
function startDevice() {
  return {
    id: makeId(),
    account: null,
    shelves: {},
    first: 0,
    last: 0,
    clock_error: 0,
    revision: 0,
    record_writes: 0,
  };
}

/** @param {IDBTransaction} raw @returns {Promise<Sync.Device | undefined>} */
function readDevice(raw) {
  return settle(raw.objectStore(DEVICE).get(DEVICE));
}

/** @param {IDBTransaction} raw @param {Sync.Device} device @returns {Sync.Transaction} */
function wrap(raw, device) {
  // An array sorts after any text or number.
  const under = (/** @type {Sync.Key} */ start) => IDBKeyRange.bound(start, [...start, []]);
  const openToWrite = (/** @type {keyof Sync.Stores} */ store) => {
    if (store === "records") device.record_writes += 1;
    return raw.objectStore(store);
  };
  return {
    device,
    get: (store, key) => settle(raw.objectStore(store).get(key)),
    list: (store, start) => settle(raw.objectStore(store).getAll(under(start))),
    listKeys: (store, start) =>
      /** @type {Promise<Sync.Key[]>} */ (settle(raw.objectStore(store).getAllKeys(under(start)))),
    put: (store, key, value) => openToWrite(store).put(value, key),
    remove: (store, start) => openToWrite(store).delete(under(start)),
  };
}

/** @param {IDBFactory} indexedDB @param {string} name @param {() => void} onLost */
async function connect(indexedDB, name, onLost) {
  const request = indexedDB.open(name, 1);
  // A later version may add stores here, and must drop none: the queue outlives an update.
  request.onupgradeneeded = () => {
    for (const store of EVERY_STORE) request.result.createObjectStore(store);
  };
  const database = await settle(request).catch((error) => {
    onLost();
    throw error;
  });
  database.onclose = onLost;
  database.onversionchange = () => {
    database.close();
    onLost();
  };
  return database;
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function settle(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
