// The upload page: takes files, and shows each one's progress until the server has it.

import { Refusal, sendPhoto } from "./send-photo.js";
import { shrinkPhoto } from "./shrink-photo.js";

const AT_ONCE = 3;

const zone = document.querySelector("[data-upload]");
const list = document.getElementById("uploads");
const summary = document.getElementById("upload-summary");
const progress = document.getElementById("progress");
const template = document.getElementById("upload-row");
const words = template.dataset;

const waiting = [];
const count = { active: 0, done: 0, failed: 0, total: 0 };

function accept(files) {
  if (!count.active) Object.assign(count, { done: 0, failed: 0, total: 0 });
  for (const file of files) {
    const row = template.content.firstElementChild.cloneNode(true);
    row.querySelector("[data-name]").textContent = file.name;
    row.querySelector("progress").ariaLabel = file.name;
    row.querySelector("[data-retry]").addEventListener("click", () => {
      row.remove();
      accept([file]);
    });
    list.append(row);
    waiting.push({ file, row });
    count.total += 1;
  }
  advance();
}

function advance() {
  while (count.active < AT_ONCE && waiting.length) {
    count.active += 1;
    upload(waiting.shift()).finally(() => {
      count.active -= 1;
      advance();
    });
  }
  if (!count.total) return;
  const { text, failed, sending } = summary.dataset;
  const sentences = [text, count.failed && failed, count.active && sending].filter(Boolean);
  summary.textContent = sentences.join(" ").replace(/{(\w+)}/g, (_, name) => count[name]);
  const isPolling = progress.querySelector("[hx-trigger]");
  if (count.done && !(count.active && isPolling)) progress.dispatchEvent(new Event("uploaded"));
}

async function upload({ file, row }) {
  const bar = row.querySelector("progress");
  const note = row.querySelector("[data-note]");
  try {
    const photo = await shrinkPhoto(file);
    if (photo.blob.size > Number(zone.dataset.maxBytes)) throw new Refusal(words.tooLarge);
    const { isNew } = await sendPhoto(zone.dataset.upload, photo, {
      onProgress: (share) => (bar.value = share),
      onWait: () => (note.textContent = words.waiting),
    });
    count.done += 1;
    if (isNew) row.remove();
    note.textContent = words.known;
  } catch (error) {
    const isFinal = error instanceof Refusal;
    count.failed += 1;
    row.dataset.state = "failed";
    note.textContent = isFinal ? error.message || words.signedOut : words.failed;
    row.querySelector("[data-retry]").hidden = isFinal;
  }
  bar.hidden = true;
  // Rows that are finished with make way for those still being sent.
  if (row.isConnected) list.append(row);
}

zone.addEventListener("change", ({ target }) => {
  accept([...target.files]);
  target.value = "";
});

// The whole window takes a drop, so that a near miss does not open the photo in place of the page.
window.addEventListener("dragover", (event) => {
  event.preventDefault();
  zone.toggleAttribute("data-dragging", true);
});
window.addEventListener("dragleave", () => zone.toggleAttribute("data-dragging", false));
window.addEventListener("drop", (event) => {
  event.preventDefault();
  zone.toggleAttribute("data-dragging", false);
  accept([...event.dataTransfer.files]);
});
window.addEventListener("paste", ({ clipboardData }) => accept([...clipboardData.files]));
window.addEventListener("beforeunload", (event) => count.active && event.preventDefault());
