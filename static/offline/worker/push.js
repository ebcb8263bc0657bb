// Shows what the server pushes, and opens its page on a tap. styling/notices/channels.py sends it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("push", (event) => event.waitUntil(show(event.data)));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data?.path ?? "/"));
});

/** @param {PushMessageData | null} data */
async function show(data) {
  const { title = "Wearly", body, path, tag } = read(data);
  const icon = new URL("../icons/192.png", import.meta.url).href;
  await worker.registration.showNotification(title, { body, tag, icon, data: { path } });
}

/**
 * Browsers end the subscription of a site that shows nothing, so even nonsense shows something.
 * @param {PushMessageData | null} data
 * @returns {Record<string, string | undefined>}
 */
function read(data) {
  try {
    return data?.json() ?? {};
  } catch {
    return {};
  }
}

/** A window on another page is left alone, since it may hold typing. @param {string} path */
async function open(path) {
  const wanted = new URL(path, location.origin);
  const url = wanted.origin === location.origin ? wanted.href : location.origin;
  const there = (await worker.clients.matchAll({ type: "window" })).find((w) => w.url === url);
  if (!there) return worker.clients.openWindow(url);
  // What it shows may be from before the forecast changed.
  return (await there.focus()).navigate(url);
}

export {};
