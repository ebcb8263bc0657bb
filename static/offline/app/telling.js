// Says what a change on the device did, with a way to undo it, here or on the next page.

import { showToast } from "../../site/toasts.js";
import { sayOfDevice } from "./indicator.js";

const KEPT = "device-toast";

/** @param {Sync.Closet} closet @param {string} text @param {Sync.Change} [undo] */
export function tell(closet, text, undo) {
  showToast(text, undo && { label: sayOfDevice("undo"), run: () => takeBack(closet, undo) });
}

/** @param {string} url @param {string} text @param {Sync.Change} [undo] */
export function leaveAndTell(url, text, undo) {
  sessionStorage.setItem(KEPT, JSON.stringify({ text, undo }));
  location.replace(url);
}

/** @param {Sync.Closet} closet */
export function showKeptToast(closet) {
  const kept = JSON.parse(sessionStorage.getItem(KEPT) ?? "null");
  sessionStorage.removeItem(KEPT);
  if (kept) tell(closet, kept.text, kept.undo);
}

/** @param {Sync.Closet} closet @param {Sync.Change} change */
async function takeBack(closet, change) {
  await closet.change(change);
  // A page from the server does not redraw itself.
  if (!document.documentElement.hasAttribute("data-drawn")) location.reload();
}
