// The page about one piece, on the device. wardrobe/pages/piece.py is the server's.

import { find, findAll, readData } from "../../site/dom.js";
import { fill, say } from "../app/fill.js";
import { startPage } from "../app/page.js";
import { tell } from "../app/telling.js";
import { label } from "../engine/language.js";
import { setFields } from "./fields.js";
import { deleteItem, saveItem } from "./item-editing.js";
import { findItem, formatDate, listItems, nameItem, showPortrait } from "./items.js";

// What a move may set or clear, and so what its Undo puts back.
const WHEREABOUTS = /** @type {const} */ ([
  "availability",
  "place",
  "lent_to",
  "lent_on",
  "parted_as",
  "parted_on",
  "sold_for",
]);
const MOST_PLACES_OFFERED = 12;
// What the questions last showed. A sync with no news of it must not take away what is typed.
let shownWhereabouts = "";

/** @param {Sync.Item} item @returns {Partial<Sync.ItemFields>} */
const readWhereabouts = (item) =>
  Object.fromEntries(WHEREABOUTS.map((name) => [name, item[name] ?? null]));

/** @param {string | null | undefined} day */
const spellDay = (day) => day && formatDate(day, { dateStyle: "medium" });

/** @param {string | number | null | undefined} amount @param {Sync.Item} item */
function spellMoney(amount, { currency }) {
  if (amount === null || amount === undefined) return "";
  const cents = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  // Until it has synced, a price is as it was typed, such as "€60".
  if (Number.isNaN(Number(amount))) return `${amount}`;
  const figure = Number(amount).toLocaleString(document.documentElement.lang, cents);
  return `${figure} ${currency ?? ""}`.trim();
}

/** @param {Sync.Item} item @param {string[]} days the latest first */
function describeWears(item, days) {
  const count = days.length + item.earlier_wears;
  if (!count) return say("unworn");
  const worn = say(days.length ? "lastWorn" : "worn", { count, day: spellDay(days[0]) });
  const each = Number(item.price ?? Number.NaN) / count;
  return Number.isNaN(each) ? worn : `${worn} · ${say("cost", { cost: spellMoney(each, item) })}`;
}

/** @param {Sync.Item} item */
function showFacts(item) {
  const { lent_to, quantity, care, fabric, brand, size, notes } = item;
  const facts = {
    ...{ lent_to, quantity, care, fabric, brand, size, notes },
    place: item.availability !== "retired" && item.place,
    lent_on: spellDay(item.lent_on),
    parted_as: item.parted_as && label(item.parted_as),
    parted_on: spellDay(item.parted_on),
    purchased_on: spellDay(item.purchased_on),
    sold_for: spellMoney(item.sold_for, item),
    price: spellMoney(item.price, item),
  };
  for (const id of ["whereabouts", "facts"]) {
    find(`#${id}`, Element).replaceChildren(fill(`${id}-list`, facts));
  }
}

/** @param {Sync.Item} item @param {Sync.Records} records */
function listOutfits(item, { saved_outfits, items }) {
  const nameById = (/** @type {string} */ id) => nameItem(items.find((each) => each.id === id));
  return saved_outfits
    .filter(({ item_ids }) => item_ids.includes(item.id))
    .map(({ name, item_ids }) => name || item_ids.map(nameById).join(", "))
    .map((title) => fill("outfit", { title }))
    .reverse();
}

/** The fullest first. @param {Sync.Records} records */
function listPlaces(records) {
  /** @type {Map<string, number>} */
  const held = new Map();
  for (const { place, availability } of listItems(records)) {
    if (place && availability !== "retired") held.set(place, (held.get(place) ?? 0) + 1);
  }
  const ranked = [...held].sort((a, b) => b[1] - a[1] || a[0].localeCompare(b[0]));
  return ranked.slice(0, MOST_PLACES_OFFERED).map(([place]) => place);
}

