// A trip's outfits and its checklist, on the device.

import { find, findTarget, readData } from "../../site/dom.js";
import { showToast } from "../../site/toasts.js";
import { opened } from "../app/device.js";
import { fill, say } from "../app/fill.js";
import { sayOfDevice } from "../app/indicator.js";
import { startPage } from "../app/page.js";
import { label } from "../engine/language.js";
import { byName, describeItem, formatDate, listItems } from "./items.js";
import { describeTrip, listEntries, listTrips } from "./packing.js";

const SLOTS = readData(find("#words", HTMLElement), "slots").split(" ");

/** As each day now has them. @param {Sync.Records} records @param {Sync.Trip} trip */
function listOutfits({ outlook, choices }, trip) {
  return trip.outfits.map((planned) => {
    const day = outlook?.days.find(
      (each) => each.date === planned.date && each.trip_id === trip.id,
    );
    const part = day?.engagements.find((each) => each.activity === planned.occasion);
    const key = part?.key ?? `trip:${planned.occasion}`;
    const choice = choices.find((each) => each.date === planned.date && each.key === key);
    const found = [choice?.is_chosen ? [] : part?.stand_in_ids, choice?.item_ids];
    return { ...planned, item_ids: found.find((ids) => ids?.length) ?? planned.item_ids };
  });
}

/** @param {DeviceView} view @param {Sync.Trip} trip */
async function drawChecklist({ client, records }, trip) {
  const listed = listEntries(records, trip);
  /** @param {Sync.Item} item */
  const rank = (item) => SLOTS.indexOf(item.slot ?? "accessory");
  const pieces = listed
    .flatMap(({ entry, item }) => (item ? { entry, item } : []))
    .sort((a, b) => rank(a.item) - rank(b.item) || byName(a.item, b.item))
    .map(async ({ entry, item }) => {
      const count = trip.outfits.filter((outfit) => outfit.item_ids.includes(item.id)).length;
      const use = count ? say("outfits", { count }) : say("spare");
      return fill("entry", { ...(await describeItem(client, item)), entryId: entry.id, use });
    });
  const others = listed
    .filter(({ item }) => !item)
    .map(({ entry }) => fill("entry", { name: entry.text, entryId: entry.id }));
  return { pieces: await Promise.all(pieces), others };
}

/** @param {DeviceView} view @param {Sync.Trip["outfits"][number]} outfit */
async function drawOutfit({ client, records }, { date, occasion, item_ids }) {
  const items = listItems(records).filter((item) => item_ids.includes(item.id));
  const described = await Promise.all(items.map((item) => describeItem(client, item)));
  return fill("outfit", {
    day: formatDate(date, { weekday: "long", month: "short", day: "numeric" }),
    occasion: label(occasion),
    pieces: described.map((each) => fill("piece", each)),
  });
}

// Not one of the page's actions, since those ignore a second tap and ticks come in quick runs.
document.addEventListener("change", async (event) => {
  const box = findTarget(event, "[data-entry-id] input", HTMLInputElement);
  if (!box) return;
  const is_packed = box.checked;
  try {
    await (await opened)?.change({ action: "tick_entry", entry_id: box.value, is_packed });
  } catch (error) {
    box.checked = !is_packed;
    showToast(sayOfDevice("notStored"));
    throw error;
  }
});

// The page as last drawn, before its ticks were put in.
let drawn = "";

startPage({
  async draw(view) {
    const found = listTrips(view.records).find(({ id }) => id === view.uid);
    const trip = found && { ...found, outfits: listOutfits(view.records, found) };
    find("#missing", HTMLElement).hidden = Boolean(trip);
    if (!trip) return find("#view", Element).replaceChildren();
    const described = describeTrip(view.records, trip);
    document.title = `${described.town} · Wearly`;
    const page = fill("trip", {
      ...described,
      ...(await drawChecklist(view, trip)),
      outfits: await Promise.all(trip.outfits.map((outfit) => drawOutfit(view, outfit))),
    });
    // Replacing a box between a finger's press and its lift would lose that tick.
    const shape = page.outerHTML;
    if (shape !== drawn) find("#view", Element).replaceChildren(page);
    drawn = shape;
    for (const { entry } of listEntries(view.records, trip)) {
      find(`[value="${entry.id}"]`, HTMLInputElement).checked = entry.is_packed;
    }
    const { packed, total, progress } = described;
    find("#progress p", Element).textContent = total && packed === total ? say("done") : progress;
    Object.assign(find("#progress progress", Element), { max: total || 1, value: packed });
  },
});
