// The closet, on the device.

import { find } from "../../site/dom.js";
import { fill, say } from "../app/fill.js";
import { startPage } from "../app/page.js";
import { setFields } from "./fields.js";
import { describeItem, listItems } from "./items.js";
import { searchItems } from "./search.js";

const filters = find(".filters", HTMLFormElement);
const asked = new URLSearchParams(location.search);
setFields(filters, { type: "", ...Object.fromEntries(asked) });
const more = find("details", HTMLDetailsElement, filters);
more.open = ["color", "tag", "season", "availability"].some((name) => asked.get(name));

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
    const found = searchItems(listItems(records), query, tables.vocabulary.kinds);
    const described = await Promise.all(found.map((item) => describeItem(client, item)));
    find("#count", Element).textContent = say("pieces", { count: found.length });
    find(".tiles", Element).replaceChildren(...described.map((each) => fill("tile", each)));
    find(".empty", HTMLElement).hidden = found.length > 0;
  },
});
