// How this device stands: what waits, what the server refused, and whether it can work offline.

import { find, findTarget } from "../../site/dom.js";
import { hindrance, opened } from "../app/device.js";
import { fill, say } from "../app/fill.js";
import { sayOfDevice } from "../app/indicator.js";
import { label } from "../engine/language.js";
import { findAdded } from "../sync/queue.js";
import { formatDate } from "./items.js";

const root = document.documentElement;
const view = find("#view", Element);

/** @param {Sync.Notice} notice */
function nameNotice({ subject, change }) {
  if ("key" in change || "pick" in change) {
    const day = formatDate(change.date, { dateStyle: "medium" });
    return say("key" in change ? "outfit" : "weather", { day });
  }
  if (/basket|wash/.test(change.action)) return say("laundry");
  return subject || say(change.action === "add_photo" ? "photo" : "change");
}

/** It shows what was entered and not saved, so that none of it is lost. @param {Sync.Notice} notice */
function drawNotice(notice) {
  const { id, outcome, message, change, fields } = notice;
  const entered = Object.entries("fields" in change ? change.fields : {});
  const unsaved = entered.filter(
    ([name]) => outcome !== "overtaken" || (fields?.includes(name) ?? true),
  );
  return fill("notice", {
    id,
    title: nameNotice(notice),
    message: message || say("refused"),
    entered: unsaved.map(([name, value]) => `${label(name)}: ${value ?? "–"}`).join(" · "),
    isPartial: unsaved.length < entered.length,
    isInBin: outcome === "in_bin",
    mayResend: outcome === "refused" && Boolean(findAdded(change)),
    photoOf: change.action === "add_photo" && outcome === "refused" && change.item_id,
  });
}

/** @param {Sync.Closet} closet */
async function draw(closet) {
  const isPersistent = await navigator.storage?.persisted?.();
  const { connection, waiting, notices, synced_at } = await closet.readStatus();
  const when = new Intl.DateTimeFormat(root.lang, { dateStyle: "medium", timeStyle: "short" });
  const page = fill("standing", {
    readiness: say(root.hasAttribute("data-offline-ready") ? "ready" : "preparing"),
    queue: waiting ? sayOfDevice("waiting", { count: waiting }) : say("nothingWaits"),
    lastSync: synced_at && say("lastSync", { when: when.format(synced_at) }),
    trouble: ["offline", "busy", "failed"].includes(connection) && say(connection),
    isPersistent,
    notices: notices.map(drawNotice),
  });
  if (!page.isEqualNode(view.firstChild)) view.replaceChildren(page);
  root.toggleAttribute("data-drawn", true);
}

/** @param {Sync.Closet} closet @param {string} itemId */
async function savePhoto(closet, itemId) {
  const photo = await closet.readPhoto(itemId);
  if (!photo) return;
  const link = { href: URL.createObjectURL(photo), download: "photo" };
  Object.assign(document.createElement("a"), link).click();
}

opened.then((closet) => {
  if (!closet) {
    const words = { reason: sayOfDevice(hindrance ?? "unsupported"), isInsecure: !isSecureContext };
    return view.replaceChildren(fill("hindered", words));
  }
  closet.subscribe(() => draw(closet));
  new MutationObserver(() => draw(closet)).observe(root, {
    attributeFilter: ["data-offline-ready"],
  });
  view.addEventListener("click", async (event) => {
    const button = findTarget(event, "button", HTMLButtonElement);
    if (button?.name === "sync") await closet.sync();
    if (button?.name === "dismiss") await closet.dismiss(button.value);
    if (button?.name === "resend") await closet.sendAgain(button.value);
    if (button?.name === "photo") await savePhoto(closet, button.value);
    if (button?.name === "persist") await navigator.storage.persist().then(() => draw(closet));
  });
});
