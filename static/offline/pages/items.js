// What the pages about items share.

import { find } from "../../site/dom.js";
import { fill } from "../app/fill.js";
import { sayOfDevice } from "../app/indicator.js";
import { locatePicture } from "../app/pictures.js";
import { label } from "../engine/language.js";

/** Everything outside the bin, newest first. @param {Sync.Records} records */
export const listItems = ({ items }) => items.filter((item) => !item.binned_at).reverse();

/** The one in the page's address. @param {DeviceView} view */
export const findItem = ({ records, uid }) => listItems(records).find((item) => item.id === uid);

/** @param {Sync.Item} one @param {Sync.Item} other */
export const byName = (one, other) => one.name.localeCompare(other.name);

/** A photo has no name until the server has read it. @param {Sync.Item | undefined} item */
export const nameItem = (item) => item?.name || sayOfDevice("unnamed");

/** @param {Sync.Closet} closet @param {Sync.Item} item */
export async function describeItem(closet, item) {
  return {
    id: item.id,
    name: nameItem(item),
    href: `/closet/${item.id}/`,
    picture: await locatePicture(closet, item),
    availability: item.availability,
    away: item.availability === "available" ? "" : label(item.availability),
    isUnsent: Boolean(item.has_waiting_photo),
  };
}

/**
 * Heads a page about one item, or says that the device does not have it.
 * @param {Sync.Closet} closet @param {Sync.Item | undefined} item
 */
export async function showPortrait(closet, item) {
  const whole = find("#item", HTMLElement);
  find("#missing", HTMLElement).hidden = Boolean(item);
  whole.hidden = !item;
  if (!item) return;
  const described = await describeItem(closet, item);
  document.title = `${described.name} · Wearly`;
  whole.dataset.itemId = item.id;
  find("#picture", Element).replaceChildren(fill("portrait", described));
  find("h1", Element, whole).textContent = described.name;
}

/** @param {string} date @param {Intl.DateTimeFormatOptions} parts */
export function formatDate(date, parts) {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, {
    ...parts,
    timeZone: "UTC",
  });
  return format.format(new Date(date));
}
