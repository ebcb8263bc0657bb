// Keeps each item's thumbnail in the cache, and finds the picture to show for an item.

import { PICTURES } from "../caches.js";

// Leaves most of a browser's connections to the page itself.
const AT_ONCE = 2;

/** @type {Map<string, string>} */
const waitingPhotos = new Map();

/** @param {Sync.Closet} closet */
export async function keepThumbnails(closet) {
  const { items } = await closet.read();
  const { account } = await closet.readStatus();
  if (!account) return;
  const paths = items.flatMap((item) => (item.binned_at ? [] : (item.thumbnail_url ?? [])));
  const wanted = new Set(paths.map((path) => new URL(path, location.href).href));
  const cache = await caches.open(PICTURES);
  for (const { url } of await cache.keys()) {
    if (!wanted.delete(url)) await cache.delete(url);
  }
  const missing = [...wanted];
  async function fetchMissing() {
    for (let url = missing.pop(); url; url = missing.pop()) {
      const answer = await fetch(url, { redirect: "error", priority: "low" });
      if (answer.ok) await cache.put(url, answer);
    }
  }
  // What a lost connection or a full disk leaves undone is tried again after the next sync.
  await Promise.allSettled(Array.from({ length: AT_ONCE }, fetchMissing));
}

/**
 * Its thumbnail, or the photo that has yet to be sent.
 * @param {Sync.Closet} closet
 * @param {Sync.Item} item
 */
export async function locatePicture(closet, item) {
  if (item.thumbnail_url || !item.has_waiting_photo) return item.thumbnail_url;
  const photo = !waitingPhotos.has(item.id) && (await closet.readPhoto(item.id));
  if (photo) waitingPhotos.set(item.id, URL.createObjectURL(photo));
  return waitingPhotos.get(item.id);
}
