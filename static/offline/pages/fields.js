// Puts values into a form that Django rendered blank.

import { findAll } from "../../site/dom.js";

/** As a Django form would show it. @param {unknown} value */
export function spell(value) {
  if (typeof value === "boolean") return value ? "True" : "False";
  return Array.isArray(value) ? value.join(", ") : `${value ?? ""}`;
}

/** @param {HTMLFormElement} form @param {Record<string, unknown>} values */
export function setFields(form, values) {
  for (const control of findAll("[name]", HTMLElement, form)) {
    const name = control.getAttribute("name") ?? "";
    if (Object.hasOwn(values, name)) setField(control, values[name]);
  }
}

/** @param {HTMLElement} control @param {unknown} value */
function setField(control, value) {
  if (control instanceof HTMLInputElement && ["checkbox", "radio"].includes(control.type)) {
    control.checked = value === true || [value].flat().includes(control.value);
  } else if (control instanceof HTMLSelectElement) {
    control.value = spell(value);
    // The API takes words that the list lacks, and opening the form must not lose them.
    if (control.selectedIndex < 0) control.add(new Option(spell(value), spell(value), false, true));
  } else if (control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement) {
    control.value = spell(value);
  }
}
