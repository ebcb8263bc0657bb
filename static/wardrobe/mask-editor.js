// The cut-out editor: one finger paints, and two zoom and pan.

import { find, findAll } from "../site/dom.js";
import { canReadCanvas, getContext } from "./canvas.js";
import { ARROWS, clamp, complain, save, saveButton, undoButton } from "./editor.js";
import { Mask } from "./mask.js";
import { Viewport } from "./viewport.js";

const ZOOM_STEP = 1.5;
const KEY_STEP = 8;
// Two fingers never land together. A stroke this young was the start of a pinch.
const PINCH_MS = 250;

const stage = find("#stage", HTMLElement);
const frame = find("#frame", HTMLElement);
const picture = find("#picture", HTMLImageElement);
const kept = find("#kept", HTMLCanvasElement);
const brush = find("#brush", HTMLElement);
const size = find("#size", HTMLInputElement);
frame.style.setProperty("--ratio", `${kept.width / kept.height}`);

// Where a canvas reads back as stripes, those would be saved over the cut-out.
const canPaint = await canReadCanvas();
find("#no-brush", HTMLElement).hidden = canPaint;
const viewport = new Viewport(stage, frame);
const [mask] = await Promise.all([
  Mask.load({
    width: kept.width,
    height: kept.height,
    ...(canPaint && { current: kept.dataset.mask, automatic: kept.dataset.automaticMask }),
  }),
  picture.decode(),
]).catch((error) => {
  complain();
  throw error;
});
/** @type {Map<number, Point>} */
const pointers = new Map();
/** @type {number | null} */
let strokeBegan = null;
let brushAt = viewport.middle;

function show() {
  const context = getContext(kept);
  context.globalCompositeOperation = "copy";
  context.drawImage(picture, 0, 0, kept.width, kept.height);
  context.globalCompositeOperation = "destination-in";
  context.drawImage(mask.canvas, 0, 0);
  saveButton.disabled = undoButton.disabled = !mask.steps.length;
}

function readTool() {
  return find("[name=tool]:checked", HTMLInputElement).value;
}

/** @param {Point} point */
function placeBrush(point) {
  const { left, top, right, bottom } = stage.getBoundingClientRect();
  brushAt = { x: clamp(point.x, left, right), y: clamp(point.y, top, bottom) };
  Object.assign(brush.style, { left: `${brushAt.x - left}px`, top: `${brushAt.y - top}px` });
  brush.style.setProperty("--size", `${size.value}px`);
  brush.hidden = readTool() === "move";
}

// The brush keeps its size on the screen, so zooming in also makes it finer.
/** @param {Point} point */
function toPicture({ x, y }) {
  const { left, top, width } = kept.getBoundingClientRect();
  const scale = kept.width / width;
  return { x: (x - left) * scale, y: (y - top) * scale, scale };
}

/** @param {Point} point */
function beginStroke(point) {
  if (!canPaint) return;
  const start = toPicture(point);
  mask.add({
    erases: readTool() === "erase",
    width: size.valueAsNumber * start.scale,
    points: [start],
  });
  show();
}

/** @param {Point} point */
function extendStroke(point) {
  mask.extendStroke(toPicture(point));
  show();
}

function undo() {
  mask.undo();
  show();
}

stage.addEventListener(
  "pointerdown",
  ({ pointerId, button, clientX: x, clientY: y, timeStamp }) => {
    if (button !== 0) return;
    stage.setPointerCapture(pointerId);
    pointers.set(pointerId, { x, y });
    if (strokeBegan !== null && timeStamp - strokeBegan < PINCH_MS) undo();
    strokeBegan = pointers.size === 1 && readTool() !== "move" ? timeStamp : null;
    if (strokeBegan !== null) beginStroke({ x, y });
    placeBrush({ x, y });
  },
);

stage.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
  const before = pointers.get(pointerId);
  const still = [...pointers.values()].find((each) => each !== before);
  placeBrush({ x, y });
  if (!before) return;
  pointers.set(pointerId, { x, y });
  if (strokeBegan !== null) return extendStroke({ x, y });
  brush.hidden = true;
  if (still) viewport.pinch(before, { x, y }, still);
  else viewport.panBy(x - before.x, y - before.y);
});

stage.addEventListener("lostpointercapture", ({ pointerId }) => {
  pointers.delete(pointerId);
  strokeBegan = null;
});
stage.addEventListener("pointerleave", () => (brush.hidden = true));

stage.addEventListener("wheel", (event) => {
  event.preventDefault();
  viewport.zoomBy(Math.exp(-event.deltaY / 400), { x: event.clientX, y: event.clientY });
});

stage.addEventListener("keydown", (event) => {
  if (!(event.key in ARROWS || event.key === " ")) return;
  event.preventDefault();
  const [across, down] = (ARROWS[event.key] ?? [0, 0]).map((way) => way * KEY_STEP);
  if (readTool() === "move") return viewport.panBy(-across, -down);
  const paints = event.shiftKey || event.key === " ";
  if (paints) beginStroke(brushAt);
  placeBrush({ x: brushAt.x + across, y: brushAt.y + down });
  if (paints) extendStroke(brushAt);
});

size.addEventListener("input", () => placeBrush(viewport.middle));
undoButton.addEventListener("click", undo);
find("#zoom-in", Element).addEventListener("click", () => viewport.zoomBy(ZOOM_STEP));
find("#zoom-out", Element).addEventListener("click", () => viewport.zoomBy(1 / ZOOM_STEP));

for (const button of findAll("[data-start]", HTMLElement)) {
  button.addEventListener("click", () => {
    const start = button.dataset.start === "plain" ? "plain" : "automatic";
    if (!canPaint) return save(start);
    mask.add({ start });
    show();
  });
}

saveButton.addEventListener("click", async () => {
  const last = mask.steps.at(-1);
  if (last && "start" in last) return save(last.start);
  const body = new FormData();
  body.append("mask", await mask.toBlob(), "mask.png");
  return save("mask", body);
});

show();
stage.toggleAttribute("data-ready", true);
