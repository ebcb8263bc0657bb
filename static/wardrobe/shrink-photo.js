// Shrinks a very large photo before it is sent, where the browser can do so without harm.

import { hashBytes } from "../offline/sync/ids.js";
import { canReadCanvas, encode, openCanvas } from "./canvas.js";

const WORTH_SHRINKING_BYTES = 3 * 1024 * 1024;
// As much as the server keeps.
const LONG_SIDE = 2048;
const JPEG_QUALITY = 0.92;
// Decoding more could kill a phone's tab, whereas the server decodes a JPEG at an eighth of its size.
const MAX_PIXELS = 65_000_000;
const MAX_BYTES = 128 * 1024 * 1024;

// A browser would draw half a file without complaint. The server says what is wrong with it.
/** @type {Record<string, (bytes: Uint8Array) => boolean>} */
const IS_WHOLE = {
  "image/jpeg": (bytes) => findLast(bytes, [0xff, 0xd9]) > findLast(bytes, [0xff, 0xda]),
  "image/png": (bytes) => findLast(bytes.subarray(-64), [0x49, 0x45, 0x4e, 0x44]) >= 0,
};

/** @type {Promise<unknown>} */
let previous = Promise.resolve();

// Over plain HTTP a browser will not hash, so there the original goes, and still counts once.
/** @param {File} file @returns {Promise<PhotoToSend>} */
export function shrinkPhoto(file) {
  const original = { blob: file };
  const isWorthIt =
    file.type in IS_WHOLE && file.size > WORTH_SHRINKING_BYTES && file.size < MAX_BYTES;
  if (!isWorthIt || !crypto.subtle) return Promise.resolve(original);
  // One at a time, since a decoded photo takes a great deal of memory.
  const shrunk = previous.then(async () => (await shrink(file).catch(() => null)) ?? original);
  previous = shrunk;
  return shrunk;
}

/** @param {File} file */
async function shrink(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!IS_WHOLE[file.type](bytes) || !(await canReadCanvas())) return null;
  const url = URL.createObjectURL(file);
  const blob = await redraw(url, file.type).finally(() => URL.revokeObjectURL(url));
  if (!blob || blob.size >= file.size) return null;
  return { blob, sha256: await hashBytes(bytes) };
}

// An <img> is turned by its EXIF orientation, a canvas converts to sRGB, and a PNG stays a PNG.
/** @param {string} url @param {string} type */
async function redraw(url, type) {
  const image = new Image();
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src: url }));
  const scale = LONG_SIDE / Math.max(image.width, image.height);
  if (scale >= 1 || image.width * image.height > MAX_PIXELS) return null;
  await image.decode();
  const [width, height] = [image.width, image.height].map((side) =>
    Math.max(1, Math.round(side * scale)),
  );
  const context = openCanvas(width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  return encode(context.canvas, type, JPEG_QUALITY);
}

/** @param {Uint8Array} bytes @param {number[]} marker */
function findLast(bytes, marker) {
  return bytes.findLastIndex((_, at) =>
    marker.every((byte, offset) => bytes[at + offset] === byte),
  );
}
