// What the buttons on Today do. Each is named for the route that does the same on the server.

import { say } from "../app/fill.js";
import { tell } from "../app/telling.js";
import { listIds } from "../dressing/outfits.js";
import { findOutfitWithout, findSwappedOutfit } from "../dressing/swapping.js";
import { listOnce } from "../engine/order.js";
import { listNames } from "./parts.js";

/** @type {Record<string, (fields: FormData, view: DeviceView, dressed: Dressed) => Promise<void>>} */
export const DECISIONS = {
  /** The form names what the person saw, which a sync may have changed since. */
  async wear(fields, { client }, dressed) {
    const { ask, result } = dressed;
    const item_ids = fields.getAll("item").map(String);
    await client.change({
      action: "record_wear",
      item_ids,
      date: ask.on,
      occasion: result.occasion,
      event: result.title.slice(0, 200),
    });
    await client.change(writeSettling(dressed, item_ids));
  },

  async unwear(_, { client }, { outfit: { worn } }) {
    if (worn) await client.change({ action: "delete_wear", wear_id: worn.wear.id });
  },

  async choose_outfit(fields, { client }, dressed) {
    await settle(client, dressed, fields.getAll("item").map(String), say("chosen"));
  },

  async swap(fields, { client, tables }, dressed) {
    const ids = findSwappedOutfit(tables, dressed, read(fields, "uid"), read(fields, "for"));
    if (!ids.length) return tell(client, say("noSwap"));
    const names = listNames(
      dressed,
      ids.filter((id) => !listIds(dressed.result).includes(id)),
    );
    await settle(client, dressed, ids, say("swapped", { names: names.join(", ") }));
  },

  async reject(fields, { client, tables }, dressed) {
    const { ask, key, outfit, result } = dressed;
    const rejection = {
      item_id: read(fields, "uid"),
      reason: read(fields, "reason"),
      permanent: false,
    };
    await client.change({
      action: "reject_piece",
      date: ask.on,
      key,
      item_id: rejection.item_id,
      outfit_ids: listIds(result),
      item_ids: outfit.item_ids.length ? findOutfitWithout(tables, dressed, rejection) : [],
      reason: rejection.reason,
      is_permanent: fields.has("permanent"),
      ...nameWear(dressed),
    });
    if (outfit.worn) tell(client, say("corrected"), { action: "undo_step", date: ask.on, key });
  },

  async undo_choice(_, { client }, { ask, key }) {
    await client.change({ action: "undo_step", date: ask.on, key });
  },

  async start_over(_, { client }, { ask, key }) {
    await client.change({ action: "start_over", date: ask.on, key });
    tell(client, say("forgotten"), { action: "undo_step", date: ask.on, key });
  },

  async pick_weather(fields, { client }, { ask }) {
    await client.change({
      action: "pick_weather",
      date: ask.on,
      pick: read(fields, "pick") || null,
    });
  },

  async stop_capsule(_, { client }, { capsule }) {
    await client.change({ action: "use_capsule", capsule_id: null });
    tell(client, say("noCapsule"), { action: "use_capsule", capsule_id: capsule?.id ?? null });
  },

  async set_availability(fields, { client }) {
    const availability = read(fields, "availability");
    await client.change({
      action: "edit_item",
      item_id: read(fields, "uid"),
      fields: { availability },
    });
  },

  async tag_item(fields, { client }, { request }) {
    const piece = request.closet.find((each) => each.id === read(fields, "uid"));
    if (!piece) return;
    const tags = listOnce([...piece.tags, read(fields, "tag")]);
    await client.change({ action: "edit_item", item_id: piece.id, fields: { tags } });
  },
};

/** @param {Sync.Closet} client @param {Dressed} dressed @param {string[]} item_ids @param {string} text */
async function settle(client, dressed, item_ids, text) {
  await client.change({ ...writeSettling(dressed, item_ids), ...nameWear(dressed) });
  const said = dressed.outfit.worn ? `${text} ${say("corrected")}` : text;
  tell(client, said, { action: "undo_step", date: dressed.ask.on, key: dressed.key });
}

/** A change to an outfit that is shown as worn corrects its wear. @param {Dressed} dressed */
function nameWear({ outfit: { worn } }) {
  return worn && { wear_id: worn.wear.id };
}

/** @param {Dressed} dressed @param {string[]} item_ids @returns {Sync.Change} */
function writeSettling({ ask, key, outfit }, item_ids) {
  return { action: "settle_outfit", date: ask.on, key, item_ids, role: outfit.part.role ?? "" };
}

/** @param {FormData} fields @param {string} name */
function read(fields, name) {
  return String(fields.get(name) ?? "");
}
