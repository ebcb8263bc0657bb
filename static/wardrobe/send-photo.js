// Sends one photo. The server knows a file by its hash, so sending it again is always safe.

const RETRY_SECONDS = [1, 2, 4, 8, 15, 30];
const TIMEOUT_MS = 300_000;

// The server has said no, and would say so again.
export class Refusal extends Error {}

export async function sendPhoto(url, file, { onProgress, onWait }) {
  for (const pause of RETRY_SECONDS) {
    try {
      return await attempt(url, file, onProgress);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      onWait();
      await new Promise((resolve) => setTimeout(resolve, pause * 1000));
    }
  }
  return attempt(url, file, onProgress);
}

// fetch() cannot report an upload's progress.
function attempt(url, file, onProgress) {
  return new Promise((resolve, reject) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "json", timeout: TIMEOUT_MS });
    const body = new FormData();
    body.append("photo", file, file.name);
    request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 0);
    request.onerror = request.ontimeout = () => reject(new Error("No answer"));
    request.onload = () => {
      const { status, response } = request;
      if (status === 200 || status === 201) resolve({ isNew: status === 201 });
      else if (status === 401 || status === 403) reject(new Refusal());
      else if (status === 400 || status === 413) reject(new Refusal(explain(request)));
      else reject(new Error(response?.detail));
    };
    request.open("POST", url);
    request.setRequestHeader("X-CSRFToken", document.body.dataset.csrf);
    request.send(body);
  });
}

function explain({ response, status, statusText }) {
  return Object.values(response ?? {}).flat().join(" ") || `${status} ${statusText}`;
}
