// A mask as a list of steps, so that undoing is replaying all but the last.
//
// A step is a fresh start, `{ start: "plain" | "automatic" }`, or a stroke,
// `{ erases, width, points }`. The canvas is opaque white where the picture is kept.

export class Mask {
  steps = [];
  #starts;
  #context;

  static async load({ width, height, current, automatic }) {
    const [saved, found] = await Promise.all([current, automatic].map((url) => readMask(url, width, height)));
    return new Mask({ saved, automatic: found, plain: await readMask("", width, height) });
  }

  constructor(starts) {
    this.#starts = starts;
    this.#context = openCanvas(starts.saved.width, starts.saved.height);
    this.canvas = this.#context.canvas;
    this.#apply({ start: "saved" });
  }

  add(step) {
    this.steps.push(step);
    this.#apply(step);
  }

  extendStroke(point) {
    const stroke = this.steps.at(-1);
    stroke.points.push(point);
    this.#apply({ ...stroke, points: stroke.points.slice(-2) });
  }

  undo() {
    this.steps.pop();
    for (const step of [{ start: "saved" }, ...this.steps]) this.#apply(step);
  }

  toBlob() {
    return new Promise((resolve) => this.canvas.toBlob(resolve, "image/png"));
  }

  #apply({ start, erases, width, points }) {
    const context = this.#context;
    if (start) return context.putImageData(this.#starts[start], 0, 0);
    context.globalCompositeOperation = erases ? "destination-out" : "source-over";
    Object.assign(context, { fillStyle: "#fff", strokeStyle: "#fff", lineWidth: width, lineCap: "round", lineJoin: "round" });
    context.beginPath();
    // Not every browser draws a line of no length, so a stroke begins with a dot.
    context.arc(points[0].x, points[0].y, width / 2, 0, 2 * Math.PI);
    context.fill();
    context.beginPath();
    for (const { x, y } of points) context.lineTo(x, y);
    context.stroke();
  }
}

function openCanvas(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
}

// A stored mask is grey, and a canvas masks by opacity. With no file, everything is kept.
async function readMask(url, width, height) {
  const pixels = new ImageData(width, height);
  pixels.data.fill(255);
  if (!url) return pixels;
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const context = openCanvas(width, height);
  context.drawImage(image, 0, 0, width, height);
  const grey = context.getImageData(0, 0, width, height).data;
  for (let at = 0; at < grey.length; at += 4) pixels.data[at + 3] = grey[at + 1];
  return pixels;
}
