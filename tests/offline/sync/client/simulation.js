// Three devices with two tabs each, on a network that loses, repeats and reorders messages.
// One thing happens at a time, and the seed says which. Then all is calm, and they must agree.

import assert from "node:assert/strict";
import { Ledger } from "./ledger.js";
import { prepareDeeds } from "./people.js";
import { assertSameAsNew, Browser, backstage, Crash, finish, options, syncWell } from "./stage.js";

const EVENTS = 600;
const SKEWS = [0, 400 * 86_400_000, -5 * 3_600_000];

const hasRestores = options[0] === "restores";
let state = Number(options[1]) * 2 + Number(hasRestores) + 1;
const chance = {
  // A linear congruential generator, of which only the good high bits count.
  next() {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  },
  below: (limit) => Math.floor(chance.next() * limit),
  pick: (list) => list[chance.below(list.length)],
  weigh: (choices) => chance.pick(choices.flatMap(([weight, each]) => Array(weight).fill(each))),
};

const person = await backstage.sign_up({ tracks_laundry: true });
const { email } = person;
const ledger = new Ledger();
const deeds = prepareDeeds({ chance, ledger, email, hasRestores });
const tally = {};
const count = (name) => {
  tally[name] = (tally[name] ?? 0) + 1;
};
// Requests that are still on their way, long after their senders gave up or had an answer.
const strays = [];

// A tab. Between events it is idle, or has exactly one request in `pending`.
class Seat {
  constructor(browser) {
    this.browser = browser;
  }

  async open() {
    this.tab = await this.browser.open({ pageSize: 2 + chance.below(12) });
    this.pending = null;
    this.tab.network = (_request, send) =>
      new Promise((resolve, reject) => {
        this.pending = { send, resolve, reject };
        this.onRest();
      });
  }

  // Let the tab run until it waits for the network again, or its sync ends.
  async run(action) {
    this.pending = null;
    await new Promise((resolve) => {
      this.onRest = resolve;
      action();
    });
    await this.reviveIfDead();
  }

  async reviveIfDead() {
    if (this.tab.stepsLeft >= 0) return;
    count("crashes");
    if (this.pending && !this.pending.answer) strays.push(this.pending.send);
    this.tab.close();
    await this.open();
    // The first promise holds at every moment, and not only at the end.
    const held = (await this.tab.read()).items.map(({ id }) => id);
    for (const id of ledger.listOwn(this.browser.name)) assert.ok(held.includes(id), `${id} left`);
  }

  advance() {
    if (!this.pending) {
      const rest = () => this.onRest();
      return this.run(() => this.tab.sync().catch(expectCrash).then(rest));
    }
    const { send, resolve, reject, answer } = this.pending;
    const fail = () => this.run(() => reject(new TypeError("The network failed")));
    const arrive = async () => {
      this.pending.answer = await send();
      if (this.pending.answer.status === 500) count("server crashes");
    };
    const busy = new Response("{}", { status: 429, headers: { "Retry-After": "0.001" } });
    const fates = answer
      ? [
          [14, ["answered", () => this.run(() => resolve(answer))]],
          [1, ["lost answers", fail]],
        ]
      : [
          [24, ["delivered", arrive]],
          [4, ["repeated", () => strays.push(send) && arrive()]],
          [1, ["delayed", () => strays.push(send) && fail()]],
          [1, ["lost requests", fail]],
          [1, ["told to wait", () => this.run(() => resolve(busy))]],
        ];
    const [name, befall] = chance.weigh(fates);
    count(name);
    return befall();
  }

  async act() {
    await chance.weigh(deeds)(this.tab, this.browser.name).catch(expectCrash);
    count("deeds");
    await this.reviveIfDead();
  }
}

function expectCrash(error) {
  if (!(error instanceof Crash)) throw error;
}

async function deliverStray() {
  if (!strays.length) return;
  count("out of order");
  await strays.splice(chance.below(strays.length), 1)[0]();
}

const browsers = SKEWS.map((skew) => Object.assign(new Browser(person), { skew }));
const seats = browsers.flatMap((browser) => [new Seat(browser), new Seat(browser)]);
for (const browser of browsers) await syncWell(await browser.open());
for (const seat of seats) await seat.open();

await backstage.back_up({ email });
await backstage.crash_often({ share: 0.03, seed: state });
for (let event = 1; event <= EVENTS; event += 1) {
  // A second tab is used less, so that syncs get somewhere between the clashes.
  const seat = seats[2 * chance.below(3) + Number(chance.below(4) === 0)];
  await chance.weigh([
    [30, () => seat.advance()],
    [7, () => seat.act()],
    [1, deliverStray],
    [2, () => Object.assign(seat.tab, { stepsLeft: chance.below(25) })],
  ])();
  if (hasRestores && event % 200 === 60) await backstage.back_up({ email });
  if (hasRestores && event % 200 === 180) await backstage.restore({ email });
}

await backstage.crash_often({ share: 0 });
const tabs = await Promise.all(browsers.map((browser) => browser.open()));
await syncWell(...tabs);
while (strays.length) await deliverStray();
await syncWell(...tabs, ...tabs);

console.error(JSON.stringify(tally));
ledger.check(await backstage.inspect({ email }));
await assertSameAsNew(person, ...tabs);
const statuses = await Promise.all(tabs.map((tab) => tab.readStatus()));
const refusals = statuses.flatMap(({ notices }) => notices).filter((n) => n.outcome === "refused");
const reported = refusals.map(({ change }) => change.fields?.warmth).filter(Boolean);
assert.deepEqual(reported.sort(), ledger.badChanges.sort(), "each bad change is reported once");
for (const name of ["crashes", "lost answers", "out of order"]) assert.ok(tally[name], name);
await finish();
