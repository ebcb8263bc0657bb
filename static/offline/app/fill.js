// Fills a page's templates. Values only ever become text or attributes, never markup.

import { copyTemplate, find, findAll, readData } from "../../site/dom.js";

/** @param {string} id @param {Filling} values */
export function fill(id, values = {}) {
  const copy = copyTemplate(find(`template#${id}`, HTMLTemplateElement));
  // Listed first, so that nodes which are put in are not filled a second time.
  for (const element of [copy, ...findAll("*", HTMLElement, copy)]) fillElement(element, values);
  return copy;
}

/**
 * A sentence from `<template id="words">`, where it is translated. `{name}` takes a value, and a
 * `count` of one prefers the sentence whose name ends in "One".
 * @param {string} name
 * @param {Filling} values
 */
export function say(name, values = {}, id = "words") {
  const words = find(`template#${id}`, HTMLElement);
  const singular = values.count === 1 ? words.dataset[`${name}One`] : undefined;
  return substitute(singular ?? readData(words, name), values);
}

/** @param {HTMLElement} element @param {Filling} values */
function fillElement(element, values) {
  const { text, set, list, if: wanted, unless } = element.dataset;
  if ((wanted && !isPresent(values[wanted])) || (unless && isPresent(values[unless]))) {
    return element.remove();
  }
  for (const name of ["aria-label", "title"]) {
    const pattern = element.getAttribute(name);
    if (pattern) element.setAttribute(name, substitute(pattern, values));
  }
  for (const [attribute, name] of set?.split(" ").map((pair) => pair.split(":")) ?? []) {
    const value = values[name] ?? false;
    if (typeof value === "boolean") element.toggleAttribute(attribute, value);
    else element.setAttribute(attribute, `${value}`);
  }
  if (text) element.textContent = `${values[text] ?? ""}`;
  const children = list && values[list];
  if (Array.isArray(children)) element.replaceChildren(...children);
}

/** @param {Filling[string]} value */
const isPresent = (value) => (Array.isArray(value) ? value.length > 0 : Boolean(value));

/** @param {string} pattern @param {Filling} values */
const substitute = (pattern, values) =>
  pattern.replace(/{(\w+)}/g, (_, name) => `${values[name] ?? ""}`);
