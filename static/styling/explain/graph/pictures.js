// Turns a garment's picture into a small square, since the library sizes by the shorter side.

import { canReadCanvas } from "../../../wardrobe/canvas.js";

const SIDE = 160;
const MARGIN = 4;

/** @type {Map<string, Promise<string>>} */
const squares = new Map();
const isReadable = canReadCanvas();

/**
 * A data URL, the picture's own if a canvas cannot be read, or none if the picture does not load.
 * @param {string} url
 * @param {string} outline Keeps a white shirt visible by day, and a black coat by night.
 */
export function squarePicture(url, outline) {
  const key = `${outline} ${url}`;
  const square = squares.get(key) ?? paint(url, outline).catch(() => "");
  squares.set(key, square);
  return square;
}

/** @param {string} url @param {string} outline */
async function paint(url, outline) {
  // A tap must not wait behind hundreds of these.
  const image = Object.assign(new Image(), { fetchPriority: "low" });
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src: url }));
  if (!(await isReadable)) return url;
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) return "";
  // Some browsers give a drawing no size of its own.
  const [wide, tall] = [image.naturalWidth || SIDE, image.naturalHeight || SIDE];
  const scale = (SIDE - 2 * MARGIN) / Math.max(wide, tall);
  const [width, height] = [wide * scale, tall * scale];
  Object.assign(pen, { shadowColor: outline, shadowBlur: MARGIN });
  pen.drawImage(image, (SIDE - width) / 2, (SIDE - height) / 2, width, height);
  return canvas.toDataURL();
}
