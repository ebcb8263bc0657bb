// The sync client: a closet on this device. types.d.ts describes its interface.

import { prepareExchange } from "./exchange.js";
import { hashBytes, makeId } from "./ids.js";
import { leave, listUnsentBoxes, lock, lockOthers } from "./locking.js";
import { readPicture } from "./packing.js";
import { enqueue, enqueuePhoto, requeueRefused, withdrawPhoto } from "./queue.js";
import { connectServer, Interruption } from "./server.js";
import { NOTHING_HELD, readHeldStatus } from "./status.js";
import { Cleared, openStore } from "./store.js";
import { gatherRecords, readStamp, readView } from "./view.js";

/** @param {Sync.Options} options @returns {Promise<Sync.Closet>} */
export async function openCloset({
  url = "/api/v1/sync/",
  fetch = (address, init) => globalThis.fetch(address, init),
  indexedDB = globalThis.indexedDB,
  name = "wearly",
  now = Date.now,
  pageSize = 200,
  findPicture = findCachedPicture,
} = {}) {
  /** @type {Set<(status: Sync.Status) => void>} */
  const listeners = new Set();
  /** @type {Pick<Sync.Status, "connection" | "is_syncing" | "retry_at">} */
  const tab = { connection: "unknown", is_syncing: false, retry_at: null };
  /** @type {BroadcastChannel | null} */
  let tabs = null;
  const onWrite = () => {
    tabs?.postMessage("written");
    announce();
  };
  const store = await openStore({ indexedDB, name, onWrite });
  tabs = Object.assign(new BroadcastChannel(`sync:${name}`), { onmessage: announce });
  const server = connectServer({ url, fetch, now, pageSize });
  const parts = { store, server, now, pageSize, findPicture };
  const exchange = prepareExchange(parts);

  /** @returns {Promise<Sync.Status>} */
  function readStatus() {
    return store
      .read(async (transaction) => ({ ...(await readHeldStatus(transaction)), ...tab }))
      .catch(ifCleared({ ...NOTHING_HELD, ...tab, connection: /** @type {const} */ ("cleared") }));
  }

  async function announce() {
    if (!listeners.size) return;
    const status = await readStatus();
    for (const listener of listeners) listener(status);
  }

  async function syncOnce() {
    tab.is_syncing = true;
    announce();
    try {
      // The lock only saves work. Plain HTTP has none, and is as safe without.
      await (globalThis.navigator?.locks?.request(`sync:${name}`, exchange) ?? exchange());
      Object.assign(tab, { connection: "synced", retry_at: null });
    } catch (error) {
      const known = error instanceof Interruption ? error : null;
      if (!known) report(error);
      tab.connection = known?.connection ?? "failed";
      tab.retry_at = known?.seconds ? now() + known.seconds * 1000 : null;
    }
    await (tab.connection === "signed_out" ? lock : lockOthers)(parts).catch(report);
    tab.is_syncing = false;
    announce();
  }

  /** @template T @param {T} empty @param {(transaction: Sync.Transaction, account: string) => Promise<T>} work */
  function readOwn(empty, work) {
    return store
      .read(async (each) => (each.device.account ? work(each, each.device.account) : empty))
      .catch(ifCleared(empty));
  }

  /** @template T @param {(transaction: Sync.Transaction, account: string) => Promise<T>} work */
  function writeOwn(work) {
    return store.write(async (transaction) => {
      const { account } = transaction.device;
      if (!account) throw new Error("This device has not synced yet");
      return work(transaction, account);
    });
  }

  /** @param {Sync.Change} change */
  function queue(change) {
    return writeOwn(async (transaction, account) => {
      const seen = await findSeen(transaction, account, change);
      enqueue(transaction, account, [{ change }], { made_at: now(), seen });
    });
  }

  const syncInTurn = takeTurns(syncOnce);
  return {
    read: () => readOwn(gatherRecords([]), (each, account) => readView(each, account, now())),
    readStamp: (...keys) =>
      readOwn(/** @type {[string, ...unknown[]]} */ ([""]), (each, account) =>
        Promise.all([
          readStamp(each, account, now()),
          ...keys.map((key) => each.get("kept", [account, key])),
        ]),
      ),
    change: async (change) => queue(chooseIds(change)),
    async queuePhoto({ blob, sha256, item_id = makeId() }) {
      const picture = await readPicture(blob);
      const original_sha256 = sha256 ?? (await hashBytes(picture.bytes));
      const change = /** @type {const} */ ({ action: "add_photo", item_id, original_sha256 });
      const photo = { change, picture, made_at: now() };
      return writeOwn((each, account) => enqueuePhoto(each, account, photo));
    },
    withdrawPhoto: (id) => writeOwn((each, account) => withdrawPhoto(each, account, id)),
    readPhoto: (id) => readOwn(null, (each, account) => findPhoto(each, account, id)),
    sync: () => syncInTurn().then(readStatus),
    readStatus,
    subscribe(listener) {
      listeners.add(listener);
      announce();
      return () => listeners.delete(listener);
    },
    dismiss: (id) =>
      writeOwn(async (transaction, account) => {
        const notice = await transaction.get("notices", [account, id]);
        if (notice?.outcome === "refused") transaction.remove("photos", [account, id]);
        transaction.remove("notices", [account, id]);
      }),
    sendAgain: (id) => writeOwn((each, account) => requeueRefused(each, account, id, now())),
    lock: () => lock(parts).catch(ifCleared(undefined)),
    leave: () => leave(parts),
    holdsUnsentOfOthers: async () => (await store.read(listUnsentBoxes)).length > 0,
    // What arrives just after a sign-out has nobody to be kept for.
    keep: (key, value) =>
      store
        .write(async (each) => {
          if (each.device.account) each.put("kept", [each.device.account, key], value);
        })
        .catch(ifCleared(undefined)),
    keepIfUnchanged: (stamp, key, value) =>
      store
        .write(async (each) => {
          const { account } = each.device;
          if (account && stamp === (await readStamp(each, account, now()))) {
            each.put("kept", [account, key], value);
          }
        })
        .catch(ifCleared(undefined)),
    recall: (key) => readOwn(undefined, (each, account) => each.get("kept", [account, key])),
    close() {
      listeners.clear();
      tabs?.close();
      tabs = null;
      store.close();
    },
  };
}

