// Turns notifications on for this browser, or says why it cannot have them.

import { find, findAll, readData } from "../../site/dom.js";

// A browser that cannot reach its push service may never answer.
const PATIENCE_MS = 30000;
const card = find("#this-device", HTMLElement);
const form = find("[data-turns-on]", HTMLFormElement);
const button = find("button", HTMLButtonElement, form);

/** @param {string} state */
function show(state) {
  for (const each of findAll("[data-when]", HTMLElement, card)) {
    each.hidden = !readData(each, "when").split(" ").includes(state);
  }
}

async function findState() {
  if (!isSecureContext) return "insecure";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    // An iPad calls itself a Mac.
    const isIos = /iPhone|iPad|Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
    const isInstalled = matchMedia("(display-mode: standalone)").matches;
    return isIos && !isInstalled ? "not-installed" : "unsupported";
  }
  if (Notification.permission === "denied") return "denied";
  const registration = await navigator.serviceWorker.getRegistration();
  const subscription = await registration?.pushManager.getSubscription();
  return subscription && card.hasAttribute("data-subscribed") ? "on" : "off";
}

async function subscribe() {
  await navigator.serviceWorker.register(readData(card, "worker"), { type: "module" });
  const { pushManager } = await navigator.serviceWorker.ready;
  // An earlier one may be dead, another account's, or for a key that the site has lost.
  await (await pushManager.getSubscription())?.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: readData(card, "key") };
  return (await pushManager.subscribe(options)).toJSON();
}

async function turnOn() {
  // First of all, because Safari asks only in direct answer to a tap.
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return show(permission === "denied" ? "denied" : "off");
  /** @type {Promise<never>} */
  const tooLate = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS));
  const { endpoint, keys } = await Promise.race([subscribe(), tooLate]);
  for (const [name, value] of Object.entries({ endpoint, ...keys })) {
    find(`[name=${name}]`, HTMLInputElement, form).value = value ?? "";
  }
  form.submit();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  await turnOn().catch(() => show("failed"));
  button.disabled = false;
});

findState().then(show, () => show("unsupported"));
