// What people do in a simulation. Each deed enters the ledger once the device has taken it.

import { addShirt, backstage, daysAgo, edit, takePhoto } from "./stage.js";

const FIELDS = ["brand", "size", "notes"];
const LAUNDRY = ["put_in_basket", "take_out_of_basket", "finish_wash", "undo_wash"];

// Return each deed with its weight.
export function prepareDeeds({ chance, ledger, email, hasRestores }) {
  let serial = 100;
  const listItems = async (tab) =>
    (await tab.read()).items.filter((item) => item.type && !item.binned_at);

  async function add(tab, author) {
    const id = await addShirt(tab, `Shirt ${++serial}`);
    ledger.items.set(id, { author, isBinned: false, photos: 0 });
  }

  async function photograph(tab, author) {
    const id = await tab.queuePhoto({ blob: await takePhoto(++serial) });
    ledger.items.set(id, { author, isBinned: false, photos: 1 });
  }

  // Hands a deed some of the items that its device shows.
  const withItems = (deed) => async (tab, author) => {
    const items = await listItems(tab);
    if (!items.length) return add(tab, author);
    // Half the time it is one of the oldest, which makes for conflicts.
    const item = chance.pick(chance.below(2) ? items.slice(0, 2) : items);
    const item_ids = [...new Set([item.id, chance.pick(items).id])];
    return deed({ tab, author, item, id: item.id, item_ids });
  };

  async function editField({ tab, author, item, id }) {
    const [field, value] = [chance.pick(FIELDS), `value ${++serial}`];
    // A restore forgets who had seen what, so only an edit without a rival has one right end.
    if (hasRestores && ledger.edits.has(`${id} ${field}`)) return;
    await edit(tab, id, { [field]: value });
    ledger.noteEdit({ id, field, value, author, saw: item[field] });
  }

  async function editOnPage() {
    const { items } = await backstage.inspect({ email });
    const item = chance.pick(Object.values(items).filter((each) => !each.binned_at));
    if (!item) return;
    const [id, field, value] = [item.id, chance.pick(FIELDS), `value ${++serial}`];
    await backstage.edit({ email, id, [field]: value });
    ledger.noteEdit({ id, field, value, author: "page", saw: item[field] });
  }

  async function editBadly({ tab, id }) {
    const warmth = ++serial;
    await edit(tab, id, { warmth });
    ledger.badChanges.push(warmth);
  }

  // Only by the device that added it, so that the right end is known.
  async function binOrRestore(tab, author) {
    const item_id = chance.pick(ledger.listOwn(author));
    const entry = ledger.items.get(item_id);
    if (!entry || (hasRestores && entry.isBinned)) return;
    await tab.change({ action: entry.isBinned ? "restore_item" : "delete_item", item_id });
    entry.isBinned = !entry.isBinned;
  }

  async function emptyBin() {
    for (const id of await backstage.empty_bin({ email })) ledger.destroyed.add(id);
  }

  async function wear({ tab, item_ids }) {
    const wear_id = crypto.randomUUID();
    await tab.change({
      action: "record_wear",
      wear_id,
      item_ids,
      date: daysAgo(ledger.wears.size),
    });
    ledger.wears.set(wear_id, item_ids);
  }

  async function deleteWear(tab) {
    const wear_id = chance.pick((await tab.read()).wears)?.id;
    if (!wear_id) return;
    await tab.change({ action: "delete_wear", wear_id });
    ledger.deletedWears.add(wear_id);
  }

  async function pickWeather(tab) {
    const [date, pick] = [daysAgo(-++serial), chance.pick(["cold", "hot"])];
    await tab.change({ action: "pick_weather", date, pick });
    ledger.picks.set(date, pick);
  }

  // These two have no one right end, but every device must come to the same.
  function launder({ tab, item_ids }) {
    const action = chance.pick(LAUNDRY);
    return tab.change({ action, item_ids, ...(action.endsWith("wash") && { date: daysAgo(0) }) });
  }

  function decide({ tab, id, item_ids }) {
    const change = chance.pick([
      { action: "settle_outfit", item_ids },
      { action: "reject_piece", item_id: id, outfit_ids: item_ids },
      { action: "undo_step" },
      { action: "start_over" },
    ]);
    return tab.change({ ...change, date: daysAgo(0), key: "work:smart_casual" });
  }

  // What no device has heard of is rightly lost with a restore.
  const onServer = hasRestores ? 0 : 1;
  return [
    [3, add],
    [1, photograph],
    [10, withItems(editField)],
    [1, withItems(editBadly)],
    [3, binOrRestore],
    [3, withItems(wear)],
    [1, deleteWear],
    [1, pickWeather],
    [2, withItems(launder)],
    [2, withItems(decide)],
    [2 * onServer, editOnPage],
    [onServer, emptyBin],
  ];
}
