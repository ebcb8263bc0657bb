// Sends one photo. The server knows a file by its hash, so sending it again is always safe.

import { readData } from "../site/dom.js";

const RETRY_SECONDS = [1, 2, 4, 8, 15, 30, 30, 30];
const TIMEOUT_MS = 300_000;

/** @typedef {{ isNew: boolean, isRestored: boolean, item: { id: string, name: string, availability: string } }} Arrival */

// The server has said no, and would say so again.
export class Refusal extends Error {}

/**
 * @param {string} url
 * @param {PhotoToSend} photo
 * @param {{ onProgress: (share: number) => void, onWait: () => void, retries?: number }} options
 */
export async function sendPhoto(url, { blob, sha256 }, { onProgress, onWait, retries }) {
  const body = new FormData();
  body.append("photo", blob, "photo");
  if (sha256) body.append("original_sha256", sha256);
  for (const pause of RETRY_SECONDS.slice(0, retries)) {
    try {
      return await attempt(url, body, onProgress);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      onWait();
      await waitForConnection(pause);
    }
  }
  return attempt(url, body, onProgress);
}

/** @param {number} seconds */
function waitForConnection(seconds) {
  return new Promise((resolve) => {
    setTimeout(resolve, seconds * 1000);
    window.addEventListener("online", resolve, { once: true });
  });
}

/**
 * fetch() cannot report an upload's progress.
 * @param {string} url
 * @param {FormData} body
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Arrival>}
 */
function attempt(url, body, onProgress) {
  return new Promise((resolve, reject) => {
    const request = Object.assign(new XMLHttpRequest(), {
      responseType: "json",
      timeout: TIMEOUT_MS,
    });
    request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 0);
    request.onerror = request.ontimeout = () => reject(new Error("No answer"));
    request.onload = () => {
      const { status, response } = request;
      const isRestored = request.getResponseHeader("X-Restored") === "true";
      if (status === 200 || status === 201)
        resolve({ isNew: status === 201, isRestored, item: response });
      else if (status === 401 || status === 403) reject(new Refusal());
      else if (status === 400 || status === 413) reject(new Refusal(explain(request)));
      else reject(new Error(response?.detail));
    };
    request.open("POST", url);
    request.setRequestHeader("X-CSRFToken", readData(document.body, "csrf"));
    request.send(body);
  });
}

/** @param {XMLHttpRequest} request */
function explain({ response, status, statusText }) {
  return (
    Object.values(response ?? {})
      .flat()
      .join(" ") || `${status} ${statusText}`
  );
}
