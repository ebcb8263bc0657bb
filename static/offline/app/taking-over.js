// A page from the server whose connection has since gone hands over to the device.

import { find, findTarget } from "../../site/dom.js";
import { showToast } from "../../site/toasts.js";
import { sayOfDevice } from "./indicator.js";

const TICK_PATIENCE_MS = 4000;
const { route } = find("#device-words", HTMLElement).dataset;

const isReady = () => document.documentElement.hasAttribute("data-offline-ready");

/** @param {Sync.Closet} closet */
export function takeOverFailures(closet) {
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (isReady() && detail.elt.matches("[data-tick]")) detail.timeout = TICK_PATIENCE_MS;
  });

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.successful && detail.requestConfig.verb !== "get") closet.sync();
  });

  // packing.js asks before it takes back a tick that did not reach the server.
  document.addEventListener("tick-unsent", async (event) => {
    const box = findTarget(event, "[data-tick]", HTMLInputElement);
    const entry_id = findTarget(event, "[data-entry-id]", HTMLElement)?.dataset.entryId;
    if (!box || !entry_id || !isReady()) return;
    event.preventDefault();
    await closet.change({ action: "tick_entry", entry_id, is_packed: box.checked });
    showToast(sayOfDevice("kept"));
  });

  // Nothing on these two is lost by loading them again, this time from the device.
  document.addEventListener("htmx:sendError", ({ detail: { requestConfig, pathInfo } }) => {
    if (!isReady() || requestConfig.verb !== "get") return;
    if (route === "closet") location.replace(pathInfo.finalRequestPath);
    if (route === "today") location.reload();
  });
}
