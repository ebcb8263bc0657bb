// The device's copy of the closet: opens it, and completes it with tables and pictures.

import { find } from "../../site/dom.js";
import { readNote, writeNote } from "../caches.js";
import { FORMAT } from "../engine/book.js";
import { openCloset } from "../sync/closet.js";
import { keepThumbnails } from "./pictures.js";

const TABLES_URL = `/api/v1/device/tables/?reads=${FORMAT}`;
// Each format has its own place, because the app that is installed may still read an earlier one.
export const TABLES = `tables-${FORMAT}`;
export const TABLES_VERSION = `tablesVersion-${FORMAT}`;
export const UNVERSIONED = "unversioned";
const root = document.documentElement;

/** @type {"insecure" | "unsupported" | null} Why this browser cannot work offline. */
export const hindrance = !isSecureContext
  ? "insecure"
  : "serviceWorker" in navigator
    ? null
    : "unsupported";

/** Null where there is a hindrance, or the browser refuses to store anything. */
export const opened = hindrance ? Promise.resolve(null) : open().catch(() => null);

/** What a page that the device draws puts here comes before syncing and the other chores. */
export const first = { drawing: Promise.resolve() };

/** @returns {Promise<Sync.Closet>} */
async function open() {
  const closet = await openCloset();
  // Someone else may have signed in, and no sync has found that out yet.
  const { email } = find("#device-words", HTMLElement).dataset;
  const account = email && (await closet.readStatus()).account;
  if (account && email !== account.email) await closet.lock();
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
  const hasTables = Boolean(await closet.recall(TABLES_VERSION));
  const { connection, is_ready, waiting, waiting_photos } = await closet.readStatus();
  if (connection === "cleared") return false;
  // A queue that cannot drain must not keep the person from the server's pages for ever.
  const isStuck = ["failed", "busy"].includes(connection);
  const before = hasTables ? null : await readNote("standing");
  // Until this version's tables arrive, the earlier version goes on drawing from its own.
  const earlier = before?.isReady && before.format !== FORMAT ? before : null;
  await writeNote("standing", {
    isReady: is_ready && (hasTables || Boolean(earlier)),
    isAhead: waiting > waiting_photos && !isStuck,
    format: earlier ? earlier.format : FORMAT,
  });
  return is_ready && hasTables;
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
  const held = await closet.recall(TABLES_VERSION);
  if (etag && etag === held) return;
  const tables = await answer.json().catch(() => null);
  if (!tables) return;
  // Or a tab that died here would leave the new tables under the earlier version.
  if (held) await closet.keep(TABLES_VERSION, UNVERSIONED);
  await closet.keep(TABLES, tables);
  await closet.keep(TABLES_VERSION, etag ?? UNVERSIONED);
  if (held) return;
  // An update that waited for these tables can go ahead. If it fails, the next page tries again.
  await noteStanding(closet);
  (await navigator.serviceWorker.getRegistration())?.update().catch(() => {});
}

/** Some browsers put the question to the person. @param {Sync.Closet} closet */
async function askOnceToPersist(closet) {
  if (await closet.recall("hasAskedToPersist")) return;
  await closet.keep("hasAskedToPersist", true);
  navigator.storage?.persist?.();
}
