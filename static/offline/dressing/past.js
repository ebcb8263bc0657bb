// What a person wore and turned down, as the engine's history and taste.

import { addDays } from "../engine/dates.js";
import { learnTaste } from "../engine/index.js";
import { compare } from "../engine/order.js";

/**
 * @param {DeviceTables} tables @param {Sync.Records} records
 * @param {Map<string, Piece>} stock
 */
export function recallPast(tables, records, stock) {
  const { today } = records;
  const since = addDays(today, -tables.figures.past.TASTE_MEMORY_DAYS);
  const listPieces = (/** @type {string[]} */ ids) => ids.flatMap((id) => stock.get(id) ?? []);
  const wears = [...records.wears].sort((one, two) => compare(one.date, two.date));
  const outings = wears.filter(
    (wear) => wear.date >= since && wear.item_ids.some((id) => stock.has(id)),
  );
  const isRemembered = (/** @type {Sync.Row} */ row) =>
    row.created_at > (records.profile?.taste_since ?? "");
  const listOutfits = (/** @type {(Sync.Row & {item_ids: string[]})[]} */ rows) =>
    rows.filter(isRemembered).map((each) => listPieces(each.item_ids));
  const rejections = records.rejections.filter((each) => stock.has(each.item_id));
  return {
    history: {
      records: tallyWears(
        records.items.filter((item) => stock.has(item.id)),
        wears,
        since,
      ),
      recent_sets: outings.map(({ item_ids, date }) => ({ item_ids, on: date })),
    },
    taste: learnTaste(tables, {
      wears: listOutfits(outings.filter((wear) => wear.rating !== "disliked")),
      saves: listOutfits([
        ...records.saved_outfits,
        ...outings.filter((wear) => wear.rating === "loved"),
      ]),
      regrets: listOutfits(outings.filter((wear) => wear.rating === "disliked")),
      // Today's rejections wait for tomorrow, so that they bind their own request and no other.
      rejections: rejections
        .filter((each) => since <= each.date && each.date < today && isRemembered(each))
        .map(({ item_id, reason, beside_ids }) => ({
          piece: listPieces([item_id])[0],
          reason: reason ?? "",
          beside: listPieces(beside_ids),
        })),
    }),
    rejections: rejections
      .filter((each) => each.is_permanent)
      .map(({ item_id, reason }) => ({ item_id, reason: reason ?? "", permanent: true })),
  };
}

/**
 * One item on one date is one wear.
 * @param {Sync.Item[]} items @param {Sync.Wear[]} wears By date. @param {string} since
 */
function tallyWears(items, wears, since) {
  /** @type {Map<string, DressingHistory["records"][string]>} */
  const tallies = new Map(
    items.map((item) => [
      item.id,
      { worn_count: item.earlier_wears, last_worn_date: null, last_event: "" },
    ]),
  );
  for (const { item_ids, date, event } of wears) {
    for (const tally of item_ids.flatMap((id) => tallies.get(id) ?? [])) {
      if (tally.last_worn_date !== date) tally.worn_count++;
      tally.last_worn_date = date;
      tally.last_event = (date >= since && event) || "";
    }
  }
  return Object.fromEntries([...tallies].filter(([, tally]) => tally.worn_count));
}
