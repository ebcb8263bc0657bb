// Keeps what a page last drew, so that it shows at once when nothing that it depends on has changed.

import { find, findTarget } from "../../site/dom.js";
import { TABLES_VERSION, UNVERSIONED } from "./device.js";

export const LAST_DRAWING = "lastDrawing";
// A tab that is out of sight is never painted.
const LONGEST_PAINT_MS = 200;

// A digest of the shell with its script and styles. Only a joined shell has one.
const shellVersion = document.querySelector("meta[name=shell-version]")?.getAttribute("content");

/** @typedef {{ name: string, stamp: string, markup: string }} Drawing */

/**
 * All that a drawing depends on, apart from what the closet's stamp covers.
 * @param {unknown} tablesVersion @param {URLSearchParams} query
 */
export function nameDrawing(tablesVersion, query) {
  if (!shellVersion || !tablesVersion || tablesVersion === UNVERSIONED) return null;
  const { locale } = new Intl.DateTimeFormat([], { timeZone: "UTC" }).resolvedOptions();
  return JSON.stringify([shellVersion, tablesVersion, location.pathname, `${query}`, locale]);
}

/**
 * Puts it on the page if drawing again would give the same, and returns it.
 * @param {Sync.Closet} closet
 */
export async function showLastDrawing(closet) {
  if (!shellVersion) return null;
  const [stamp, held, tablesVersion] = await closet.readStamp(LAST_DRAWING, TABLES_VERSION);
  const last = /** @type {Drawing | undefined} */ (held);
  const query = new URLSearchParams(location.search);
  if (last?.stamp !== stamp || last.name !== nameDrawing(tablesVersion, query)) return null;
  find("#view", Element).innerHTML = last.markup;
  return last;
}

/** @param {Sync.Closet} closet @param {Drawing} drawing */
export async function keepDrawing(closet, drawing) {
  const reread = Object.assign(document.createElement("template"), { innerHTML: drawing.markup });
  // A waiting photo's address dies with the page, and some trees cannot be written as markup.
  if (drawing.markup.includes('"blob:') || reread.innerHTML !== drawing.markup) return;
  // A full disk only costs the next opening its head start.
  await closet.keepIfUnchanged(drawing.stamp, LAST_DRAWING, drawing).catch(() => {});
}

/** Holds the last tap on the drawing, until the function that is returned carries it out. */
export function holdTaps() {
  const holding = new AbortController();
  const [view, options] = [find("#view", HTMLElement), { capture: true, signal: holding.signal }];
  /** @type {HTMLElement | null} */
  let tapped = null;
  /** @param {Event} event @param {HTMLElement | null} target */
  function hold(event, target) {
    if (!target) return;
    event.preventDefault();
    event.stopPropagation();
    tapped = target;
    view.ariaBusy = "true";
  }
  view.addEventListener(
    "click",
    (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      hold(event, findTarget(event, "a, button", HTMLElement));
    },
    options,
  );
  view.addEventListener("submit", (e) => hold(e, findTarget(e, "form", HTMLElement)), options);
  return () => {
    holding.abort();
    view.ariaBusy = null;
    // If the page has changed meanwhile, the tap was meant for something else.
    if (!tapped?.isConnected) return;
    if (tapped instanceof HTMLFormElement) tapped.requestSubmit();
    else tapped.click();
  };
}

/** @returns {Promise<void>} */
export function awaitPaint() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, LONGEST_PAINT_MS);
  });
}
