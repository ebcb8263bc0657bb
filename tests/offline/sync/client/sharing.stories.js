// Two people, one device.

import assert from "node:assert/strict";
import * as stage from "./stage.js";

const { addShirt, backstage, daysAgo, edit, syncWell, takePhoto, visit } = stage;

async function listNames({ email }) {
  const { items } = await backstage.inspect({ email });
  return Object.values(items)
    .map(({ name }) => name)
    .sort();
}

// The first person leaves changes unsent, and the second signs in.
async function changeHands(first) {
  const second = await backstage.sign_up();
  await backstage.add({ email: second.email, name: "Mine", type: "top" });
  const synced = await backstage.add({ email: first.email, name: "Synced", type: "top" });
  const tab = await visit(first);
  await addShirt(tab, "Unsent");
  await edit(tab, synced, { brand: "Alder" });
  await tab.change({ action: "record_wear", item_ids: [synced], date: daysAgo(1) });
  const pictured = await tab.queuePhoto({ blob: await takePhoto(1) });
  await edit(tab, pictured, { name: "Pictured" });
  await tab.keep("tables", "the first person's");
  tab.firstId = (await tab.readStatus()).account.id;
  tab.browser.person = second;
  await tab.sync();
  return { tab, second, synced, pictured };
}

await stage.tell({
  async "keeps nothing that was worked out from an earlier closet, or another's"(first) {
    const tab = await visit(first);
    const [before] = await tab.readStamp();
    await tab.keepIfUnchanged(before, "drawing", "empty");
    assert.deepEqual(await tab.readStamp("drawing"), [before, "empty"]);

    await addShirt(tab, "Unsent");
    await tab.keepIfUnchanged(before, "drawing", "late");
    const [after, held] = await tab.readStamp("drawing");
    assert.deepEqual([after === before, held], [false, "empty"]);

    await tab.keepIfUnchanged(after, "drawing", "the first person's");
    tab.browser.person = await backstage.sign_up();
    await tab.sync();
    await tab.keepIfUnchanged(after, "drawing", "the first person's");
    assert.equal(await tab.recall("drawing"), undefined);
    assert.doesNotMatch(await tab.browser.dump(), /first person/);
  },

  async "shows the second person nothing of the first, and syncs for them"(first) {
    const { tab, second, pictured } = await changeHands(first);
    await addShirt(tab, "Added meanwhile");
    await syncWell(tab);

    assert.deepEqual(await listNames(second), ["Added meanwhile", "Mine"]);
    assert.deepEqual(await listNames(first), ["Synced"]);
    await stage.assertSameAsNew(second, tab);
    assert.deepEqual(
      [await tab.readPhoto(pictured), await tab.recall("tables")],
      [null, undefined],
    );
    const stored = await tab.browser.dump();
    assert.match(stored, /Added meanwhile/);
    for (const secret of [first.email, tab.firstId, "Synced", "Unsent", "Alder", "IHDR"]) {
      assert.ok(!stored.includes(secret), secret);
    }
  },

  async "sends the first person's changes when they come back, after any sign-out"(first) {
    const { tab, synced, pictured } = await changeHands(first);
    await tab.leave();
    tab.browser.person = first;
    const later = await tab.browser.open();
    later.network = ({ method }, send) => (method === "GET" ? send() : Promise.reject());
    await later.sync();
    await edit(later, synced, { brand: "Birch" });
    later.network = (_request, send) => send();
    await syncWell(later);

    assert.deepEqual(await listNames(first), ["Pictured", "Synced", "Unsent"]);
    const { items, wears } = await backstage.inspect({ email: first.email });
    assert.deepEqual([items[synced].brand, items[pictured].photos], ["Birch", 1]);
    assert.deepEqual(Object.values(wears), [[synced]]);
    await stage.assertSameAsNew(first, later);
  },

  async "opens a store that holds two closets unlocked, and syncs both"(first) {
    const second = await backstage.sign_up();
    const browser = new stage.Browser(second);
    const people = await Promise.all(
      [first, second].map(async (each) => (await visit(each)).sync()),
    );
    const shelf = { cursor: null, generation: 0, is_recovering: false, is_ready: true };
    const device = {
      ...{ id: crypto.randomUUID(), account: people[1].account.id, first: 0, last: 4 },
      ...{ clock_error: 0, revision: 9, record_writes: 0 },
      shelves: Object.fromEntries(people.map(({ account }) => [account.id, { ...shelf, account }])),
    };
    const rows = [["device", "device", device]];
    for (const [index, { account }] of people.entries()) {
      const item_id = crypto.randomUUID();
      const changes = [
        { action: "add_photo", item_id, original_sha256: undefined },
        { action: "edit_item", item_id, fields: { name: `Queued ${index}` } },
      ];
      for (const [step, change] of changes.entries()) {
        const [id, place] = [crypto.randomUUID(), 2 * index + step + 1];
        const stamp = { made_at: Date.now(), seen: 0, is_repair: false, is_acknowledged: false };
        rows.push(["queue", [account.id, place], { id, place, change, ...stamp }]);
        const bytes = await (await takePhoto(index)).arrayBuffer();
        if (!step) rows.push(["photos", [account.id, id], { bytes, type: "image/png" }]);
      }
    }
    browser.storage.open(browser.name, 1).onupgradeneeded = ({ target }) => {
      const names = ["device", "records", "queue", "journal", "photos", "notices", "kept"];
      for (const name of names) target.result.createObjectStore(name);
      for (const [name, key, value] of rows) target.transaction.objectStore(name).put(value, key);
    };

    const tab = await browser.open();
    await syncWell(tab);
    assert.doesNotMatch(await browser.dump(), /Queued 0/);
    browser.person = first;
    await syncWell(tab);
    assert.deepEqual(
      [await listNames(first), await listNames(second)],
      [["Queued 0"], ["Queued 1"]],
    );
  },

  async "locks the closet when a password is changed elsewhere"(person) {
    await backstage.add({ email: person.email, name: "Synced", type: "top" });
    const tab = await visit(person);
    await addShirt(tab, "Unsent");
    const again = await backstage.change_password({ email: person.email });

    const { connection, account } = await tab.sync();
    assert.deepEqual([connection, account, (await tab.read()).items], ["signed_out", null, []]);
    await tab.keep("tables", "Late");
    assert.doesNotMatch(await tab.browser.dump(), /Synced|Unsent|Late|example.com/);
    tab.browser.person = again;
    await syncWell(tab);
    assert.deepEqual(await listNames(person), ["Synced", "Unsent"]);
  },

  async "gives back what a backup lacks, although restoring signed the device out"(person) {
    const tab = await visit(person);
    await backstage.back_up({ email: person.email });
    await addShirt(tab, "From the device");
    await backstage.add({ email: person.email, name: "From a page", type: "top" });
    await syncWell(tab);
    await backstage.restore({ email: person.email });
    tab.browser.person = null;
    await tab.sync();
    tab.browser.person = person;
    await syncWell(tab);
    assert.deepEqual(await listNames(person), ["From a page", "From the device"]);
  },

  async "keeps a photo that the plan refused through a sign-out"(person) {
    await backstage.limit({ email: person.email, items: 1 });
    const tab = await visit(person);
    await addShirt(tab);
    const blob = await takePhoto(1);
    const pictured = await tab.queuePhoto({ blob });
    await syncWell(tab);
    await tab.leave();

    const reloaded = await tab.browser.open();
    assert.match((await reloaded.sync()).notices[0].message, /limit on items/);
    assert.deepEqual(
      await (await reloaded.readPhoto(pictured)).arrayBuffer(),
      await blob.arrayBuffer(),
    );
  },

  async "sends nothing to someone who signs in between a pull and a push"(first) {
    const second = await backstage.sign_up();
    const tab = await visit(first);
    await addShirt(tab);
    tab.network = ({ method }, send) => {
      if (method === "POST") tab.browser.person = second;
      return send();
    };
    const { account } = await tab.sync();
    assert.deepEqual([account.email, await tab.holdsUnsentOfOthers()], [second.email, true]);
    assert.deepEqual(await listNames(second), []);
  },

  async "makes one item of a photo that is chosen twice"(person) {
    const tab = await visit(person);
    const blob = await takePhoto(1);
    const item_id = await tab.queuePhoto({ blob });
    assert.equal(await tab.queuePhoto({ blob }), item_id);
    await tab.change({ action: "delete_item", item_id });
    await tab.queuePhoto({ blob });
    await syncWell(tab);
    assert.deepEqual(
      (await tab.read()).items.map((item) => item.binned_at),
      [null],
    );
  },

  async "stays empty once cleared, although another tab was syncing"(person) {
    const tab = await visit(person);
    const other = await tab.browser.open();
    const heard = new Promise((resolve) => {
      other.subscribe(({ connection }) => connection === "cleared" && resolve());
    });
    other.network = async (_request, send) => {
      await tab.leave();
      await heard;
      return send();
    };
    assert.equal((await other.sync()).connection, "cleared");
    await assert.rejects(addShirt(other));

    const reloaded = await tab.browser.open();
    assert.equal((await reloaded.readStatus()).account, null);
    await syncWell(reloaded);
    assert.deepEqual((await reloaded.read()).items, []);
  },
});
