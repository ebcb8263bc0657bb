// Fills the item form and reads what was changed in it, as wardrobe/pages/item.py does.
// The form's `shown` field has the same shape on both sides, so this reads the server's form too.

import { find, findAll } from "../../site/dom.js";
import { say } from "../app/fill.js";
import { setFields, spell } from "./fields.js";

/** @type {Record<string, (text: string) => unknown>} */
const READERS = { text: String, number: Number, flag: (text) => text === "True" };

/**
 * The fields that hold one value, each with the name of its reader, or "tick" for a box.
 * @param {HTMLElement} form @returns {Record<string, string>}
 */
function listPlainFields(form) {
  const details = JSON.parse(form.dataset.details ?? "{}");
  return { name: "text", kind: "text", color: "text", formality: "text", ...details };
}

/**
 * What the browser's own checks let through. The server has the last word, field by field.
 * @type {Record<string, (text: string, limits: DOMStringMap) => boolean>}
 */
const CHECKS = {
  price: (text) => /^(free|gift|gifted|present|[^\d-]{0,5}\d[\d.,'’ ]*-*\D{0,7})$/i.test(text),
  currency: (text) => /^[a-z]{3}$/i.test(text),
  purchased_on: (text) => /^\d{4}-/.test(text),
  source_url: (text) => /^https?:\/\/([^\s/]+\.[^\s/.]+|localhost[:\d]*)(\/\S*)?$/i.test(text),
  other_tags(text, { mostTags, longestTag }) {
    const tags = text.split(",").map((tag) => tag.trim());
    return tags.length <= Number(mostTags) && tags.every((tag) => tag.length <= Number(longestTag));
  },
};

/** A form with a bad field is not sent, and says which. @param {HTMLFormElement} form */
export function checkFields(form) {
  for (const [name, isGood] of Object.entries(CHECKS)) {
    const input = find(`[name=${name}]`, HTMLInputElement, form);
    const text = input.value.trim();
    input.setCustomValidity(!text || isGood(text, form.dataset) ? "" : say(name, {}, "problems"));
  }
}

/** @param {HTMLFormElement} form @param {Sync.Item} item */
export function showItem(form, item) {
  const occasions = findAll("[name=tags]", HTMLInputElement, form).map((box) => box.value);
  const plain = listPlainFields(form);
  const shown = {
    ...Object.fromEntries(Object.entries(item).filter(([name]) => name in plain)),
    formality: item.stored.formality,
    season: item.season,
    tags: item.tags.filter((tag) => occasions.includes(tag)),
    other_tags: item.tags.filter((tag) => !occasions.includes(tag)),
  };
  setFields(form, { ...shown, new_kind: "", slot: "", shown: JSON.stringify(shown) });
}

/**
 * Only what the person changed, so that another device's edits to other fields survive.
 * @param {HTMLElement} form or whatever else has its `data-details`
 * @param {FormData} fields from this form, or from one that the server sent earlier
 * @param {string[]} currentTags which a sync may have changed since the form was filled
 * @returns {Partial<Sync.ItemFields>}
 */
export function listChanges(form, fields, currentTags) {
  /** @param {unknown} value */
  const tidy = (value) => spell(value).replaceAll("\r\n", "\n").trim();
  /** @param {string} name */
  const read = (name) => tidy(fields.get(name));
  const shown = JSON.parse(read("shown"));
  /** @type {Record<string, unknown>} */
  const changes = {};
  for (const [name, reader] of Object.entries(listPlainFields(form))) {
    if (reader === "tick") {
      if (fields.has(name) !== Boolean(shown[name])) changes[name] = fields.has(name);
    } else if (fields.has(name) && read(name) !== tidy(shown[name])) {
      changes[name] = read(name) ? READERS[reader](read(name)) : null;
    }
  }
  if (changes.currency) changes.currency = read("currency").toUpperCase();
  // Sync takes no empty name, and would refuse the rest of the edit with it.
  if (changes.name === null) delete changes.name;
  const season = fields.getAll("season");
  if (differ(season, shown.season)) changes.season = season;
  const typed = read("other_tags").toLowerCase().replace(/\s+/g, " ").split(/ ?, ?/);
  const tags = [...new Set([...fields.getAll("tags"), ...typed.filter(Boolean)])];
  const before = [...shown.tags, ...shown.other_tags];
  if (differ(tags, before)) {
    const kept = currentTags.filter((tag) => tags.includes(tag) || !before.includes(tag));
    changes.tags = [...new Set([...kept, ...tags.filter((tag) => !before.includes(tag))])];
  }
  if (read("new_kind")) Object.assign(changes, { kind: read("new_kind"), slot: read("slot") });
  return changes;
}

/** @param {unknown[]} one @param {unknown[]} other */
const differ = (one, other) => one.toSorted().join() !== other.toSorted().join();
