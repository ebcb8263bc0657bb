// Runs a page that the device draws. types.d.ts says how one plugs in.

import { findAll, findTarget } from "../../site/dom.js";
import { showToast } from "../../site/toasts.js";
import { dropNote, readNote } from "../caches.js";
import { first, opened, TABLES, TABLES_VERSION } from "./device.js";
import { sayOfDevice } from "./indicator.js";
import { awaitPaint, holdTaps, keepDrawing, nameDrawing, showLastDrawing } from "./last-drawing.js";

const ID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/;
const CONTROLS = "#main :is(a, button, input, select, summary)";

/** @param {DevicePage} page */
export function startPage(page) {
  first.drawing = run(page).catch(reportError);
}

/** @param {DevicePage} page */
async function run(page) {
  const [opening, carried] = await Promise.all([opened, readNote("carried")]);
  if (!opening) return startAfresh();
  const client = opening;
  let last = carried ? null : await showLastDrawing(client);
  const releaseTap = last && holdTaps();
  if (last) await awaitPaint();
  // All at once. The status is first, so that no write after it goes unseen.
  let [{ revision }, tablesVersion, held] = await Promise.all([
    client.readStatus(),
    client.recall(TABLES_VERSION),
    client.recall(TABLES),
  ]);
  if (!held) return startAfresh();
  const tables = /** @type {DeviceTables} */ (held);
  let drawing = Promise.resolve();
  let [isActing, isStoring] = [false, false];

  /** @returns {Promise<DeviceView>} */
  const look = async () => ({
    client,
    records: await client.read(),
    tables,
    uid: location.pathname.match(ID)?.[0] ?? "",
    query: new URLSearchParams(location.search),
    restored: last?.markup,
    redraw,
  });

  async function draw() {
    const [[stamp], view] = await Promise.all([client.readStamp(), look()]);
    const name = nameDrawing(tablesVersion, view.query);
    const markup = await page.draw(view);
    if (!name || typeof markup !== "string") return;
    const isKept = last?.name === name && last.stamp === stamp && last.markup === markup;
    last = { name, stamp, markup };
    if (!isKept) awaitPaint().then(() => keepDrawing(client, { name, stamp, markup }));
  }

  /** One at a time, so that a slow drawing cannot land on top of a later one. */
  function redraw() {
    drawing = drawing.then(() => keepFocus(draw)).catch(reportError);
    return drawing;
  }

  /** A second tap while the first is being stored does nothing. */
  async function act(/** @type {string} */ name, /** @type {FormData} */ fields) {
    if (isActing) return;
    isActing = isStoring = true;
    try {
      await page.actions?.[name](fields, await look());
    } catch (error) {
      showToast(sayOfDevice("notStored"));
      throw error;
    } finally {
      isStoring = false;
      await redraw();
      isActing = false;
    }
  }

  document.addEventListener("submit", (event) => {
    const form = findTarget(event, "form", HTMLFormElement);
    const name = event.submitter?.dataset.action ?? form?.dataset.action;
    if (!form || !name) return;
    event.preventDefault();
    act(name, new FormData(form, event.submitter));
  });
  document.addEventListener("click", (event) => {
    const button = findTarget(event, "button[data-action]", HTMLButtonElement);
    if (!button?.dataset.action || (button.form && button.type === "submit")) return;
    act(button.dataset.action, gather(button.name ? [[button.name, button.value]] : []));
  });

  if (carried && page.actions?.[carried.route] && (await dropNote("carried"))) {
    await act(carried.route, gather(carried.fields)).catch(reportError);
  }
  await redraw();
  client.subscribe((status) => {
    // An action's first change must not show a page whose buttons would do nothing yet.
    if (status.account && status.revision !== revision && !isStoring) redraw();
    revision = status.revision;
  });
  document.documentElement.toggleAttribute("data-drawn", true);
  releaseTap?.();
}

/** The browser has dropped the closet, or it is now another account's. The server must answer. */
async function startAfresh() {
  if (await dropNote("standing")) location.reload();
}

/** @param {[string, string][]} entries */
function gather(entries) {
  const fields = new FormData();
  for (const [name, value] of entries) fields.append(name, value);
  return fields;
}

/** If drawing replaces the control in use, the focus passes to whichever takes its place. */
async function keepFocus(/** @type {() => Promise<void>} */ draw) {
  const focused = document.activeElement;
  const place = findAll(CONTROLS, Element).indexOf(focused ?? document.body);
  await draw();
  if (place < 0 || focused?.isConnected || document.activeElement !== document.body) return;
  findAll(CONTROLS, HTMLElement)[place]?.focus({ preventScroll: true });
}
