// The box editor: a box round each garment, by finger, mouse or keys. Sizes are the picture's pixels.

import { copyTemplate, find, findTarget, readData } from "../site/dom.js";
import { ARROWS, clamp, save, saveButton, undoButton } from "./editor.js";

const KEY_STEP = 12;

const frame = find("#frame", HTMLElement);
const anchor = find("#anchor", HTMLElement);
const template = find("#box", HTMLTemplateElement);
const summary = find("#summary", HTMLElement);
const addButton = find("#add", HTMLButtonElement);
const removeButton = find("#remove", HTMLButtonElement);
const [width, height, minSide, maxBoxes] = ["width", "height", "minSide", "maxBoxes"].map((name) =>
  Number(frame.dataset[name]),
);
/** @type {number[][]} */
const proposed = JSON.parse(find("#proposed", Element).textContent);

/** @type {HTMLElement[]} */
const views = [];
/** @type {Box[][]} */
const history = [];
let boxes = proposed.map(([left, top, right, bottom]) => ({ left, top, right, bottom }));
let chosen = 0;
/** @type {{ pointer: number, index: number, from: Point, edges?: string[], before: Box[] } | null} */
let drag = null;
/** @type {Point | null} */
let firstCorner = null;

function makeCentreBox() {
  const [x, y] = [width / 3, height / 3];
  return { left: x, top: y, right: width - x, bottom: height - y };
}

/** @param {Point} from @param {Point} to */
function span(from, to) {
  return {
    left: Math.min(from.x, to.x),
    top: Math.min(from.y, to.y),
    right: Math.max(from.x, to.x),
    bottom: Math.max(from.y, to.y),
  };
}

/** @param {Box} box */
function isLargeEnough(box) {
  return Math.min(box.right - box.left, box.bottom - box.top) >= minSide;
}

// With no edges named, the whole box moves.
/** @param {Box} box @param {number} across @param {number} down @param {string[]} edges */
function shift(box, across, down, edges = []) {
  if (!edges.length) {
    const [x, y] = [
      clamp(across, -box.left, width - box.right),
      clamp(down, -box.top, height - box.bottom),
    ];
    return { left: box.left + x, top: box.top + y, right: box.right + x, bottom: box.bottom + y };
  }
  const moved = {
    left: clamp(box.left + across, 0, box.right - minSide),
    top: clamp(box.top + down, 0, box.bottom - minSide),
    right: clamp(box.right + across, box.left + minSide, width),
    bottom: clamp(box.bottom + down, box.top + minSide, height),
  };
  const named = Object.entries(moved).filter(([edge]) => edges.includes(edge));
  return { ...box, ...Object.fromEntries(named) };
}

/** @param {HTMLElement} view @param {number} x @param {number} y */
function place(view, x, y) {
  Object.assign(view.style, { left: `${(100 * x) / width}%`, top: `${(100 * y) / height}%` });
}

function show() {
  while (views.length > boxes.length) views.pop()?.remove();
  while (views.length < boxes.length) views.push(frame.appendChild(copyTemplate(template)));
  chosen = clamp(chosen, 0, Math.max(0, boxes.length - 1));
  boxes.forEach(({ left, top, right, bottom }, index) => {
    const view = views[index];
    place(view, left, top);
    Object.assign(view.style, {
      width: `${(100 * (right - left)) / width}%`,
      height: `${(100 * (bottom - top)) / height}%`,
    });
    // The smaller box lies on top, so that one inside another can still be touched.
    view.style.zIndex = String(Math.round(width * height - (right - left) * (bottom - top)));
    view.setAttribute(
      "aria-label",
      readData(template, "label").replace("{number}", `${index + 1}`),
    );
    view.setAttribute("aria-current", String(index === chosen));
    find("*", Element, view).textContent = `${index + 1}`;
  });
  anchor.hidden = !firstCorner;
  if (firstCorner) place(anchor, firstCorner.x, firstCorner.y);
  saveButton.disabled = removeButton.disabled = !boxes.length;
  addButton.disabled = boxes.length >= maxBoxes;
  undoButton.disabled = !history.length;
  const count = readData(summary, "text").replace("{count}", `${boxes.length}`);
  if (summary.textContent !== count) summary.textContent = count;
}

/** @param {Box[]} changed */
function change(changed, before = boxes) {
  history.push(before);
  if (changed.length > before.length) chosen = changed.length - 1;
  boxes = changed;
  show();
  (views[chosen] ?? addButton).focus({ preventScroll: true });
}

/** @param {PointerEvent} event */
function toPicture({ clientX, clientY }) {
  const { left, top, width: shown } = frame.getBoundingClientRect();
  return {
    x: clamp(((clientX - left) * width) / shown, 0, width),
    y: clamp(((clientY - top) * width) / shown, 0, height),
  };
}

frame.addEventListener("pointerdown", (event) => {
  if (drag || event.button !== 0) return;
  const view = findTarget(event, ".box", HTMLElement);
  const index = firstCorner || !view ? -1 : views.indexOf(view);
  if (index < 0 && boxes.length >= maxBoxes) return;
  if (index >= 0) chosen = index;
  frame.setPointerCapture(event.pointerId);
  drag = {
    pointer: event.pointerId,
    index,
    from: toPicture(event),
    edges: findTarget(event, "[data-corner]", HTMLElement)?.dataset.corner?.split(" "),
    before: boxes,
  };
  show();
});

frame.addEventListener("pointermove", (event) => {
  if (drag?.pointer !== event.pointerId) return;
  const { index, from, edges, before } = drag;
  const to = toPicture(event);
  if (index >= 0)
    boxes = before.with(index, shift(before[index], to.x - from.x, to.y - from.y, edges));
  else boxes = isLargeEnough(span(from, to)) ? [...before, span(from, to)] : before;
  show();
});

frame.addEventListener("lostpointercapture", ({ pointerId }) => {
  if (drag?.pointer !== pointerId) return;
  const { index, from, before } = drag;
  const tapped = firstCorner && span(firstCorner, from);
  firstCorner = boxes === before && index < 0 && !tapped ? from : null;
  drag = null;
  if (boxes !== before) change(boxes, before);
  else if (tapped && isLargeEnough(tapped)) change([...boxes, tapped]);
  else show();
});

frame.addEventListener("focusin", (event) => {
  const view = findTarget(event, ".box", HTMLElement);
  if (view) chosen = views.indexOf(view);
  show();
});

frame.addEventListener("keydown", (event) => {
  if (["Delete", "Backspace"].includes(event.key)) removeButton.click();
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  const [across, down] = ARROWS[event.key].map((way) => way * KEY_STEP);
  change(
    boxes.with(
      chosen,
      shift(boxes[chosen], across, down, event.shiftKey ? ["right", "bottom"] : []),
    ),
  );
});

addButton.addEventListener("click", () => change([...boxes, makeCentreBox()]));
removeButton.addEventListener("click", () => change(boxes.toSpliced(chosen, 1)));
undoButton.addEventListener("click", () => {
  boxes = history.pop() ?? boxes;
  show();
});
saveButton.addEventListener("click", () => {
  const edges = boxes.map(({ left, top, right, bottom }) =>
    [left, top, right, bottom].map(Math.round),
  );
  save("split", JSON.stringify({ boxes: edges }), readData(frame, "done"));
});

frame.style.setProperty("--ratio", `${width / height}`);
show();
