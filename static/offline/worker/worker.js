// The service worker: keeps the app's files, and answers for the server when it cannot.

import { PICTURES, readNote } from "../caches.js";
import { openPage, receiveShared, sendForm } from "./pages.js";
import "./push.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const APP = "wearly-app-";

/** @param {AppPlan} plan */
export function serve(plan) {
  const appCache = APP + plan.version;
  const assets = new Set(plan.assets);

  worker.addEventListener("install", (event) => event.waitUntil(install(appCache, plan)));
  worker.addEventListener("activate", (event) => event.waitUntil(activate(appCache)));
  worker.addEventListener("message", (event) => {
    if (event.data === "claim") event.waitUntil(worker.clients.claim());
  });
  worker.addEventListener("fetch", (event) => {
    const { request } = event;
    const { origin, pathname } = new URL(request.url);
    if (origin !== location.origin) return;
    if (request.method === "POST" && pathname === plan.sharing.from) {
      event.respondWith(receiveShared(request, plan));
    } else if (request.mode === "navigate") {
      const answer = request.method === "GET" ? openPage(event, plan) : sendForm(event, plan);
      if (answer) event.respondWith(answer);
    } else if (request.method === "GET" && assets.has(pathname)) {
      event.respondWith(preferKept(request, appCache));
    } else if (request.destination === "image" && /^\/(pictures|drawings)\//.test(pathname)) {
      event.respondWith(preferKept(request, PICTURES));
    }
  });
}

/**
 * If one file fails, so does the install, and the earlier version carries on whole. So it does
 * while the device holds only tables that this version cannot read.
 * @param {string} cacheName
 * @param {AppPlan} plan
 */
async function install(cacheName, { assets, tablesFormat }) {
  const standing = await readNote("standing");
  if (worker.registration.active && standing?.isReady && standing.format !== tablesFormat) {
    throw new Error("This version waits until the device has its tables");
  }
  await (await caches.open(cacheName)).addAll(assets);
  await worker.skipWaiting();
}

/** @param {string} cacheName */
async function activate(cacheName) {
  const stale = (await caches.keys()).filter((name) => name.startsWith(APP) && name !== cacheName);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request @param {string} cacheName */
async function preferKept(request, cacheName) {
  return (await caches.match(request.url, { cacheName, ignoreVary: true })) ?? fetch(request);
}
