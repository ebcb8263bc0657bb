// Keeps what is typed in a form while the page's other buttons load it again.

import { findAll, findTarget } from "./dom.js";

const DRAFT = "draft";
const CHOICES = ["checkbox", "radio"];

/** Call it once the form holds its stored values. @param {HTMLFormElement} form */
export function keepTyping(form) {
  const stored = JSON.parse(sessionStorage.getItem(DRAFT) ?? "null");
  const isSaved = stored?.isSent && form.dataset.keepsTyping !== "refused";
  // Only the fields that were touched, so that the others follow the photo or another device.
  /** @type {Record<string, FormDataEntryValue[]>} */
  const fields = stored?.path === location.pathname && !isSaved ? stored.fields : {};
  const store = (isSent = false) =>
    sessionStorage.setItem(DRAFT, JSON.stringify({ path: location.pathname, fields, isSent }));
  store();

  for (const field of findAll("input, select, textarea", HTMLElement, form)) {
    const control = /** @type {HTMLInputElement} */ (field);
    const values = fields[control.name];
    if (!values || stored.isSent) continue;
    if (CHOICES.includes(control.type)) control.checked = values.includes(control.value);
    else control.value = `${values[0]}`;
    control.closest("details")?.setAttribute("open", "");
    form.querySelector("[data-unsaved]")?.removeAttribute("hidden");
    form.dispatchEvent(new Event("input"));
  }

  form.addEventListener("input", (event) => {
    const name = findTarget(event, "[name]:not([type=file])", HTMLElement)?.getAttribute("name");
    if (name) fields[name] = new FormData(form).getAll(name);
    store();
  });
  form.addEventListener("submit", () => store(true));
  // Following a link is leaving, except to a tool that leads back here.
  document.addEventListener("click", (event) => {
    if (!findTarget(event, "a[href]:not([target], [data-leads-back] a)", Element)) return;
    sessionStorage.removeItem(DRAFT);
  });
}

for (const form of findAll("[data-keeps-typing]", HTMLFormElement)) {
  // On a slow connection, typing begins before this script arrives.
  const early = [...form.querySelectorAll("input, textarea, option[selected]")].filter((each) => {
    if (each instanceof HTMLOptionElement) return !each.selected;
    const { type, checked, defaultChecked, value, defaultValue } = /** @type {HTMLInputElement} */ (
      each
    );
    return CHOICES.includes(type) ? checked !== defaultChecked : value !== defaultValue;
  });
  keepTyping(form);
  for (const each of early) each.dispatchEvent(new Event("input", { bubbles: true }));
}
