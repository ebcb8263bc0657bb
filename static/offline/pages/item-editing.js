// Saving and deleting an item. Its own page does them too, for a form that is carried over to it.

import { find } from "../../site/dom.js";
import { say } from "../app/fill.js";
import { leaveAndTell } from "../app/telling.js";
import { listChanges } from "./item-form.js";
import { findItem, nameItem } from "./items.js";

/** @param {FormData} sent @param {DeviceView} view */
export async function saveItem(sent, view) {
  const { client, uid } = view;
  const fields = listChanges(find("[data-details]", HTMLElement), sent, findItem(view)?.tags ?? []);
  if (Object.keys(fields).length)
    await client.change({ action: "edit_item", item_id: uid, fields });
  leaveAndTell(`/closet/${uid}/`, say("saved"));
}

/** @param {FormData} _ @param {DeviceView} view */
export async function deleteItem(_, view) {
  const [{ client, uid: item_id }, name] = [view, nameItem(findItem(view))];
  await client.change({ action: "delete_item", item_id });
  leaveAndTell("/closet/", say("binned", { name }), { action: "restore_item", item_id });
}
