// What the client does when the server, the network or the clock is not as it should be.

import assert from "node:assert/strict";
import { keepSynced } from "../../../../static/offline/sync/schedule.js";
import * as stage from "./stage.js";

const { addShirt, backstage, daysAgo, edit, readItem, syncWell, takePhoto, visit } = stage;

const answerWith = (status, headers) => () => new Response("{}", { status, headers });
const onlyFor = (isMeant, network) => (request, send) => (isMeant(request) ? network : send)();

// How long the schedule would wait after one sync over this network, in milliseconds.
async function hearNextWait(tab, network) {
  const status = await Object.assign(tab, { network }).sync();
  const { setTimeout } = globalThis;
  const addEventListener = () => {};
  Object.assign(globalThis, { addEventListener, document: { addEventListener } });
  const wait = await new Promise((resolve) => {
    globalThis.setTimeout = (_run, delay) => resolve(delay);
    keepSynced({ sync: async () => status, subscribe() {} });
  });
  globalThis.setTimeout = setTimeout;
  return wait;
}

await stage.tell({
  async "keeps the queue while signed out, offline or told to wait"(person) {
    const tab = await visit(person);
    const id = await addShirt(tab);
    const direct = tab.network;
    for (const [connection, network] of [
      ["offline", () => Promise.reject(new TypeError())],
      ["offline", () => new Response("<h1>Hotel Wi-Fi</h1>")],
      ["failed", onlyFor(({ method }) => method === "POST", answerWith(500))],
      ["busy", onlyFor(({ method }) => method === "POST", answerWith(429, { "Retry-After": 90 }))],
    ]) {
      tab.network = network;
      const status = await tab.sync();
      assert.deepEqual([status.connection, status.waiting], [connection, 1]);
      assert.equal(status.retry_at > Date.now(), connection === "busy");
    }
    tab.network = direct;
    tab.browser.person = null;
    const { connection, waiting } = await tab.sync();
    assert.deepEqual([connection, waiting], ["signed_out", 0]);
    assert.ok(await tab.holdsUnsentOfOthers());

    tab.browser.person = person;
    await syncWell(tab);
    assert.deepEqual(Object.keys((await backstage.inspect({ email: person.email })).items), [id]);
  },

  async "shows what was refused, and sends the rest"(person) {
    const tab = await visit(person);
    const id = await addShirt(tab, "Linen shirt");
    await syncWell(tab);
    await edit(tab, id, { warmth: 99 });
    // Half a surrogate pair spoils the whole request, and not only its own change.
    await edit(tab, id, { notes: "\ud83d" });
    await edit(tab, id, { size: "M" });
    const unreadable = await tab.queuePhoto({ blob: new Blob(["not a picture"]) });
    await syncWell(tab);

    const { notices } = await tab.readStatus();
    assert.deepEqual(
      notices.map(({ outcome, subject }) => `${outcome} ${subject}`),
      ["refused Linen shirt", "refused Linen shirt", "refused "],
    );
    assert.match(notices[0].message, /0 to 5/);
    const { warmth, notes, size } = await readItem(tab, id);
    assert.deepEqual([warmth, notes, size], [null, null, "M"]);
    assert.equal(await (await tab.readPhoto(unreadable)).text(), "not a picture");
    for (const notice of notices) await tab.dismiss(notice.id);
    assert.deepEqual(
      [(await tab.readStatus()).notices, await tab.readPhoto(unreadable)],
      [[], null],
    );
  },

  async "sends a refused photo again, with what was typed about it"(person) {
    await backstage.limit({ email: person.email, items: 1 });
    const tab = await visit(person);
    const shirt = await addShirt(tab);
    const pictured = await tab.queuePhoto({ blob: await takePhoto(1) });
    await edit(tab, pictured, { size: "M" });
    await edit(tab, shirt, { warmth: 99 });
    await syncWell(tab);
    const sendAgain = async () => {
      const { notices } = await tab.readStatus();
      const { id } = notices.find(({ change }) => change.action === "add_photo");
      await Promise.all([tab.sendAgain(id), tab.sendAgain(id)]);
      assert.equal((await tab.readStatus()).waiting, 2);
      await syncWell(tab);
      return (await tab.readStatus()).notices.map(({ change }) => change.item_id);
    };

    assert.deepEqual(await sendAgain(), [shirt, pictured, pictured]);
    await backstage.limit({ email: person.email, items: 2 });
    assert.deepEqual(await sendAgain(), [shirt]);
    assert.equal((await backstage.inspect({ email: person.email })).items[pictured].photos, 1);
    assert.equal((await readItem(tab, pictured)).size, "M");
  },

  async "lets other changes pass a photo that must wait"(person) {
    const tab = await visit(person);
    const pictured = await tab.queuePhoto({ blob: await takePhoto(1) });
    const limit = answerWith(429, { "Retry-After": 3600 });
    const direct = tab.network;
    tab.network = onlyFor(({ url }) => url.includes("photos"), limit);
    await tab.sync();
    const id = await addShirt(tab);
    await edit(tab, pictured, { brand: "Alder" });
    assert.equal((await tab.sync()).waiting, 2);
    assert.deepEqual(Object.keys((await backstage.inspect({ email: person.email })).items), [id]);

    Object.assign(tab, { network: direct }).browser.skew = 3_600_000;
    await syncWell(tab);
    assert.equal((await readItem(tab, pictured)).brand, "Alder");
  },

  async "tries again when the server asks, and sooner if only photos must wait"(person) {
    const tab = await visit(person);
    await tab.queuePhoto({ blob: await takePhoto(1) });
    const limit = answerWith(429, { "Retry-After": 3600 });
    assert.ok((await hearNextWait(tab, limit)) > 3_000_000);
    const forPhotos = onlyFor(({ url }) => url.includes("photos"), limit);
    assert.ok((await hearNextWait(tab, forPhotos)) <= 120_000);
  },

  async "gives back what a restored backup lacks"(person) {
    const { email } = person;
    const old = await backstage.add({ email, name: "Old", type: "top" });
    const binned = await backstage.add({ email, name: "Binned", type: "top" });
    const cached = await takePhoto(2);
    const tab = await visit(person, { pageSize: 2, findPicture: async () => cached });
    await backstage.back_up({ email });

    await backstage.edit({ email, id: old, brand: "From a page", size: "S" });
    await backstage.bin({ email, id: binned });
    const late = await backstage.add({ email, name: "Late", type: "top", color: "red" });
    const pictured = await tab.queuePhoto({ blob: await takePhoto(1) });
    await tab.change({ action: "record_wear", item_ids: [old], date: daysAgo(1) });
    await syncWell(tab);
    await edit(tab, old, { notes: "Still waiting" });

    await backstage.restore({ email });
    // The count passes the device's cursor, so the number alone would give nothing away.
    for (let n = 0; n < 12; n += 1) await backstage.edit({ email, id: old, size: "XL" });
    await syncWell(tab);

    const { items, wears } = await backstage.inspect({ email });
    const { brand, size, notes } = items[old];
    assert.deepEqual([brand, size, notes], ["From a page", "XL", "Still waiting"]);
    assert.ok(items[binned].binned_at);
    assert.deepEqual([items[late].colors[0].name, items[pictured].photos], ["red", 1]);
    assert.deepEqual([Object.keys(items).length, Object.values(wears)], [4, [[old]]]);
    assert.deepEqual((await tab.readStatus()).notices, []);
    await stage.assertSameAsNew(person, tab);
  },

  async "notices a restore that comes between a push and the next pull"(person) {
    const { email } = person;
    const tab = await visit(person);
    await backstage.back_up({ email });
    const id = await addShirt(tab);
    const direct = tab.network;
    tab.network = async ({ method }, send) => {
      const answer = await send();
      if (method === "POST") {
        tab.network = direct;
        await backstage.restore({ email });
      }
      return answer;
    };
    await syncWell(tab);
    assert.deepEqual(Object.keys((await backstage.inspect({ email })).items), [id]);
  },

  async "shows offline what the server then stores"() {
    const person = await backstage.sign_up({ tracks_laundry: true });
    const { email } = person;
    const add = (name) => backstage.add({ email, name, type: "top", wears_between_washes: 1 });
    const [a, b, c] = [await add("A"), await add("B"), await add("C")];
    await backstage.plan_trip({ email });
    const tab = await visit(person);
    const [date, wear_id] = [daysAgo(0), crypto.randomUUID()];
    const outfit = { date, key: "casual:casual" };
    const entry_id = (await tab.read()).packing_entries[0].id;
    const summarise = async () => {
      const records = await tab.read();
      return {
        items: records.items.map((i) => [i.name, i.color, i.availability, Boolean(i.binned_at)]),
        wears: records.wears.map((each) => [each.id, each.item_ids]),
        washes: records.washes.map((each) => [each.item_id, each.date]).sort(),
        choices: records.choices.map((each) => [each.item_ids, each.previous_ids, !each.undo]),
        rejections: records.rejections.map((r) => [
          r.item_id,
          r.beside_ids,
          r.reason,
          !r.choice_id,
        ]),
        picks: records.picked_weather.map((each) => each.pick),
        ticks: records.packing_entries.map((each) => each.is_packed),
      };
    };
    let before = await summarise();
    for (const change of [
      { action: "record_wear", wear_id, item_ids: [a, b], date },
      { action: "delete_wear", wear_id },
      { action: "put_in_basket", item_ids: [a, c] },
      { action: "take_out_of_basket", item_ids: [c] },
      { action: "finish_wash", item_ids: [a], date },
      { action: "undo_wash", item_ids: [a], date },
      { action: "edit_item", item_id: a, fields: { color: "Navy", availability: "available" } },
      { action: "settle_outfit", ...outfit, item_ids: [a, b] },
      { action: "reject_piece", ...outfit, item_id: a, outfit_ids: [a, b], reason: "Too warm" },
      { action: "undo_step", ...outfit },
      { action: "reject_piece", ...outfit, item_id: b, outfit_ids: [a, b] },
      { action: "start_over", ...outfit },
      { action: "pick_weather", date, pick: "hot" },
      { action: "tick_entry", entry_id, is_packed: true },
      { action: "delete_item", item_id: c },
      { action: "restore_item", item_id: c },
    ]) {
      await tab.change(change);
      const offline = await summarise();
      assert.notDeepEqual(offline, before, change.action);
      await syncWell(tab);
      before = await summarise();
      assert.deepEqual(offline, before);
    }
  },
});
