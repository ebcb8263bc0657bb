// What the pages that list items share.

import { sayOfDevice } from "../app/indicator.js";
import { locatePicture } from "../app/pictures.js";
import { label } from "../engine/language.js";

/** Everything outside the bin, newest first. @param {Sync.Records} records */
export const listItems = ({ items }) => items.filter((item) => !item.binned_at).reverse();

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

/** @param {string} date @param {Intl.DateTimeFormatOptions} parts */
export function formatDate(date, parts) {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, {
    ...parts,
    timeZone: "UTC",
  });
  return format.format(new Date(date));
}
