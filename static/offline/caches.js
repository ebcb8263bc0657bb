// The caches that pages and the service worker share. The closet and the changes that wait are in
// IndexedDB, which the worker never opens, so no update of the app can touch them.

export const PICTURES = "wearly-pictures";
const NOTES = "wearly-notes";
const SHARED = "wearly-shared";

/**
 * @typedef {object} Notes
 * @property {{ isReady: boolean, isAhead: boolean, format: number }} standing Whether the device
 *   can draw its pages, whether they know something that the server's would not, and the format
 *   of the tables that it would draw them from.
 * @property {{ route: string, fields: [string, string][] }} carried A form that missed the server.
 */

/**
 * @template {keyof Notes} Name
 * @param {Name} name
 * @returns {Promise<Notes[Name] | undefined>}
 */
export async function readNote(name) {
  return (await caches.match(`/device/${name}`, { cacheName: NOTES }))?.json();
}

/**
 * @template {keyof Notes} Name
 * @param {Name} name
 * @param {Notes[Name]} note
 */
export async function writeNote(name, note) {
  await (await caches.open(NOTES)).put(`/device/${name}`, new Response(JSON.stringify(note)));
}

/** @param {keyof Notes} name @returns {Promise<boolean>} Whether this call was the one to do it. */
export async function dropNote(name) {
  return (await caches.open(NOTES)).delete(`/device/${name}`);
}

/** Whether a closet has been opened in this browser, since the last time that it was cleared. */
export async function hasNotes() {
  return isSecureContext && caches.has(NOTES).catch(() => false);
}

/** In place of any that were never accepted. @param {File[]} files */
export async function keepShared(files) {
  const body = new FormData();
  for (const file of files) body.append("photos", file);
  await (await caches.open(SHARED)).put("/device/shared", new Response(body));
}

export async function readShared() {
  const kept = isSecureContext && (await caches.match("/device/shared", { cacheName: SHARED }));
  const files = kept ? (await kept.formData()).getAll("photos") : [];
  return files.filter((each) => each instanceof File);
}

export async function dropShared() {
  await caches.delete(SHARED);
}
