// The laundry, on the device.

import { find } from "../../site/dom.js";
import { fill, say } from "../app/fill.js";
import { startPage } from "../app/page.js";
import { tell } from "../app/telling.js";
import { countWearsSinceWash } from "../sync/laundry.js";
import { byName, describeItem, listItems } from "./items.js";

/** As wardrobe/queries/wears.py sorts them. @param {Sync.Records} records */
function sortLaundry(records) {
  const counts = countWearsSinceWash(records);
  const pieces = listItems(records)
    .sort(byName)
    .map((item) => {
      const wears = counts.get(item.id) ?? 0;
      return { item, wears, left: (item.wash_limit ?? Infinity) - wears };
    });
  const out = pieces.filter(({ item }) => item.availability === "available" && item.wash_limit);
  return {
    basket: pieces.filter(({ item }) => item.availability === "in_laundry"),
    due: out.filter(({ left }) => left <= 0),
    worn: out.filter(({ wears, left }) => wears && left > 0).sort((a, b) => a.left - b.left),
  };
}

/** @param {Sync.Closet} client @param {{ item: Sync.Item, wears: number, left: number }} piece */
async function drawRow(client, { item, wears, left }) {
  const words = { count: wears, limit: item.wash_limit };
  return fill("row", {
    ...(await describeItem(client, item)),
    wears: wears && item.wash_limit && say(left > 0 ? "wears" : "worn", words),
    isInBasket: item.availability === "in_laundry",
  });
}

/** The pieces that a form names, or else a whole pile. Undo's addresses leave out the dashes. */
function readIds(/** @type {FormData} */ fields, /** @type {{ item: Sync.Item }[]} */ pile = []) {
  const named = fields
    .getAll("item")
    .map((id) => `${id}`.replace(/^(\w{8})(\w{4})(\w{4})(\w{4})/, "$1-$2-$3-$4-"));
  return named.length ? named : pile.map(({ item }) => item.id);
}

startPage({
  async draw({ client, records }) {
    const piles = sortLaundry(records);
    const [basket, due, worn] = await Promise.all(
      [piles.basket, piles.due, piles.worn].map((pile) =>
        Promise.all(pile.map((piece) => drawRow(client, piece))),
      ),
    );
    find("#view", Element).replaceChildren(
      fill("laundry", { basket, due, worn, count: basket.length }),
    );
  },

  actions: {
    async put_in_basket(fields, { client, records }) {
      const item_ids = readIds(fields, sortLaundry(records).due);
      await client.change({ action: "put_in_basket", item_ids });
      tell(client, say("putIn"), { action: "take_out_of_basket", item_ids });
    },

    async take_from_basket(fields, { client }) {
      const item_ids = readIds(fields);
      await client.change({ action: "take_out_of_basket", item_ids });
      tell(client, say("takenOut"), { action: "put_in_basket", item_ids });
    },

    async finish_wash(fields, { client, records }) {
      const item_ids = readIds(fields, sortLaundry(records).basket);
      if (!item_ids.length) return;
      const date = records.today;
      await client.change({ action: "finish_wash", item_ids, date });
      tell(client, say("clean", { count: item_ids.length }), {
        action: "undo_wash",
        item_ids,
        date,
      });
    },
  },
});
