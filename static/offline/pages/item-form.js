// Fills the item form and reads what was changed in it, as wardrobe/pages/item.py does.
// The form's `shown` field has the same shape on both sides, so this reads the server's form too.

import { find, findAll } from "../../site/dom.js";
import { say } from "../app/fill.js";
import { setFields, spell } from "./fields.js";

const TEXTS = [
  ...["name", "kind", "color", "formality", "pattern", "style", "fit", "fabric", "sleeve"],
  ...["neckline", "hem", "comfort", "brand", "size", "price", "currency", "purchased_on"],
  ...["source_url", "notes"],
];
/** @type {Record<string, (text: string) => unknown>} */
const READERS = {
  ...Object.fromEntries(TEXTS.map((name) => [name, String])),
  currency: (text) => text.toUpperCase(),
  warmth: Number,
  wears_between_washes: Number,
  waterproof: (text) => text === "True",
};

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
  const shown = {
    ...Object.fromEntries(Object.entries(item).filter(([name]) => name in READERS)),
    formality: item.stored.formality,
    always_worn: item.always_worn,
    season: item.season,
    tags: item.tags.filter((tag) => occasions.includes(tag)),
    other_tags: item.tags.filter((tag) => !occasions.includes(tag)),
  };
  setFields(form, { ...shown, new_kind: "", slot: "", shown: JSON.stringify(shown) });
}

/**
 * Only what the person changed, so that another device's edits to other fields survive.
 * @param {FormData} fields
 * @param {string[]} currentTags which a sync may have changed since the form was filled
 * @returns {Partial<Sync.ItemFields>}
 */
export function listChanges(fields, currentTags) {
  /** @param {unknown} value */
  const tidy = (value) => spell(value).replaceAll("\r\n", "\n").trim();
  /** @param {string} name */
  const read = (name) => tidy(fields.get(name));
  const shown = JSON.parse(read("shown"));
  /** @type {Record<string, unknown>} */
  const changes = {};
  for (const [name, parse] of Object.entries(READERS)) {
    if (read(name) !== tidy(shown[name])) changes[name] = read(name) ? parse(read(name)) : null;
  }
  // Sync takes no empty name, and would refuse the rest of the edit with it.
  if (changes.name === null) delete changes.name;
  const isAlwaysWorn = fields.has("always_worn");
  if (isAlwaysWorn !== Boolean(shown.always_worn)) changes.always_worn = isAlwaysWorn;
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
