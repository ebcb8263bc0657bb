// Keeps the picture, the list and the panel of a graph in step.

import { copyTemplate, find, findAll, findTarget, readData } from "../../../site/dom.js";
import { Drawing } from "./drawing.js";

const panel = find("#graph-panel", HTMLElement);

/** @type {Drawing | undefined} */
let drawing;
/** The link in the list that opened the panel, where the keyboard goes back to. @type {HTMLElement | undefined} */
let opener;
let asking = new AbortController();

function draw() {
  drawing?.destroy();
  const [canvas] = findAll("[data-scene]", HTMLElement);
  drawing = canvas && new Drawing(canvas, JSON.parse(readData(canvas, "scene")), show);
  markShown();
}

function markShown() {
  const [details] = findAll("[data-node]", HTMLElement, panel);
  drawing?.select(details?.dataset.node ?? "");
}

/** Fills the panel, or empties it for an empty id. @param {string} id */
async function show(id) {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  const url = new URL(location.href);
  url.searchParams.set("show", id);
  if (!id) url.searchParams.delete("show");
  // Coming back from the item or the rule then finds the panel as it was left.
  history.replaceState(history.state, "", url);
  drawing?.select(id);
  if (!id) return panel.replaceChildren(copyTemplate(find("#graph-no-panel", HTMLTemplateElement)));
  const headers = { "HX-Request": "true", "HX-Target": panel.id };
  const answer = await fetch(url, { headers, signal, cache: "no-store" }).catch(() => null);
  const html = answer?.ok ? await answer.text().catch(() => "") : "";
  if (signal.aborted) return;
  // The whole page knows how to ask for a sign-in, or to say what went wrong.
  if (!html) return location.reload();
  panel.innerHTML = html;
  panel.scrollTop = 0;
}

document.addEventListener("click", async (event) => {
  const zoom = findTarget(event, "[data-zoom]", HTMLElement)?.dataset.zoom;
  if (zoom) return zoom === "fit" ? drawing?.fit() : drawing?.zoom(Number(zoom));
  const link = findTarget(event, "a[data-show]", HTMLElement);
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!panel.contains(link)) opener = link;
  await show(readData(link, "show"));
  const [heading] = findAll("h2", HTMLElement, panel);
  (heading ?? opener)?.focus({ preventScroll: true });
});

document.addEventListener("htmx:afterSwap", () => {
  if (!drawing?.canvas.isConnected) draw();
});
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
// A phone's address bar changes the height at every scroll, which needs no new layout.
addEventListener("resize", () => {
  if (drawing && drawing.canvas.clientWidth !== drawing.look.width) draw();
});

draw();
