// The ways out of an account. Each leaves nothing on the device that can be read without signing in.

import { find, findAll, findTarget, readData } from "../../site/dom.js";
import { showToast } from "../../site/toasts.js";
import { dropNote } from "../caches.js";
import { fill } from "./fill.js";
import { sayOfDevice } from "./indicator.js";

const LAST_SYNC_MS = 3000;
let isLeaving = false;

/** @param {Sync.Closet} closet */
export function guardSignOut(closet) {
  const url = readData(find("#device-words", HTMLElement), "signOutUrl");
  document.addEventListener("submit", async (event) => {
    const form = findTarget(event, `form[action="${url}"]`, HTMLFormElement);
    if (!form) return;
    event.preventDefault();
    if (isLeaving) return;
    isLeaving = true;
    let hasLeft = false;
    try {
      const count = await countUnsent(closet);
      if (!count || (await confirmLeaving(count))) hasLeft = await signOut(closet, form);
    } finally {
      // The page is on its way out, and a second navigation would cancel the first.
      isLeaving = hasLeft;
    }
  });
}

/** A page that is open shows a closet too, so it goes when its sign-in does. @param {Sync.Closet} closet */
export function leaveWhenSignedOut(closet) {
  /** @type {string | undefined} */
  let shown;
  const stop = closet.subscribe(async ({ account, connection }) => {
    shown ??= account?.id;
    if (isLeaving || shown === account?.id) return;
    stop();
    find("body", HTMLElement).hidden = true;
    sessionStorage.clear();
    // Or the device would answer for the next page, and have nothing to draw.
    if (connection !== "cleared") await dropNote("standing");
    location.replace(account ? "/" : location.pathname + location.search);
  });
}

/** Deleting an account wipes the device, unless that would lose someone else's work. @param {Sync.Closet} closet */
export async function spareOthers(closet) {
  if (!(await closet.holdsUnsentOfOthers())) return;
  for (const form of findAll("main form:not([action])", HTMLFormElement)) form.action = "?shared";
}

/** After a last try to send them. @param {Sync.Closet} closet */
async function countUnsent(closet) {
  if ((await closet.readStatus()).waiting) {
    await Promise.race([closet.sync(), new Promise((done) => setTimeout(done, LAST_SYNC_MS))]);
  }
  const { waiting, notices } = await closet.readStatus();
  return waiting + notices.filter((notice) => notice.outcome === "refused").length;
}

/** @param {number} count @returns {Promise<boolean>} */
function confirmLeaving(count) {
  const sheet = fill("device-leaving", { unsent: sayOfDevice("unsent", { count }) });
  const dialog = /** @type {HTMLDialogElement} */ (document.body.appendChild(sheet));
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "leave");
    }),
  );
}

/**
 * The server goes first: cleared and still signed in, the device would fill itself again.
 * @param {Sync.Closet} closet
 * @param {HTMLFormElement} form
 */
async function signOut(closet, form) {
  const request = { method: "POST", body: new FormData(form) };
  const answer = await fetch(form.action, { ...request, redirect: "manual" }).catch(() => null);
  if (answer?.type !== "opaqueredirect") {
    showToast(sayOfDevice("notSignedOut"));
    return false;
  }
  await closet.leave();
  await (await navigator.serviceWorker.getRegistration())?.unregister();
  await Promise.all((await caches.keys()).map((name) => caches.delete(name)));
  sessionStorage.clear();
  location.replace("/");
  return true;
}
