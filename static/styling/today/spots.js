// The geometry of the canvas, in shares of its frame. `Spot` in styling/today/flatlay.py is its twin.

/** @typedef {{item_id: string, x: number, y: number, size: number}} Spot */

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * The width and height of the piece's picture at size 1, where one of them spans the frame.
 * @param {HTMLElement} piece
 */
function measureShape(piece) {
  const [picture, frame] = [piece.querySelector("img"), piece.parentElement];
  if (!picture?.naturalWidth || !frame) return { width: 1, height: 1 };
  const width = picture.naturalWidth / frame.clientWidth;
  const height = picture.naturalHeight / frame.clientHeight;
  return { width: width / Math.max(width, height), height: height / Math.max(width, height) };
}

/**
 * The spot in which the stylesheet shows a piece that nobody has moved, and how high it lies.
 * @param {HTMLElement} piece @param {DOMRect} frame
 */
export function measureAutomatic(piece, frame) {
  piece.removeAttribute("style");
  const [box, shape] = [piece.getBoundingClientRect(), measureShape(piece)];
  const [width, height] = [box.width / frame.width, box.height / frame.height];
  const size = Math.min(width / shape.width, height / shape.height);
  const read = (/** @type {string} */ name) => +getComputedStyle(piece).getPropertyValue(name);
  const top =
    (box.top - frame.top) / frame.height + (height - size * shape.height) * read("--rest");
  return {
    x: (box.left - frame.left) / frame.width + width / 2,
    y: top + (size * shape.height) / 2,
    size,
    depth: read("--depth"),
  };
}

/**
 * Wholly inside the frame, and in the whole per cents that every other page shows.
 * @param {HTMLElement} piece @param {Spot} spot @param {number} smallest
 * @returns {Spot}
 */
export function settle(piece, spot, smallest) {
  const round = (/** @type {number} */ share) => Math.round(share * 100) / 100;
  const size = round(clamp(spot.size, smallest, 1));
  const { width, height } = measureShape(piece);
  const inside = (/** @type {number} */ centre, /** @type {number} */ span) =>
    round(clamp(centre, span / 2, 1 - span / 2));
  const [x, y] = [inside(spot.x, size * width), inside(spot.y, size * height)];
  return { item_id: spot.item_id, x, y, size };
}

/**
 * The element becomes no larger than its picture, so that a tap beside it reaches what is below.
 * @param {HTMLElement} piece @param {Spot} spot @param {number} layer
 */
export function place(piece, { x, y, size }, layer) {
  const shape = measureShape(piece);
  const [width, height] = [size * shape.width, size * shape.height];
  const shares = { left: x - width / 2, top: y - height / 2, width, height };
  for (const [name, share] of Object.entries(shares)) {
    piece.style.setProperty(name, `${share * 100}%`);
  }
  piece.style.zIndex = `${layer}`;
}
