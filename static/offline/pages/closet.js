// The closet, on the device.

import { find } from "../../site/dom.js";
import { fill, say } from "../app/fill.js";
import { startPage } from "../app/page.js";
import { fold } from "../engine/words.js";
import { setFields } from "./fields.js";
import { describeItem, listItems } from "./items.js";
import { OPEN_FACETS, searchCloset } from "./search.js";

const filters = find(".filters", HTMLFormElement);
const asked = new URLSearchParams(location.search);
setFields(filters, { type: "", ...Object.fromEntries(asked) });
const more = find("details", HTMLDetailsElement, filters);
more.open = [...asked].some(([name, value]) => value && name !== "q" && name !== "type");

/** @param {Sync.Item[]} items */
function offerValues(items) {
  for (const name of OPEN_FACETS) {
    const select = find(`[name=${name}]`, HTMLSelectElement, filters);
    const offered = new Set([...select.options].map((option) => fold(option.value)));
    for (const value of items.flatMap((item) => item[name] ?? []).sort()) {
      if (!offered.has(fold(value))) select.add(new Option(value, value));
      offered.add(fold(value));
    }
  }
}

startPage({
  async draw({ client, records, tables, query, redraw }) {
    filters.oninput = filters.onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const chosen = [...new FormData(filters)].filter(([, value]) => value);
      history.replaceState(
        null,
        "",
        `?${new URLSearchParams(chosen.map(([n, v]) => [n, `${v}`]))}`,
      );
      redraw();
    };
    const items = listItems(records);
    offerValues(items);
    const matches = searchCloset(tables, records, query);
    const found = matches.filter((e) => query.get("availability") || e.availability !== "retired");
    const retired = find("#retired", HTMLAnchorElement);
    retired.hidden = !query.size || matches.length === found.length;
    retired.textContent = say("retired", { count: matches.length - found.length });
    retired.search = `${query}&availability=retired`;
    const described = await Promise.all(found.map((item) => describeItem(client, item)));
    find("#count", Element).textContent = say("pieces", { count: found.length });
    find(".tiles", Element).replaceChildren(...described.map((each) => fill("tile", each)));
    find(".empty", HTMLElement).hidden = found.length > 0;
  },
});
