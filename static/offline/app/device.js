// The device's copy of the closet: opens it, and completes it with tables and pictures.

import { find } from "../../site/dom.js";
import { writeNote } from "../caches.js";
import { openCloset } from "../sync/closet.js";
import { keepThumbnails } from "./pictures.js";

const TABLES_URL = "/api/v1/device/tables/";
const root = document.documentElement;

/** @type {"insecure" | "unsupported" | null} Why this browser cannot work offline. */
export const hindrance = !isSecureContext
  ? "insecure"
  : "serviceWorker" in navigator
    ? null
    : "unsupported";

/** Null where there is a hindrance, or the browser refuses to store anything. */
export const opened = hindrance ? Promise.resolve(null) : open().catch(() => null);

/** @returns {Promise<Sync.Closet>} */
async function open() {
  const closet = await openCloset();
  // Someone else may have signed in, and no sync has found that out yet.
  const { email } = find("#device-words", HTMLElement).dataset;
  const { account } = await closet.readStatus();
  if (email && account && email !== account.email) await closet.lock();
  return {
    ...closet,
    // The next page may open at once, and must then come from the device.
    async change(change) {
      await closet.change(change);
      await noteStanding(closet);
    },
  };
}

/**
 * Tells the service worker whether the device can draw its pages, and whether it should.
 * @param {Sync.Closet} closet
 */
export async function noteStanding(closet) {
  const hasTables = Boolean(await closet.recall("tablesVersion"));
  const { connection, is_ready, waiting, waiting_photos } = await closet.readStatus();
  if (connection === "cleared") return false;
  // A queue that cannot drain must not keep the person from the server's pages for ever.
  const isStuck = ["failed", "busy"].includes(connection);
  const isReady = is_ready && hasTables;
  await writeNote("standing", { isReady, isAhead: waiting > waiting_photos && !isStuck });
  return isReady;
}

/**
 * After a sync, fetches what else the offline pages need.
 * @param {Sync.Closet} closet
 */
export async function complete(closet) {
  await refreshTables(closet);
  if (!(await noteStanding(closet))) return;
  await keepThumbnails(closet);
  await askOnceToPersist(closet);
}

/** @param {Sync.Closet} closet */
export async function markReadiness(closet) {
  const isReady = (await noteStanding(closet)) && Boolean(navigator.serviceWorker.controller);
  root.toggleAttribute("data-offline-ready", isReady);
}

/** @param {Sync.Closet} closet */
async function refreshTables(closet) {
  const answer = await fetch(TABLES_URL, { cache: "no-cache" }).catch(() => null);
  if (!answer?.ok) return;
  const etag = answer.headers.get("ETag");
  if (etag && etag === (await closet.recall("tablesVersion"))) return;
  const tables = await answer.json().catch(() => null);
  if (!tables) return;
  await closet.keep("tables", tables);
  await closet.keep("tablesVersion", etag ?? "unversioned");
}

/** Some browsers put the question to the person. @param {Sync.Closet} closet */
async function askOnceToPersist(closet) {
  if (await closet.recall("hasAskedToPersist")) return;
  await closet.keep("hasAskedToPersist", true);
  navigator.storage?.persist?.();
}
