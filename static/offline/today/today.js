// Today, on the device.

import { find, findAll, findTarget, readData } from "../../site/dom.js";
import { fill } from "../app/fill.js";
import { startPage } from "../app/page.js";
import { readAsk, writeAsk } from "../dressing/asking.js";
import { dressFor } from "../dressing/dressed.js";
import { findPurpose } from "../engine/index.js";
import { DECISIONS } from "./deciding.js";
import { drawToday } from "./outfit.js";
import { drawPieceSheet } from "./sheet.js";
import { drawWeatherSheet } from "./weather.js";

const sheet = find("#sheet", HTMLDialogElement);
/** @type {{view: DeviceView, dressed: Dressed, markup: string} | null} */
let shown = null;
/** The view that was last asked for, which a slower drawing must not cover. @type {DeviceView | null} */
let latest = null;

/** @param {DeviceView} view */
function dressToday({ tables, records, query }) {
  return dressFor(tables, records, readAsk(tables, query, records.today));
}

/** @param {DeviceView} view */
async function draw(view) {
  latest = view;
  const dressed = await dressToday(view);
  const page = dressed.request.closet.length ? await drawToday(view, dressed) : fill("bare");
  if (view !== latest) return;
  const markup = page.outerHTML;
  // A sync that changes nothing here must not take away what is being typed or read.
  if (markup !== (shown?.markup ?? view.restored)) {
    const root = find("#view", Element);
    const open = findAll("details", HTMLDetailsElement, root).map((each) => each.open);
    for (const [index, fold] of findAll("details", HTMLDetailsElement, page).entries())
      fold.open = open[index];
    root.replaceChildren(page);
  }
  shown = { view, dressed, markup };
  return markup;
}

/** Another outfit, without asking the network for the page again. @param {string} address */
function go(address) {
  sheet.close();
  if (address !== location.pathname + location.search) history.pushState(null, "", address);
  scrollTo(0, 0);
}

/** @param {HTMLElement} content */
function openSheet(content) {
  sheet.replaceChildren(content);
  sheet.showModal();
}

document.addEventListener("click", async (event) => {
  if (!shown || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const { view, dressed } = shown;
  const link = findTarget(event, "a[data-asks]", HTMLAnchorElement);
  const opener = findTarget(event, "[data-piece]", HTMLElement);
  const worn =
    opener && dressed.result.outfit.find(({ piece }) => piece.id === readData(opener, "piece"));
  if (link || worn) event.preventDefault();
  if (worn) openSheet(await drawPieceSheet(view, dressed, worn));
  if (findTarget(event, "[data-picks-weather]", Element))
    openSheet(drawWeatherSheet(view.tables, dressed));
  if (!link) return;
  go(link.pathname + link.search);
  // The records have not changed, and reading them again would take longer than dressing.
  await draw({ ...(latest ?? view), query: new URLSearchParams(link.search) });
  findAll(".scroller [aria-current]", HTMLElement)[0]?.focus();
});

addEventListener("popstate", () => shown?.view.redraw());
// The app may have been left open overnight.
document.addEventListener("visibilitychange", () => document.hidden || shown?.view.redraw());

/** @type {NonNullable<DevicePage["actions"]>} */
const actions = {
  dress_me(fields) {
    const sentence = String(fields.get("sentence")).trim();
    if (!shown) return;
    const { view, dressed } = shown;
    // Typed under a funeral's outfit, "no heels" is about the funeral and not the usual day.
    const alone = findPurpose(view.tables, {
      ...dressed.request,
      event: null,
      everyday_request: sentence,
    });
    const during = dressed.result.situation ?? "";
    const isOnlyAWish = sentence && alone?.is_usual_day && alone.situation.name !== during;
    go(
      writeAsk(dressed, {
        sentence,
        occasion: isOnlyAWish ? during : "",
        event_id: "",
        pinned_ids: [],
      }),
    );
  },
};
for (const [name, decide] of Object.entries(DECISIONS)) {
  actions[name] = async (fields, view) => {
    if (sheet.open) scrollTo(0, 0);
    sheet.close();
    await decide(fields, view, await dressToday(view));
  };
}

startPage({ draw, actions });
