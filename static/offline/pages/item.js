// One item, on the device.

import { find, findAll } from "../../site/dom.js";
import { keepTyping } from "../../site/drafts.js";
import { fill, say } from "../app/fill.js";
import { startPage } from "../app/page.js";
import { leaveAndTell, tell } from "../app/telling.js";
import { label } from "../engine/language.js";
import { checkFields, listChanges, showItem } from "./item-form.js";
import { describeItem, formatDate, listItems, nameItem } from "./items.js";

const form = find("#edit", HTMLFormElement);
// A sync must not take away what the person is typing.
let isEditing = false;
let isFirstDrawing = true;

form.addEventListener("input", () => {
  isEditing = true;
  checkFields(form);
  const ownKind = find("[name=new_kind]", HTMLInputElement, form).value.trim();
  find("[name=slot]", HTMLSelectElement, form).required = Boolean(ownKind);
});
// A browser cannot point at a field inside a closed fold.
form.addEventListener(
  "invalid",
  ({ target }) => target instanceof Element && target.closest("details")?.setAttribute("open", ""),
  { capture: true },
);

/** @param {DeviceView} view */
const findItem = ({ records, uid }) => listItems(records).find((item) => item.id === uid);

/** @param {Sync.Item} item @param {Sync.Wear[]} wears */
function describeWears(item, wears) {
  const worn = wears.filter((wear) => wear.item_ids.includes(item.id));
  const dates = [...new Set(worn.map((wear) => wear.date))].sort();
  const [count, last] = [dates.length + item.earlier_wears, dates.at(-1)];
  if (!last) return count ? say("worn", { count }) : say("unworn");
  return say("lastWorn", { count, day: formatDate(last, { dateStyle: "medium" }) });
}

startPage({
  async draw(view) {
    const item = findItem(view);
    find("#missing", HTMLElement).hidden = Boolean(item);
    const whole = find("#item", HTMLElement);
    whole.hidden = !item;
    if (!item) return;
    const described = await describeItem(view.client, item);
    document.title = `${described.name} · Wearly`;
    whole.dataset.itemId = item.id;
    find("#picture", Element).replaceChildren(fill("portrait", described));
    find("h1", Element, whole).textContent = described.name;
    find("#wears", Element).textContent = describeWears(item, view.records.wears);
    find("#pin", HTMLAnchorElement).search = `?pin=${item.id}`;
    for (const chip of findAll("[name=availability]", HTMLButtonElement)) {
      chip.ariaPressed = `${chip.value === item.availability}`;
    }
    if (!isEditing) showItem(form, item);
    if (isFirstDrawing) keepTyping(form);
    isFirstDrawing = false;
  },

  actions: {
    async item(sent, view) {
      const { client, uid } = view;
      const fields = listChanges(form, sent, findItem(view)?.tags ?? []);
      if (Object.keys(fields).length) {
        await client.change({ action: "edit_item", item_id: uid, fields });
      }
      isEditing = false;
      find("[data-unsaved]", HTMLElement, form).hidden = true;
      tell(client, say("saved"));
    },

    async set_availability(sent, view) {
      const availability = `${sent.get("availability")}`;
      await view.client.change({
        action: "edit_item",
        item_id: view.uid,
        fields: { availability },
      });
      tell(view.client, `${nameItem(findItem(view))}: ${label(availability).toLowerCase()}.`);
    },

    async delete_item(_, view) {
      const [{ client, uid: item_id }, name] = [view, nameItem(findItem(view))];
      await client.change({ action: "delete_item", item_id });
      const undo = /** @type {const} */ ({ action: "restore_item", item_id });
      leaveAndTell("/closet/", say("binned", { name }), undo);
    },

    async wear(_, { client, records, uid }) {
      const [date, wear_id] = [records.today, crypto.randomUUID()];
      if (records.wears.some((wear) => wear.date === date && wear.item_ids.includes(uid))) {
        return tell(client, say("wornAlready"));
      }
      await client.change({ action: "record_wear", wear_id, item_ids: [uid], date });
      tell(client, say("wornToday"), { action: "delete_wear", wear_id });
    },
  },
});