/** One run at a time. Calls that come during a run share the next. @param {() => Promise<void>} run */
function takeTurns(run) {
  let running = Promise.resolve();
  /** @type {Promise<void> | null} */
  let next = null;
  return () => {
    next ??= running.then(() => {
      next = null;
      return run();
    });
    running = next;
    return next;
  };
}

/** @param {Sync.Change} change @returns {Sync.Change} */
function chooseIds(change) {
  if (change.action === "add_item") return { ...change, item_id: change.item_id ?? makeId() };
  if (change.action === "record_wear") return { ...change, wear_id: change.wear_id ?? makeId() };
  return change;
}

/** @param {Sync.Transaction} transaction @param {string} account @param {Sync.Change} change */
async function findSeen(transaction, account, change) {
  if ("key" in change) {
    const choices = await transaction.list("records", [account, "choices"]);
    // Never 0, which would say that the device does not know what it has seen.
    return choices.reduce((most, { record }) => Math.max(most, record.change), 1);
  }
  const id = "item_id" in change && change.item_id;
  return id ? (await transaction.get("records", [account, "items", id]))?.record.change : 0;
}

/** @param {Sync.Transaction} transaction @param {string} account @param {string} itemId */
async function findPhoto(transaction, account, itemId) {
  const queued = await transaction.list("queue", [account]);
  const entry = [...queued, ...(await transaction.list("notices", [account]))].find(
    ({ change }) => change.action === "add_photo" && change.item_id === itemId,
  );
  const picture = entry && (await transaction.get("photos", [account, entry.id]));
  return picture ? new Blob([picture.bytes], { type: picture.type }) : null;
}

/** @param {unknown} error */
function report(error) {
  if (!(error instanceof Cleared)) globalThis.reportError?.(error);
}

/** @template T @param {T} value */
function ifCleared(value) {
  return (/** @type {unknown} */ error) => {
    if (error instanceof Cleared) return value;
    throw error;
  };
}

/** @param {string} url */
async function findCachedPicture(url) {
  const cached = await globalThis.caches?.match(url, { ignoreVary: true });
  return cached?.ok ? cached.blob() : null;
}
