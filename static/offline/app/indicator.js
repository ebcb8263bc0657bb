// The quiet line at the top of a page.

import { find } from "../../site/dom.js";
import { fill, say } from "./fill.js";

// The picture editors fill the screen, and have none.
const main = document.querySelector("#main");
const { shell, route } = find("#device-words", HTMLElement).dataset;
const line = fill("device-line");
const text = find("[data-words]", HTMLElement, line);

/** @param {string} name @param {Filling} values */
export const sayOfDevice = (name, values = {}) => say(name, values, "device-words");

// The status comes after the first drawing, which must not move to make room for it.
if (shell && route !== "device") {
  text.textContent = sayOfDevice("local");
  main?.prepend(line);
}

/** @param {"insecure" | "unsupported"} hindrance */
export function showHindrance(hindrance) {
  if (route !== "today" && route !== "more") return;
  text.textContent = sayOfDevice(hindrance);
  main?.append(line);
}

/** @param {Sync.Status} status */
export function showStanding(status) {
  const words = route === "device" ? "" : describe(status).join(" ");
  if (text.textContent !== words) text.textContent = words;
  line.toggleAttribute("data-urgent", status.notices.length > 0);
  if (!words) line.remove();
  else if (!line.isConnected) main?.prepend(line);
}

/** @param {Sync.Status} status */
function describe({ connection, is_syncing, notices, ...status }) {
  // The server's page for adding has its own count of photos.
  const waiting = status.waiting - (route === "add" && !shell ? status.waiting_photos : 0);
  const isHeld = waiting > 0 && (shell || !(is_syncing || connection === "unknown"));
  const isSynced = connection === "synced" && !waiting;
  return [
    shell && sayOfDevice(isSynced ? "synced" : "local"),
    isHeld && sayOfDevice("waiting", { count: waiting }),
    notices.length && sayOfDevice("notices", { count: notices.length }),
  ].filter(Boolean);
}
