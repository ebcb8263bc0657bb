// The upload page: takes files, and shows each one's progress until the server has it.
// A device that can work offline queues each photo first, so leaving the page loses none.

import { opened } from "../offline/app/device.js";
import { reservePhoto } from "../offline/sync/pushing.js";
import { findAdded } from "../offline/sync/queue.js";
import { copyTemplate, find, readData } from "../site/dom.js";
import { Refusal, sendPhoto } from "./send-photo.js";
import { shrinkPhoto } from "./shrink-photo.js";
import { isPicture, takeFiles } from "./take-files.js";

const AT_ONCE = 3;

const zone = find("[data-upload]", HTMLElement);
const list = find("#uploads", Element);
const summary = find("#upload-summary", HTMLElement);
const progress = find("#progress", Element);
const template = find("#upload-row", HTMLTemplateElement);
const maxBytes = Number(zone.dataset.maxBytes);
/** @param {string} name */
const say = (name) => readData(template, name);

/**
 * @typedef {{ closet: Sync.Closet, item_id: string, release: () => void }} Queued
 * @typedef {{ file: File, row: HTMLElement, queueing: Promise<Queued | null> }} Upload
 */

/** @type {Upload[]} */
const waiting = [];
/** @type {Record<string, number>} `unsafe` are those that only this page holds. */
const count = { active: 0, unsafe: 0, done: 0, failed: 0, total: 0 };
/** @type {Promise<Queued | null>} */
let queueing = Promise.resolve(null);

/** @param {File[]} files */
function accept(files) {
  if (count.done + count.failed === count.total) {
    Object.assign(count, { done: 0, failed: 0, total: 0 });
  }
  for (const file of files) {
    const row = copyTemplate(template);
    find("[data-name]", Element, row).textContent = file.name;
    find("progress", Element, row).ariaLabel = file.name;
    find("[data-retry]", Element, row).addEventListener("click", () => {
      row.remove();
      accept([file]);
    });
    list.append(row);
    count.total += 1;
    count.unsafe += 1;
    // One at a time, since each is read into memory.
    queueing = queueing.then(() => queue({ blob: file }));
    waiting.push({ file, row, queueing });
  }
  advance();
}

/** Null if this device cannot keep it. @param {PhotoToSend} photo @returns {Promise<Queued | null>} */
async function queue(photo) {
  const closet = await opened;
  const mayKeep = photo.blob.size <= maxBytes && (await isPicture(photo.blob).catch(() => false));
  if (!closet || !mayKeep) return null;
  const item_id = crypto.randomUUID();
  const release = await reservePhoto(item_id);
  try {
    const queued = { closet, item_id: await closet.queuePhoto({ ...photo, item_id }), release };
    count.unsafe -= 1;
    showCount();
    return queued;
  } catch {
    release();
    return null;
  }
}

function advance() {
  for (const next of waiting.splice(0, AT_ONCE - count.active)) {
    count.active += 1;
    upload(next).finally(() => {
      count.active -= 1;
      advance();
    });
  }
  showCount();
  const isPolling = progress.querySelector("[hx-trigger]");
  if (count.done && !(count.active && isPolling)) progress.dispatchEvent(new Event("uploaded"));
}

function showCount() {
  if (!count.total) return;
  const { text, failed, sending } = summary.dataset;
  const sentences = [text, count.failed && failed, count.unsafe && sending].filter(Boolean);
  summary.textContent = sentences.join(" ").replace(/{(\w+)}/g, (_, name) => `${count[name]}`);
}

/** @param {Upload} upload */
async function upload({ file, row, queueing }) {
  const bar = find("progress", HTMLProgressElement, row);
  const photo = await shrinkPhoto(file);
  const queued = (await queueing) ?? (photo.blob === file ? null : await queue(photo));
  try {
    if (photo.blob.size > maxBytes) throw new Refusal(say("tooLarge"));
    const arrival = await sendPhoto(readData(zone, "upload"), photo, {
      onProgress: (share) => (bar.value = share),
      onWait: () => note(row, say("waiting")),
      retries: queued ? 1 : undefined,
    });
    await queued?.closet.withdrawPhoto(queued.item_id).catch(reportError);
    succeed(row, arrival);
  } catch (error) {
    // A refusal without a reason is a sign-in that has ended, and the photo can wait for the next.
    const reason = error instanceof Refusal ? error.message : "";
    if (queued && !reason) await leaveToSync(row, photo, queued);
    else {
      await queued?.closet.withdrawPhoto(queued.item_id).catch(reportError);
      fail(row, reason || say(error instanceof Refusal ? "signedOut" : "failed"));
      find("[data-retry]", HTMLElement, row).hidden = error instanceof Refusal;
    }
  }
  if (queued) queued.release();
  else count.unsafe -= 1;
  bar.hidden = true;
  // Rows that are finished with make way for those still being sent.
  if (row.isConnected) list.append(row);
}

/** The row goes on following the photo. @param {HTMLElement} row @param {PhotoToSend} photo @param {Queued} queued */
async function leaveToSync(row, photo, { closet, item_id, release }) {
  // The smaller copy takes the original's place, if there is room to write it.
  if (photo.sha256) await closet.queuePhoto(photo).catch(reportError);
  note(row, say("kept"));
  release();
  closet.sync();
  const stop = closet.subscribe(async ({ account, notices }) => {
    const refusal = notices.find(({ change }) => findAdded(change) === item_id);
    if (!account || (!refusal && (await closet.readPhoto(item_id))) || !stop()) return;
    if (refusal) fail(row, refusal.message || say("failed"));
    else succeed(row);
    advance();
  });
}

/** @param {HTMLElement} row @param {import("./send-photo.js").Arrival} [arrival] */
function succeed(row, arrival) {
  count.done += 1;
  if (!arrival || arrival.isNew) return row.remove();
  const { item, isRestored } = arrival;
  const tell = (/** @type {string} */ name) =>
    note(
      row,
      say(name).replace("{name}", () => item.name),
    );
  const button = find("[data-unretire]", HTMLElement, row);
  button.hidden = item.availability !== "retired";
  tell(button.hidden ? (isRestored ? "restored" : "known") : "retired");
  button.addEventListener("click", async () => {
    const answer = await fetch(`${readData(zone, "upload")}${item.id}/`, {
      method: "PATCH",
      headers: {
        "Content-Type": "application/json",
        "X-CSRFToken": readData(document.body, "csrf"),
      },
      body: JSON.stringify({ availability: "available" }),
    }).catch(() => null);
    button.hidden = Boolean(answer?.ok);
    tell(answer?.ok ? "unretired" : "stillRetired");
  });
}

/** @param {HTMLElement} row @param {string} reason */
function fail(row, reason) {
  count.failed += 1;
  row.dataset.state = "failed";
  note(row, reason);
}

/** @param {HTMLElement} row @param {string} text */
function note(row, text) {
  find("[data-note]", Element, row).textContent = text;
}

takeFiles(zone, accept);
window.addEventListener("beforeunload", (event) => count.unsafe && event.preventDefault());