/** @param {Sync.Item} item @param {Sync.Records} records */
function showWhereabouts(item, records) {
  for (const chip of findAll("[name=availability]", HTMLButtonElement)) {
    chip.ariaPressed = `${chip.value === item.availability}`;
  }
  for (const chip of findAll("#places button", Element)) chip.remove();
  find("#places", Element).append(...listPlaces(records).map((place) => fill("place", { place })));
  const now = readWhereabouts(item);
  if (shownWhereabouts === JSON.stringify(now)) return;
  shownWhereabouts = JSON.stringify(now);
  const { availability, ...answers } = now;
  for (const question of findAll("[data-asks]", HTMLDetailsElement)) {
    question.hidden = question.dataset.state !== availability;
    question.open = !Reflect.get(answers, readData(question, "asks"));
    for (const form of findAll("form", HTMLFormElement, question)) setFields(form, answers);
  }
}

/** Only what differs from the item, so that another device's edits to the rest survive. */
async function noteKeeping(/** @type {FormData} */ sent, /** @type {DeviceView} */ view) {
  const [item, { client, uid: item_id }] = [findItem(view), view];
  if (!item) return;
  if (sent.has("favorite")) {
    const fields = { favorite: sent.get("favorite") === "True" };
    return client.change({ action: "edit_item", item_id, fields });
  }
  if (sent.has("parted_as") && sent.get("parted_as") !== "sold") sent.set("sold_for", "");
  const answers = WHEREABOUTS.filter((name) => sent.has(name))
    .map((name) => /** @type {const} */ ([name, `${sent.get(name)}`.trim() || null]))
    .filter(([name, value]) => value !== (item[name] ?? null));
  /** @type {Partial<Sync.ItemFields>} */
  const fields = Object.fromEntries(answers);
  if (!answers.length) return tell(client, say("saved"));
  await client.change({ action: "edit_item", item_id, fields });
  const state = fields.availability;
  const text = state ? `${nameItem(item)}: ${label(state).toLowerCase()}.` : say("saved");
  // A device cannot take back a wash, which leaving the basket is.
  if (item.availability === "in_laundry" && state === "available") return tell(client, text);
  /** @type {Sync.Change} */
  const undo =
    item.availability === "available" && state === "in_laundry"
      ? { action: "take_out_of_basket", item_ids: [item_id] }
      : { action: "edit_item", item_id, fields: readWhereabouts(item) };
  tell(client, text, undo);
}

startPage({
  async draw(view) {
    const [item, { records }] = [findItem(view), view];
    await showPortrait(view.client, item);
    if (!item) return;
    const worn = records.wears.filter((wear) => wear.item_ids.includes(item.id));
    const days = [...new Set(worn.map((wear) => wear.date))].sort().reverse();
    find("#wears", Element).textContent = describeWears(item, days);
    Object.assign(find("#favorite", HTMLButtonElement), {
      ariaPressed: `${Boolean(item.favorite)}`,
      value: item.favorite ? "False" : "True",
    });
    find("#repair", HTMLElement).hidden = !item.repair;
    find("#repair span", Element).textContent = say("repair", { repair: item.repair });
    find("#wearing", HTMLElement).hidden = item.availability === "retired";
    find("#pin", HTMLAnchorElement).search = `?pin=${item.id}`;
    showWhereabouts(item, records);
    showFacts(item);
    find("#history", Element).replaceChildren(
      fill("past", { outfits: listOutfits(item, records), days: days.map(spellDay).join(" · ") }),
    );
  },

  actions: {
    item: saveItem,
    delete_item: deleteItem,
    set_availability: noteKeeping,
    note_keeping: noteKeeping,

    async finish_repair(_, view) {
      const { repair, notes } = findItem(view) ?? {};
      if (!repair) return;
      const line = say("mendedOn", { day: spellDay(view.records.today), repair });
      const edit = /** @type {const} */ ({ action: "edit_item", item_id: view.uid });
      const fields = { repair: null, notes: notes ? `${notes}\n${line}` : line };
      await view.client.change({ ...edit, fields });
      tell(view.client, say("mended"), { ...edit, fields: { repair, notes } });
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
