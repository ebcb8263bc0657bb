// One whole sync: pull, push, pull, and the days ahead.

import { pull } from "./pulling.js";
import { push } from "./pushing.js";
import { Conflict, Interruption } from "./server.js";
import { OUTLOOK } from "./view.js";

const MOST_CONFLICTS = 3;
// However long photos must wait, the rest is worth trying again after this.
const LONGEST_PHOTO_PAUSE_SECONDS = 120;

/**
 * Return a function that syncs, and rejects if it could not finish.
 * @param {Sync.Parts} parts
 */
export function prepareExchange(parts) {
  // Photos have limits of their own, which must not hold other changes back.
  let photosAt = 0;
  /** @type {Sync.Server} */
  const server = {
    ...parts.server,
    pushPhoto: (...sent) =>
      parts.server.pushPhoto(...sent).catch((error) => {
        if (error instanceof Interruption && error.seconds) {
          photosAt = parts.now() + error.seconds * 1000;
          error.seconds = Math.min(error.seconds, LONGEST_PHOTO_PAUSE_SECONDS);
        }
        throw error;
      }),
  };

  async function exchangeChanges() {
    for (;;) {
      const account = await pull(parts);
      const withPhotos = parts.now() >= photosAt;
      if (!(await push({ ...parts, server }, account, { withPhotos }))) return account;
    }
  }

  return async function exchange() {
    for (let conflicts = 1; ; conflicts += 1) {
      try {
        return await finish(parts, await exchangeChanges());
      } catch (error) {
        if (!(error instanceof Conflict) || conflicts === MOST_CONFLICTS) throw error;
      }
    }
  };
}

/** @param {Sync.Parts} parts @param {string} account */
async function finish({ store, server, now }, account) {
  const { account: owner, ...outlook } = await server.fetchOutlook();
  if (owner.id !== account) throw new Conflict();
  await store.write(async (transaction) => {
    const { device } = transaction;
    if (!device.shelves[account]) return;
    const former = await transaction.get("kept", [account, OUTLOOK]);
    if (JSON.stringify(former) !== JSON.stringify(outlook)) device.revision += 1;
    transaction.put("kept", [account, OUTLOOK], outlook);
    device.shelves[account].synced_at = now();
  });
}
