// Canvases to draw on.

const PROBE_SIDE = 32;
// Some browsers add noise that no eye can see, and that does no harm.
const HARMLESS_NOISE = 8;

/** A browser that resists fingerprinting gives stripes, or a blank, for what a canvas holds. */
export async function canReadCanvas() {
  const drawn = new ImageData(PROBE_SIDE, PROBE_SIDE);
  drawn.data.set(drawn.data.map((_, at) => (at % 4 === 3 ? 255 : at % 251)));
  const [first, second] = [0, 1].map(() => openCanvas(PROBE_SIDE, PROBE_SIDE));
  first.putImageData(drawn, 0, 0);
  const copy = await encode(first.canvas, "image/png")
    .then(createImageBitmap)
    .catch(() => null);
  if (copy) second.drawImage(copy, 0, 0);
  const { data } = second.getImageData(0, 0, PROBE_SIDE, PROBE_SIDE);
  return data.every((value, at) => Math.abs(value - drawn.data[at]) <= HARMLESS_NOISE);
}

/** @param {HTMLCanvasElement} canvas */
export function getContext(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("The browser gave no canvas to draw on");
  return context;
}

/** @param {number} width @param {number} height */
export function openCanvas(width, height) {
  return getContext(Object.assign(document.createElement("canvas"), { width, height }));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} type
 * @param {number} [quality]
 * @returns {Promise<Blob>}
 */
export function encode(canvas, type, quality) {
  return new Promise((resolve, reject) =>
    canvas.toBlob(
      (blob) => (blob ? resolve(blob) : reject(new Error("The canvas could not be encoded"))),
      type,
      quality,
    ),
  );
}
