// Sends a file as soon as it is chosen or dropped. A large one goes in parts, so any size will do.

import { makeId } from "../offline/sync/ids.js";
import { find, readData } from "../site/dom.js";

const RETRY_SECONDS = [1, 2, 4, 8, 15, 30, 30, 30];

const form = find("#import-file", HTMLFormElement);
const input = find("[name=file]", HTMLInputElement, form);
const problem = find("#file-problem", Element);
const sending = find("[data-sending]", HTMLElement, form);
const progress = find("progress", HTMLProgressElement, form);
const partBytes = Number(form.dataset.partBytes);

/** @param {Event} event */
const warn = (event) => event.preventDefault();

async function send() {
  const file = input.files?.[0];
  if (!file || !sending.hidden) return;
  problem.textContent = "";
  sending.hidden = false;
  if (file.size <= partBytes) return form.submit();
  window.addEventListener("beforeunload", warn);
  const id = makeId();
  problem.textContent = await sendInParts(file, id);
  window.removeEventListener("beforeunload", warn);
  if (problem.textContent) startAgain();
  else location.assign(`${form.action}${id}/`);
}

/** @param {File} file @param {string} id @returns {Promise<string>} what went wrong, if anything */
async function sendInParts(file, id) {
  Object.assign(progress, { hidden: false, max: file.size });
  for (let offset = 0; offset < file.size; offset += partBytes) {
    progress.value = offset;
    const body = new FormData();
    body.append("file", file.slice(offset, offset + partBytes), file.name);
    for (const [name, value] of Object.entries({ id, offset, size: file.size, preview: true })) {
      body.append(name, String(value));
    }
    const answer = await post(body);
    if (answer?.ok) continue;
    const said = await answer?.json().catch(() => null);
    return said ? Object.values(said).flat().join(" ") : readData(form, "broken");
  }
  return "";
}

/** A part that arrives twice is kept once. @param {FormData} body */
async function post(body) {
  const headers = { "X-CSRFToken": readData(document.body, "csrf") };
  const attempt = () =>
    fetch(readData(form, "partsUrl"), { method: "POST", headers, body }).catch(() => null);
  for (const pause of RETRY_SECONDS) {
    const answer = await attempt();
    if (answer && answer.status < 500 && answer.status !== 429) return answer;
    await new Promise((resolve) => setTimeout(resolve, pause * 1000));
  }
  return attempt();
}

function startAgain() {
  sending.hidden = progress.hidden = true;
  form.reset();
}

input.addEventListener("change", send);
form.addEventListener("dragleave", () => delete form.dataset.dragging);
form.addEventListener("dragover", (event) => {
  event.preventDefault();
  form.dataset.dragging = "";
});
form.addEventListener("drop", (event) => {
  event.preventDefault();
  delete form.dataset.dragging;
  input.files = event.dataTransfer?.files ?? null;
  send();
});

// Going back restores the page as it was left, in the middle of sending.
window.addEventListener("pageshow", ({ persisted }) => persisted && startAgain());
