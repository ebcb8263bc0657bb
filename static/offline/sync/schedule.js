// Syncs whenever it is worth trying, for as long as a page is open.

const AFTER_CHANGE_MS = 300;
const USUAL_MS = 120_000;
const FIRST_RETRY_MS = 2000;
// A timer that is set beyond 24 days fires at once.
const LONGEST_WAIT_MS = 86_400_000;

/** Return the way to stop. @param {Sync.Closet} closet */
export function keepSynced(closet) {
  const stopping = new AbortController();
  const { signal } = stopping;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  /** @type {Sync.Status | null} */
  let last = null;
  let failures = 0;
  let retryAt = 0;

  /** @param {number} delay */
  function plan(delay) {
    clearTimeout(timer);
    const asked = Math.min(retryAt - Date.now(), LONGEST_WAIT_MS);
    const wait = Math.max(Math.min(delay, USUAL_MS), asked);
    if (!signal.aborted) timer = setTimeout(run, wait);
  }

  async function run() {
    timer = undefined;
    // A hidden tab has nobody to show news to, but may still have something to send.
    if (last && document.hidden && !last.waiting) return;
    const status = await closet.sync();
    failures = status.connection === "synced" ? 0 : failures + 1;
    retryAt = status.retry_at ?? 0;
    if (status.connection === "cleared") stopping.abort();
    if (timer === undefined) plan(failures ? FIRST_RETRY_MS * 2 ** (failures - 1) : USUAL_MS);
  }

  const unsubscribe = closet.subscribe((status) => {
    if (last && status.waiting > last.waiting) plan(AFTER_CHANGE_MS);
    last = status;
  });
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    unsubscribe();
  });
  addEventListener("online", () => plan(0), { signal });
  document.addEventListener("visibilitychange", () => document.hidden || plan(0), { signal });
  run();
  return () => stopping.abort();
}
