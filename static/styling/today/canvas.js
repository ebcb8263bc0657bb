// The canvas of an outfit. The server draws the pieces that are ticked, and this arranges them.

import { find, findAll, findTarget, readData } from "../../site/dom.js";
import { measureAutomatic, place, settle } from "./spots.js";

/** @typedef {import("./spots.js").Spot} Spot */

const STEP = 0.03;
/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  "-": "smaller",
  "+": "larger",
  "=": "larger",
  "[": "lower",
  "]": "raise",
  h: "hold",
  H: "hold",
  Delete: "remove",
};

const canvas = find("#canvas", HTMLElement);
const layoutField = find("[name=layout]", HTMLInputElement);
const heldField = find("[name=held]", HTMLInputElement);
const ticks = findAll(".rails [name=item]", HTMLInputElement);
const [tidyButton, undoButton] = findAll("[data-tidy], [data-undo]", HTMLButtonElement);
const status = find("[data-place-said]", HTMLElement);
const smallest = Number(readData(canvas, "smallest"));

/** What the person has placed, lowest first. @type {Spot[]} */
let layout = readLayout();
/** Every piece on the canvas, lowest first. @type {Spot[]} */
let shown = [];
let chosenId = "";
/** @type {Set<string>} */
const held = new Set();
const steps = [describeState()];

function readLayout() {
  try {
    return [...JSON.parse(layoutField.value)];
  } catch {
    return [];
  }
}

function describeState() {
  const ids = ticks.filter((each) => each.checked).map((each) => each.value);
  return JSON.stringify({ ids, layout });
}

/** @param {string} id */
function findPiece(id) {
  return find(`[data-item-id="${id}"]`, HTMLElement, canvas);
}

function findChosen() {
  return shown.find((each) => each.item_id === chosenId);
}

function draw() {
  const frame = (canvas.querySelector(".flatlay") ?? canvas).getBoundingClientRect();
  const automatic = findAll(".flatlay-piece", HTMLElement, canvas)
    .map((piece) => ({ item_id: readData(piece, "itemId"), ...measureAutomatic(piece, frame) }))
    .sort((first, second) => first.depth - second.depth);
  const isIn = (/** @type {Spot[]} */ spots, /** @type {Spot} */ { item_id }) =>
    spots.some((each) => each.item_id === item_id);
  shown = [
    ...layout.filter((each) => isIn(automatic, each)),
    ...automatic.filter((each) => !isIn(layout, each)),
  ];
  shown.forEach((spot, layer) => {
    const piece = findPiece(spot.item_id);
    place(piece, spot, layer);
    find("button", HTMLElement, piece).ariaPressed = `${spot.item_id === chosenId}`;
    find("[data-held]", HTMLElement, piece).hidden = !held.has(spot.item_id);
  });
  for (const tool of findAll("[data-tool]", HTMLButtonElement)) tool.disabled = !findChosen();
  find("[data-tool=hold]", HTMLElement).ariaPressed = `${held.has(chosenId)}`;
  tidyButton.disabled = layout.length === 0;
  undoButton.disabled = steps.length === 1;
  layoutField.value = JSON.stringify(layout);
  heldField.value = [...held].join(" ");
}

/** Ends one step, which Undo takes back as a whole. */
function commit() {
  if (describeState() !== steps.at(-1)) steps.push(describeState());
  draw();
}

/**
 * Moving one piece fixes them all, or the others could not be layered around it.
 * @param {Partial<Spot>} change
 */
function arrange(change, layers = 0) {
  const from = shown.findIndex((each) => each.item_id === chosenId);
  if (from < 0) return;
  const spots = shown.with(from, { ...shown[from], ...change });
  spots.splice(Math.max(0, from + layers), 0, ...spots.splice(from, 1));
  layout = spots.map((each) => settle(findPiece(each.item_id), each, smallest));
  draw();
}

/** @param {string[]} ids */
function tickOnly(ids) {
  for (const tick of ticks) tick.checked = ids.includes(tick.value);
}

/** @type {Record<string, (spot: Spot) => void>} */
const TOOLS = {
  left: ({ x }) => arrange({ x: x - STEP }),
  right: ({ x }) => arrange({ x: x + STEP }),
  up: ({ y }) => arrange({ y: y - STEP }),
  down: ({ y }) => arrange({ y: y + STEP }),
  smaller: ({ size }) => arrange({ size: size - STEP }),
  larger: ({ size }) => arrange({ size: size + STEP }),
  lower: () => arrange({}, -1),
  raise: () => arrange({}, 1),
  hold: ({ item_id }) => held.delete(item_id) || held.add(item_id),
  remove: ({ item_id }) => {
    held.delete(item_id);
    find(`.rails [value="${item_id}"]`, HTMLInputElement).checked = false;
    find("[name=shuffle]", HTMLElement).focus();
    canvas.dispatchEvent(new Event("redraw"));
  },
};

