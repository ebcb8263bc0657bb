// Paints one scene with vis-network, which a plain script has put in the global `vis`.

import * as looks from "./look.js";
import { squarePicture } from "./pictures.js";

const MARGIN = 60;
const CLOSEST = 1.25;
// Each change repaints the whole map, so pictures join it in a few batches.
const BATCHES = 6;

export class Drawing {
  /** @type {number[]} */
  #revealed = [];
  #isGone = false;

  /**
   * @param {HTMLElement} canvas
   * @param {Scene} scene
   * @param {(id: string) => void} onChoose Gets an empty id for a tap on nothing.
   */
  constructor(canvas, scene, onChoose) {
    const [left, right] = findRange(scene.nodes.map((node) => node.x));
    const [top, bottom] = findRange([...scene.nodes, ...scene.captions].map((each) => each.y));
    const tall = 1.03 * (bottom - top);
    canvas.toggleAttribute("data-chart", scene.isChart);
    if (scene.isChart) canvas.style.height = `${tall}px`;
    const { clientWidth: width, clientHeight: height } = canvas;
    const scale = scene.isChart ? 1 : Math.min(CLOSEST, width / (right - left), height / tall);
    const x = scene.isChart ? width / 2 : (left + right) / 2;
    this.fitted = { position: { x, y: top + tall / 2 }, scale };
    this.canvas = canvas;
    this.scene = scene;
    const font = getComputedStyle(canvas).fontFamily;
    /** @type {SceneLook} */
    this.look = { inks: looks.readInks(canvas), font, width, scale, isChart: scene.isChart };
    const nodes = scene.nodes.map((node) => looks.styleNode(node, this.look));
    this.nodes = new vis.DataSet([...nodes, ...this.#styleCaptions()]);
    this.edges = new vis.DataSet(this.#styleEdges(([, , stroke]) => stroke !== "unseen"));
    const data = { nodes: this.nodes, edges: this.edges };
    this.network = new vis.Network(canvas, data, looks.styleNetwork(this.look));
    this.network.on("click", ({ nodes: [id = ""] }) =>
      onChoose(typeof id === "number" ? scene.captions[id].hub : id),
    );
    this.network.on("afterDrawing", (pen) => looks.paintMarks(pen, scene.nodes, this.look));
    this.network.on("zoom", () => this.#makeRoomForNames());
    this.fit();
    this.#addPictures();
  }

  fit() {
    this.network.moveTo(this.fitted);
    this.#makeRoomForNames();
  }

  /** Towards the selected node, if there is one. @param {number} factor */
  zoom(factor) {
    const [selected] = this.network.getSelectedNodes();
    const node = this.scene.nodes.find(({ id }) => id === selected);
    const scale = this.network.getScale() * factor;
    this.network.moveTo(node ? { scale, position: { x: node.x, y: node.y } } : { scale });
    this.#makeRoomForNames();
  }

  /** Marks a node and all of its edges. An id that is not drawn clears the mark. @param {string} id */
  select(id) {
    const unseen = this.#styleEdges((edge) => edge[2] === "unseen" && edge.includes(id));
    this.network.selectNodes([]);
    this.edges.remove(this.#revealed);
    this.edges.add(unseen);
    this.#revealed = unseen.map((edge) => edge.id);
    if (this.scene.nodes.some((node) => node.id === id)) this.network.selectNodes([id]);
  }

  destroy() {
    this.#isGone = true;
    this.network.destroy();
  }

  #makeRoomForNames() {
    const look = { ...this.look, scale: this.network.getScale() };
    if (looks.hasNames(look) === looks.hasNames(this.look)) return;
    this.look = look;
    const sizes = this.scene.nodes.map((node) => ({
      id: node.id,
      size: looks.measureNode(node, look),
    }));
    const captions = this.scene.captions.map((_, id) => ({ id, hidden: looks.hasNames(look) }));
    this.nodes.update([...sizes, ...captions]);
  }

  /** A caption's id is its index, where a node's is text. */
  #styleCaptions() {
    return this.scene.captions.map((each, id) => ({ id, ...looks.styleCaption(each, this.look) }));
  }

  /** @param {(edge: SceneEdge) => boolean} isWanted */
  #styleEdges(isWanted) {
    return this.scene.edges.flatMap((edge, id) =>
      isWanted(edge) ? [{ id, ...looks.styleEdge(edge, this.look) }] : [],
    );
  }

  async #addPictures() {
    /** @type {object[]} */
    const ready = [];
    const flush = () => this.#isGone || this.nodes.update(ready.splice(0));
    const pictured = this.scene.nodes.filter((node) => node.picture);
    await Promise.all(
      pictured.map(async ({ id, picture }) => {
        const image = await squarePicture(picture, this.look.inks.muted);
        if (image) ready.push({ id, shape: "image", image });
        if (ready.length > pictured.length / BATCHES) flush();
      }),
    );
    flush();
    this.canvas.toggleAttribute("data-drawn", true);
  }
}

/** @param {number[]} values */
function findRange(values) {
  return [Math.min(...values) - MARGIN, Math.max(...values) + MARGIN];
}
