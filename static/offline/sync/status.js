// The part of the status that is the same in every tab.

import { isPhoto, listWaiting } from "./queue.js";

export const NOTHING_HELD = Object.freeze({
  account: null,
  is_ready: false,
  waiting: 0,
  waiting_photos: 0,
  notices: [],
  synced_at: null,
  revision: -1,
});

/** @param {Sync.Transaction} transaction */
export async function readHeldStatus(transaction) {
  const { device } = transaction;
  if (!device.account) return { ...NOTHING_HELD, revision: device.revision };
  const { account, is_ready, synced_at } = device.shelves[device.account];
  const [waiting, notices] = await Promise.all([
    listWaiting(transaction, account.id),
    transaction.list("notices", [account.id]),
  ]);
  return {
    account,
    is_ready,
    waiting: waiting.length,
    waiting_photos: waiting.filter(isPhoto).length,
    notices: notices.sort((a, b) => a.place - b.place),
    synced_at,
    revision: device.revision,
  };
}
