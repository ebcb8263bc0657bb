// One sync with something of everything, which dies at its first step, its second, and so on.

import assert from "node:assert/strict";
import * as stage from "./stage.js";

const { backstage } = stage;

async function survivesUntil(stepsLeft) {
  const person = await backstage.sign_up();
  const { email } = person;
  const [kept, doomed] = [
    await backstage.add({ email, name: "Kept", type: "top" }),
    await backstage.add({ email, name: "Doomed", type: "top" }),
  ];
  const tab = await stage.visit(person);
  await backstage.edit({ email, id: kept, size: "M" });
  await backstage.bin({ email, id: doomed });
  await backstage.empty_bin({ email });
  const added = await stage.addShirt(tab);
  await stage.edit(tab, kept, { brand: "Alder" });
  await stage.edit(tab, kept, { warmth: 99 });
  const pictured = await tab.queuePhoto({ blob: await stage.takePhoto(1) });

  await Object.assign(tab, { stepsLeft })
    .sync()
    .catch((error) => assert.ok(error instanceof stage.Crash, error));

  const reopened = await tab.browser.open();
  const shown = (await reopened.read()).items.filter(({ id }) => id !== doomed);
  assert.deepEqual(shown.map(({ id }) => id).sort(), [kept, added, pictured].sort());
  assert.equal(shown[0].brand, "Alder");

  await stage.syncWell(reopened);
  const { items } = await backstage.inspect({ email });
  const held = (await reopened.read()).items;
  assert.deepEqual(held.map(({ id }) => id).sort(), Object.keys(items).sort());
  assert.deepEqual([held[0].brand, held[0].size, held[0].warmth], ["Alder", "M", null]);
  assert.deepEqual([held.length, items[pictured].photos], [3, 1]);
  assert.equal((await reopened.readStatus()).notices.length, 1);
  return tab.stepsLeft >= 0;
}

let steps = 0;
while (!(await survivesUntil(steps))) steps += 1;
console.error(`A whole sync has ${steps} steps.`);
assert.ok(steps > 20);
await stage.finish();
