// What every signed-in page does, whether the server or the device drew it.

import { find } from "../../site/dom.js";
import { keepSynced } from "../sync/schedule.js";
import { complete, first, hindrance, markReadiness, noteStanding, opened } from "./device.js";
import { showHindrance, showStanding } from "./indicator.js";
import { guardSignOut, leaveWhenSignedOut, spareOthers } from "./signing-out.js";
import { takeOverFailures } from "./taking-over.js";
import { showKeptToast } from "./telling.js";

const root = document.documentElement;

opened.then((closet) => (closet ? start(closet) : showHindrance(hindrance ?? "unsupported")));

/** @param {Sync.Closet} closet */
async function start(closet) {
  // Its answer has the browser wipe the store, which would break a sync that was under way.
  if (find("#device-words", HTMLElement).dataset.route === "delete_account") {
    return spareOthers(closet);
  }
  guardSignOut(closet);
  leaveWhenSignedOut(closet);
  takeOverFailures(closet);
  showKeptToast(closet);
  await first.drawing;
  follow(closet);
  keepSynced(closet);
  navigator.serviceWorker.addEventListener("controllerchange", () => markReadiness(closet));
  askToBeServed();
  // Only then, so that fetching the rest of the app does not slow a first visit.
  if (document.readyState === "complete") register();
  else addEventListener("load", register);
}

/** The worker misses a page that was loading as it started, or that had a hard reload. */
async function askToBeServed() {
  const { active } = await navigator.serviceWorker.ready;
  if (!navigator.serviceWorker.controller) active?.postMessage("claim");
}

function register() {
  const { worker } = find("#device-words", HTMLElement).dataset;
  navigator.serviceWorker.register(`${worker}`, { type: "module" }).catch(async () => {
    const isAnswering = await fetch(`${worker}`).then(
      (answer) => answer.ok,
      () => false,
    );
    if (isAnswering && !navigator.serviceWorker.controller) showHindrance("unsupported");
  });
}

/**
 * Keeps the page, the worker's note and the cached extras in step with the sync client.
 * `data-sync` is "done" when nothing is left to send or fetch.
 * @param {Sync.Closet} closet
 */
function follow(closet) {
  let chores = Promise.resolve();
  /** @type {Sync.Status} */
  let latest;
  /** @type {number | null} */
  let completedAt = null;
  closet.subscribe((status) => {
    latest = status;
    showStanding(status);
    const isSynced = status.connection === "synced" && !status.is_syncing;
    root.dataset.sync = isSynced || status.is_syncing ? "working" : status.connection;
    if (status.connection === "cleared") return root.removeAttribute("data-offline-ready");
    noteStanding(closet);
    chores = chores
      .then(async () => {
        if (status !== latest || status.is_syncing || status.connection === "unknown") return;
        if (isSynced && status.synced_at !== completedAt) {
          completedAt = status.synced_at;
          await complete(closet);
        }
        await markReadiness(closet);
        if (isSynced && status === latest) root.dataset.sync = status.waiting ? "held" : "done";
      })
      .catch((error) => latest.connection === "cleared" || reportError(error))
      .then(() => {});
  });
}
