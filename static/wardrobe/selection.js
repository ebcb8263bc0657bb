// Selects pieces in the closet: by tap, by range, or all that match, whether shown yet or not.

import { find, findAll, findTarget, readData } from "../site/dom.js";

const bar = find("#selection", HTMLFormElement);
const toggle = find("[data-selecting]", HTMLButtonElement);
const results = find("#results", HTMLElement);
const sheet = find("dialog", HTMLDialogElement, bar);
const field = (/** @type {string} */ name) => find(`[name=${name}]`, HTMLInputElement, bar);
const offer = (/** @type {string} */ name) => find(`[data-selects=${name}]`, HTMLElement, bar);
const listBoxes = () => findAll("[data-item-id] input", HTMLInputElement, results);

/** The pieces that were tapped: the selection itself, or its exceptions once all are selected. */
const tapped = new Set();
let isAll = false;
/** The last two that were ticked. @type {string[]} */
let ends = [];

/** @param {string} id @param {boolean} isSelected */
function select(id, isSelected) {
  if (isSelected === isAll) tapped.delete(id);
  else tapped.add(id);
}

function listBetween() {
  const ids = listBoxes().map((box) => box.value);
  const [from, to] = ends.map((id) => ids.indexOf(id)).sort((one, other) => one - other);
  return from >= 0 && to >= 0 ? ids.slice(from, to).filter((id) => tapped.has(id) === isAll) : [];
}

/** @param {boolean} all */
function start(all) {
  tapped.clear();
  [isAll, ends] = [all, []];
}

function show() {
  const total = Number(readData(find("[data-total]", HTMLElement, results), "total"));
  const count = isAll ? total - tapped.size : tapped.size;
  for (const box of listBoxes()) {
    box.checked = tapped.has(box.value) !== isAll;
    box.hidden = bar.hidden;
    box
      .closest("li")
      ?.querySelector("a")
      ?.setAttribute("tabindex", bar.hidden ? "0" : "-1");
  }
  const status = find("[role=status]", HTMLElement, bar);
  status.textContent = readData(status, "count").replace("{count}", `${count}`);
  find("fieldset", HTMLFieldSetElement, bar).disabled = !count;
  offer("range").hidden = !listBetween().length;
  offer("all").hidden = count >= total && isAll;
  offer("none").hidden = !offer("all").hidden;
}

toggle.hidden = false;
toggle.addEventListener("click", () => {
  bar.hidden = !bar.hidden;
  toggle.ariaPressed = `${!bar.hidden}`;
  start(false);
  show();
});

results.addEventListener("click", (event) => {
  const tile = findTarget(event, "[data-item-id]", HTMLElement);
  if (bar.hidden || !tile) return;
  const box = find("input", HTMLInputElement, tile);
  if (event.target !== box) event.preventDefault();
  const isSelected = tapped.has(box.value) === isAll;
  select(box.value, isSelected);
  ends = isSelected ? [...ends.slice(-1), box.value] : [];
  if (event.shiftKey) for (const id of listBetween()) select(id, true);
  show();
});

// Further tiles join the selection as they arrive. Another search keeps only what was tapped.
results.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target === results && isAll) start(false);
  show();
});

bar.addEventListener("click", (event) => {
  if (findTarget(event, "[data-stores]", Element)) sheet.showModal();
  const choice = findTarget(event, "[data-selects]", HTMLElement)?.dataset.selects;
  if (choice === "range") for (const id of listBetween()) select(id, true);
  else if (choice) start(choice === "all");
  show();
});

// Enter would otherwise press the form's first button, which is not the sheet's.
field("place").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  bar.requestSubmit(find("[value=stored]", HTMLButtonElement, sheet));
});

bar.addEventListener("submit", () => {
  const query = readData(find("[data-total]", HTMLElement, results), "query");
  field("ids").value = [...tapped].join(" ");
  Object.assign(field("matching"), { disabled: !isAll, value: query });
  field("next").value = `${location.pathname}?${query}`;
});
