// Tells a poor connection from a page that the server is only slow to make.

// What a proxy says when Wearly is not behind it.
const GATEWAY_FAILURES = [502, 503, 504];
const POOR_FOR_MS = 30_000;
// In multiples of the plan's patience.
const PROBE_AFTER = 0.3;
const GIVE_UP_AFTER = 10;

let poorUntil = 0;

export const isPoor = () => Date.now() < poorUntil;

/**
 * The server's answer, or null if it is not worth waiting for.
 * @param {Request} request
 * @param {AppPlan} plan
 * @returns {Promise<Response | null>}
 */
export function askBriefly(request, plan) {
  return new Promise((resolve) => {
    const probing = setTimeout(async () => {
      if (!(await probe(plan, plan.patienceMs * (1 - PROBE_AFTER)))) settle(null);
    }, plan.patienceMs * PROBE_AFTER);
    const ending = setTimeout(() => settle(null), plan.patienceMs * GIVE_UP_AFTER);
    /** @param {Response | null} response */
    function settle(response) {
      clearTimeout(probing);
      clearTimeout(ending);
      resolve(response);
    }
    ask(request).then(settle);
  });
}

/**
 * The server's answer however long it takes, or null if there is none.
 * @param {Request} request
 */
export async function ask(request) {
  const response = await fetch(request).catch(() => null);
  if (!response) return null;
  // Wearly's own pages carry its content policy, also when they report a failure.
  const isOwn = response.headers.has("Content-Security-Policy");
  return GATEWAY_FAILURES.includes(response.status) && !isOwn ? null : response;
}

/** @param {AppPlan} plan */
export async function probe(plan, withinMs = plan.patienceMs) {
  const signal = AbortSignal.timeout(Math.ceil(withinMs));
  const isGood = await fetch(plan.probe, { method: "HEAD", cache: "no-store", signal }).then(
    (response) => response.ok,
    () => false,
  );
  // An outright failure costs no time, so only slowness is worth remembering.
  poorUntil = !isGood && signal.aborted ? Date.now() + POOR_FOR_MS : 0;
  return isGood;
}