/** @param {string} tool */
function use(tool) {
  const spot = findChosen();
  if (!spot) return;
  TOOLS[tool](spot);
  commit();
  if (tool !== "hold" && tool !== "remove") announce(findChosen() ?? spot);
}

/** @param {Spot} spot */
function announce(spot) {
  const [x, y, size] = [spot.x, spot.y, spot.size].map((share) => Math.round(share * 100));
  const { alt: name } = find("img", HTMLImageElement, findPiece(spot.item_id));
  /** @type {Record<string, unknown>} */
  const values = { name, x, y, size, layer: shown.indexOf(spot) + 1, count: shown.length };
  const pattern = readData(status, "placeSaid");
  status.textContent = pattern.replace(/{(\w+)}/g, (_, key) => `${values[key]}`);
}

/** @param {Event} event */
function choose(event) {
  const piece = findTarget(event, ".flatlay-piece", HTMLElement);
  if (piece) chosenId = readData(piece, "itemId");
  draw();
  return piece;
}

// Keys and buttons. Tabbing past a piece leaves the choice alone, on the way to the buttons.

canvas.addEventListener("click", (event) => event.detail === 0 && choose(event));
canvas.addEventListener("keydown", (event) => {
  const isShortcut = event.metaKey || event.ctrlKey !== event.altKey;
  if (isShortcut || !Object.hasOwn(KEYS, event.key) || !choose(event)) return;
  event.preventDefault();
  use(KEYS[event.key]);
});
for (const button of findAll("[data-tool]", HTMLElement)) {
  button.addEventListener("click", () => use(readData(button, "tool")));
}
tidyButton.addEventListener("click", () => {
  layout = [];
  commit();
});
undoButton.addEventListener("click", () => {
  steps.pop();
  const before = JSON.parse(steps[steps.length - 1]);
  layout = before.layout;
  tickOnly(before.ids);
  draw();
  canvas.dispatchEvent(new Event("redraw"));
});

// One pointer drags a piece, or sizes it by its handle. Two pinch it.

// A tap wobbles, and must not count as a drag.
const WOBBLE_PX = 4;
/** @type {Map<number, {x: number, y: number}>} */
const pointers = new Map();
/** @type {{spot: Spot, from: {x: number, y: number}[], isHandle: boolean, hasMoved: boolean} | undefined} */
let grip;

function takeGrip(isHandle = false) {
  const [spot, from] = [findChosen(), [...pointers.values()]];
  grip = spot && from.length ? { spot, from, isHandle, hasMoved: false } : undefined;
}

/** @param {{x: number, y: number}} first @param {{x: number, y: number}} second */
const measure = (first, second) => Math.hypot(first.x - second.x, first.y - second.y);

canvas.addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || (pointers.size === 0 && !choose(event))) return;
  pointers.set(event.pointerId, { x: event.x, y: event.y });
  canvas.setPointerCapture(event.pointerId);
  takeGrip(Boolean(findTarget(event, "[data-handle]", Element)));
});
canvas.addEventListener("pointermove", (event) => {
  if (!grip || !pointers.has(event.pointerId)) return;
  pointers.set(event.pointerId, { x: event.x, y: event.y });
  const [{ spot, from }, now] = [grip, [...pointers.values()]];
  grip.hasMoved ||= now.some((each, index) => measure(each, from[index]) > WOBBLE_PX);
  if (!grip.hasMoved) return;
  const { left, top, width, height } = find(
    ".flatlay",
    HTMLElement,
    canvas,
  ).getBoundingClientRect();
  if (grip.isHandle || now.length > 1) {
    const centre = { x: left + spot.x * width, y: top + spot.y * height };
    const growth = measure(now[0], now[1] ?? centre) / (measure(from[0], from[1] ?? centre) || 1);
    arrange({ ...spot, size: spot.size * growth });
  } else {
    const [across, down] = [now[0].x - from[0].x, now[0].y - from[0].y];
    arrange({ x: spot.x + across / width, y: spot.y + down / height });
  }
});
canvas.addEventListener("lostpointercapture", (event) => {
  if (event.target !== canvas || !pointers.delete(event.pointerId)) return;
  takeGrip();
  if (pointers.size === 0) commit();
});

// The pieces change.

for (const tick of ticks) {
  tick.addEventListener("change", () => {
    held.delete(tick.value);
    if (tick.checked) chosenId = tick.value;
  });
}
canvas.addEventListener("htmx:afterSwap", () => {
  const [shuffled] = findAll("[data-shuffled]", HTMLElement, canvas);
  if (shuffled) tickOnly(readData(shuffled, "shuffled").split(" "));
  grip = undefined;
  commit();
});
// A picture's proportions are known only once it is here.
canvas.addEventListener("load", draw, true);
draw();
