// Speaks the protocol of docs/api/sync.md, and gives each way of failing a name.

const TIMEOUT_MS = 30_000;
const PHOTO_TIMEOUT_MS = 300_000;
const USUAL_WAIT_SECONDS = 30;

// Nothing is known of what happened, so the queue stays as it is.
export class Interruption extends Error {
  /** @param {Sync.Connection} connection @param {number} [seconds] how long to wait */
  constructor(connection, seconds) {
    super(connection);
    this.connection = connection;
    this.seconds = seconds;
  }
}

// The push was for another account or another history. A pull puts that right.
export class Conflict extends Error {}

// The request as a whole can never be taken.
export class Unreadable extends Error {}

/**
 * @param {Required<Pick<Sync.Options, "url" | "fetch" | "now" | "pageSize">>} options
 * @returns {Sync.Server}
 */
export function connectServer({ url, fetch, now, pageSize }) {
  /** @type {Record<string, string>} */
  let headers = {};

  /** @param {string} path @param {RequestInit} init */
  async function ask(path, init = {}) {
    const timeout = init.body instanceof FormData ? PHOTO_TIMEOUT_MS : TIMEOUT_MS;
    const response = await fetch(url + path, {
      ...init,
      headers: { Accept: "application/json", ...headers, ...init.headers },
      cache: "no-store",
      signal: AbortSignal.timeout(timeout),
    }).catch(() => null);
    if (!response) throw new Interruption("offline");
    const body = await response.json().catch(() => null);
    if (!response.ok) throw readFailure(response, body, now());
    // A hotel's sign-in page answers 200 to everything.
    if (!body?.account && !body?.results) throw new Interruption("offline");
    return body;
  }

  return {
    async pull(cursor) {
      const query = new URLSearchParams({ cursor: cursor ?? "", limit: String(pageSize) });
      const page = await ask(`changes/?${query}`);
      headers = page.csrf_token ? { "X-CSRFToken": page.csrf_token } : {};
      return page;
    },
    push(to, entries) {
      const changes = entries.map(({ id, change, made_at, seen }) => ({
        ...change,
        id,
        seen,
        made_at: new Date(made_at),
      }));
      return ask("changes/", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ ...to, sent_at: new Date(now()), changes }),
      });
    },
    pushPhoto(to, { id, change: { action: _, ...fields } }, { bytes, type }) {
      const body = new FormData();
      for (const [name, value] of Object.entries({ ...to, ...fields, id })) {
        if (value) body.append(name, String(value));
      }
      body.append("photo", new Blob([bytes], { type }), "photo");
      return ask("photos/", { method: "POST", body });
    },
    fetchOutlook: () => ask("outlook/"),
  };
}

/** @param {Response} response @param {unknown} body @param {number} now */
function readFailure({ status, headers }, body, now) {
  if (status === 401) return new Interruption("signed_out");
  if (status === 409) return new Conflict();
  if (status === 429 || status === 503) {
    const wait = headers.get("Retry-After") ?? "";
    const seconds = Number(wait) || (Date.parse(wait) - now) / 1000;
    return new Interruption("busy", seconds > 0 ? seconds : USUAL_WAIT_SECONDS);
  }
  // A 400 that is not JSON comes from a proxy or a wrong host name, not from the change.
  if (status === 413 || (status === 400 && body)) {
    const sentences = Object.values(body ?? {}).flat();
    return new Unreadable(sentences.filter((each) => typeof each === "string").join(" "));
  }
  return new Interruption("failed");
}
