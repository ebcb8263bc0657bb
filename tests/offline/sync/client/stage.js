// Browsers for the real client to run in, and the way to ask backstage.py for things.

import "fake-indexeddb/auto";
import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { openCloset } from "../../../../static/offline/sync/closet.js";

export const [site, ...options] = process.argv.slice(2);

const answers = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

export const backstage = new Proxy(
  {},
  {
    get: (_, name) => async (values) => {
      process.stdout.write(`${JSON.stringify([name, values ?? {}])}\n`);
      return JSON.parse((await answers.next()).value);
    },
  },
);

export class Crash extends Error {}

// The client reports what it did not expect, and a test expects only its own crashes.
globalThis.reportError = (error) => {
  if (!(error instanceof Crash)) process.nextTick(() => assert.ifError(error));
};

// Each transaction and each write is a step, at which its tab may die.
const tabs = new WeakMap();
watch(IDBDatabase.prototype, "transaction", (database) => database);
watch(IDBObjectStore.prototype, "put", (store) => store.transaction.db);
watch(IDBObjectStore.prototype, "delete", (store) => store.transaction.db);

function watch(prototype, name, findDatabase) {
  const real = prototype[name];
  prototype[name] = function (...values) {
    tabs.get(findDatabase(this))?.step();
    return real.apply(this, values);
  };
}

let browsers = 0;

export class Browser {
  name = `browser-${++browsers}`;
  storage = new IDBFactory();
  csrf = "";
  // How wrong its clock is, in milliseconds.
  skew = 0;

  constructor(person) {
    this.person = person;
  }

  // A session with its cookies, as on the site's own pages.
  async send(url, { signal: _, ...init }) {
    const cookie = `sessionid=${this.person?.session}; csrftoken=${this.csrf}`;
    const response = await fetch(url, { ...init, headers: { ...init.headers, cookie } });
    this.csrf = /csrftoken=(\w+)/.exec(response.headers.get("Set-Cookie"))?.[1] ?? this.csrf;
    return new Response(await response.arrayBuffer(), response);
  }

  // All that it has stored, keys and files too, as text.
  async dump() {
    const settle = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
    const database = await settle(this.storage.open(this.name));
    const found = [];
    for (const name of database.objectStoreNames) {
      const store = database.transaction(name).objectStore(name);
      found.push(await Promise.all([store.getAllKeys(), store.getAll()].map(settle)));
    }
    return JSON.stringify(found, (_, value) =>
      value instanceof ArrayBuffer ? Buffer.from(value).toString("latin1") : value,
    );
  }

  // The closet, with `network` to put something in its way and `stepsLeft` to make it crash.
  async open(settings = {}) {
    const tab = {
      network: (_request, send) => send(),
      stepsLeft: Number.POSITIVE_INFINITY,
      step() {
        if (--tab.stepsLeft < 0) throw new Crash();
      },
    };
    const open = (...values) => {
      const request = this.storage.open(...values);
      request.addEventListener("success", () => tabs.set(request.result, tab));
      return request;
    };
    const closet = await openCloset({
      url: `${site}/api/v1/sync/`,
      name: this.name,
      indexedDB: { open },
      now: () => Date.now() + this.skew,
      fetch: async (url, init) => {
        tab.step();
        return tab.network({ url, method: "GET", ...init }, () => this.send(url, init));
      },
      ...settings,
    });
    return Object.assign(tab, closet);
  }
}

export async function visit(person, settings) {
  const browser = new Browser(person);
  const tab = await browser.open(settings);
  await syncWell(tab);
  return Object.assign(tab, { browser });
}

export async function syncWell(...tabs) {
  for (const tab of tabs) {
    const { connection, waiting } = await tab.sync();
    assert.deepEqual({ connection, waiting }, { connection: "synced", waiting: 0 });
  }
}

export async function assertSameAsNew(person, ...tabs) {
  const { outlook: _, ...expected } = await (await visit(person)).read();
  for (const tab of tabs) {
    const held = await tab.read();
    for (const table of Object.keys(expected)) assert.deepEqual(held[table], expected[table]);
  }
}

export async function addShirt(tab, name = "Shirt") {
  const item_id = crypto.randomUUID();
  await tab.change({ action: "add_item", item_id, fields: { name, type: "top" } });
  return item_id;
}

export function edit(tab, item_id, fields) {
  return tab.change({ action: "edit_item", item_id, fields });
}

export async function readItem(tab, id) {
  return (await tab.read()).items.find((item) => item.id === id);
}

export async function takePhoto(mark) {
  const bytes = Buffer.from(await backstage.draw_photo({ mark }), "base64");
  return new Blob([bytes], { type: "image/png" });
}

export function daysAgo(days) {
  return new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
}

export async function finish() {
  await backstage.finish();
  process.exit(0);
}

export async function tell(stories) {
  await stories[options[0]](await backstage.sign_up());
  await finish();
}
