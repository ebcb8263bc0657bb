// Decides who answers for a page or a form: the server or the device.

import { keepShared, readNote, writeNote } from "../caches.js";
import { ask, askBriefly, isPoor, probe } from "./connection.js";

// Who took the last form. The page that follows must come from there, since only they know of it.
/** @type {"server" | "device" | null} */
let formTaker = null;

/** @param {FetchEvent} event @param {AppPlan} plan */
export async function openPage(event, plan) {
  const { request } = event;
  const taker = formTaker;
  formTaker = null;
  const shell = findShell(request.url, plan);
  const standing = shell && (await readNote("standing"));
  if (!shell || !standing?.isReady)
    return (await ask(request)) ?? show(plan.unreachable, plan, 503);
  if (taker === "server") return (await ask(request)) ?? show(shell.html, plan);
  if (isPoor()) event.waitUntil(probe(plan));
  if (taker === "device" || standing.isAhead || isPoor()) return show(shell.html, plan);
  return (await askBriefly(request, plan)) ?? show(shell.html, plan);
}

/**
 * Files, and whatever another site sends, are left to the browser.
 * @param {FetchEvent} event
 * @param {AppPlan} plan
 */
export function sendForm({ request }, plan) {
  formTaker = "server";
  const isPlain = request.headers.get("Content-Type")?.includes("urlencoded");
  return isPlain && request.referrer.startsWith(`${location.origin}/`) && send(request, plan);
}

/** @param {Request} request @param {AppPlan} plan */
async function send(request, plan) {
  const url = new URL(request.url);
  const carry = findShell(request.referrer, plan)?.carries.find(({ pattern }) =>
    url.pathname.match(pattern),
  );
  const canCarry = carry && (await readNote("standing"))?.isReady;
  const body = new URLSearchParams(canCarry ? await request.clone().text() : "");
  const response = await (canCarry ? askBriefly(request, plan) : ask(request));
  formTaker = response?.type === "opaqueredirect" ? "server" : null;
  if (response || !canCarry) return response ?? show(plan.unreachable, plan, 503);
  body.delete("csrfmiddlewaretoken");
  const parts = Object.entries(url.pathname.match(carry.pattern)?.groups ?? {});
  await writeNote("carried", {
    route: carry.route,
    fields: [...body, ...url.searchParams, ...parts],
  });
  formTaker = "device";
  return Response.redirect(request.referrer, 303);
}

/**
 * Pictures from the share sheet wait for a tap on the Add page. A link is the server's to read.
 * @param {Request} request
 * @param {AppPlan} plan
 */
export async function receiveShared(request, plan) {
  const sent = await request.clone().formData();
  const files = sent.getAll("photos").filter((each) => each instanceof File);
  if (!files.length) return (await ask(request)) ?? show(plan.unreachable, plan, 503);
  await keepShared(files);
  return Response.redirect(plan.sharing.to, 303);
}

/** @param {string} url @param {AppPlan} plan */
function findShell(url, plan) {
  const { pathname } = new URL(url);
  return plan.shells.find(({ pattern }) => pathname.match(pattern));
}

/** @param {string} html @param {AppPlan} plan */
function show(html, plan, status = 200) {
  return new Response(html, { status, headers: plan.headers });
}
