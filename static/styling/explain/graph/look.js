// How nodes and edges look, as vis-network's options.

const INKS = [
  ...["ink", "muted", "edge", "line", "card", "ground", "accent", "accent-wash"],
  ...["layer-domain", "layer-user_behavior", "layer-runtime"],
];
// On the screen, in pixels. A smaller label waits until the map is zoomed in.
const CAPTION_TEXT = 13;
const SMALLEST_TEXT = 9;
// In the map's own units.
const TEXT = 12;
const LARGEST_CAPTION = 140;
const LABEL_WIDTH = 98;
const CAPTION_LETTERS = 14;

/**
 * The theme's colours as a canvas can use them: it knows neither variables nor `light-dark()`.
 * @param {HTMLElement} element
 */
export function readInks(element) {
  const inks = INKS.map((name) => {
    element.style.color = `var(--${name})`;
    return [name, getComputedStyle(element).color];
  });
  element.style.removeProperty("color");
  return Object.fromEntries(inks);
}

/** @param {SceneLook} look */
export function styleNetwork({ inks, font, isChart }) {
  return {
    autoResize: false,
    physics: false,
    layout: { improvedLayout: false },
    interaction: { dragNodes: false, dragView: !isChart, zoomView: !isChart, zoomSpeed: 0.6 },
    nodes: {
      chosen: { label: false },
      borderWidthSelected: 3,
      shapeProperties: { interpolation: false },
      font: { face: font, color: inks.ink },
      scaling: { label: { drawThreshold: SMALLEST_TEXT + 1, maxVisible: 16 } },
    },
    edges: {
      smooth: false,
      selectionWidth: 1.5,
      arrows: { to: { enabled: isChart, scaleFactor: 0.5 } },
    },
  };
}

/** @param {SceneNode} node @param {SceneLook} look */
export function styleNode(node, look) {
  const { inks, isChart, width } = look;
  const ink = inks[`layer-${node.layer}`];
  const common = { id: node.id, label: node.label, x: node.x * (isChart ? width : 1), y: node.y };
  if (isChart && !node.picture) {
    const isStrong = node.type !== "Rule";
    const background = node.layer === "runtime" ? inks["accent-wash"] : inks.card;
    return {
      ...common,
      shape: "box",
      margin: 7,
      widthConstraint: Math.min(170, width * 0.25 - 8),
      font: { size: width < 500 ? 12 : 14 },
      borderWidth: isStrong ? 1.5 : 1,
      color: {
        background,
        border: isStrong ? ink : inks.edge,
        highlight: { background: inks["accent-wash"], border: inks.accent },
      },
    };
  }
  const fill = node.picture ? inks.line : ink;
  return {
    ...common,
    shape: "dot",
    size: measureNode(node, look),
    opacity: node.isFaded ? 0.4 : 1,
    borderWidth: 0,
    color: { background: fill, border: fill, highlight: { background: fill, border: inks.accent } },
    widthConstraint: { maximum: LABEL_WIDTH },
    font: { size: TEXT, strokeWidth: 3, strokeColor: inks.ground, vadjust: -3 },
  };
}

/** Captions stand in for names until those can be read. @param {SceneCaption} caption @param {SceneLook} look */
export function styleCaption({ label, x, y }, look) {
  const size = Math.min(CAPTION_TEXT / look.scale, LARGEST_CAPTION);
  const lines = Math.ceil(label.length / CAPTION_LETTERS);
  return {
    shape: "text",
    label,
    x,
    y: y + (lines * size) / 2,
    margin: 1,
    hidden: hasNames(look),
    widthConstraint: { maximum: 0.58 * CAPTION_LETTERS * size },
    font: { size, strokeWidth: size / 4, strokeColor: look.inks.ground },
  };
}

/** @param {SceneEdge} edge @param {SceneLook} look */
export function styleEdge([from, to, stroke], { inks, scale }) {
  const width = 1 / Math.max(scale, 0.5);
  const isToday = from.startsWith("outfit:");
  return {
    from,
    to,
    width,
    dashes: stroke === "dashed" && [5 * width, 5 * width],
    color: {
      color: isToday ? inks.accent : inks.edge,
      highlight: inks.accent,
      opacity: stroke === "faint" ? 0.16 : 0.55,
    },
  };
}

/**
 * Numbers the rules, whose names cannot be read from afar.
 * @param {CanvasRenderingContext2D} pen
 * @param {SceneNode[]} nodes
 * @param {SceneLook} look
 */
export function paintMarks(pen, nodes, { inks, font, isChart }) {
  if (isChart) return;
  Object.assign(pen, { fillStyle: inks.card, textAlign: "center", textBaseline: "middle" });
  pen.font = `600 ${2.2 * TEXT}px ${font}`;
  for (const { mark, x, y } of nodes) if (mark) pen.fillText(mark, x, y + 2);
}

/** @param {SceneLook} look */
export function hasNames({ scale }) {
  return TEXT * scale >= SMALLEST_TEXT;
}

/** The radius follows the weight. @param {SceneNode} node @param {SceneLook} look */
export function measureNode({ picture, weight }, look) {
  const radius = picture ? 29 + 9 * weight : 18 + 7 * weight;
  return hasNames(look) ? 0.72 * radius : radius;
}
