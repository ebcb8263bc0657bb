// What people did in a simulation, and whether the server's closet accounts for all of it.

import assert from "node:assert/strict";

export class Ledger {
  items = new Map();
  edits = new Map();
  wears = new Map();
  deletedWears = new Set();
  picks = new Map();
  destroyed = new Set();
  badChanges = [];

  // `saw` is the value that the editor had before them.
  noteEdit({ id, field, value, author, saw }) {
    const key = `${id} ${field}`;
    this.edits.set(key, [...(this.edits.get(key) ?? []), { value, author, saw }]);
  }

  listOwn(author) {
    const own = [...this.items].filter(([, item]) => item.author === author);
    return own.map(([id]) => id).filter((id) => !this.destroyed.has(id));
  }

  check(server) {
    const living = [...this.items].filter(([id]) => !this.destroyed.has(id));
    const expected = living.map(([id]) => id);
    assert.deepEqual(Object.keys(server.items).sort(), expected.sort(), "the items");
    for (const [id, { isBinned, photos }] of living) {
      assert.equal(Boolean(server.items[id].binned_at), isBinned, `whether ${id} is in the bin`);
      assert.equal(server.items[id].photos, photos, `the photos of ${id}`);
    }
    for (const [key, edits] of this.edits) {
      const [id, field] = key.split(" ");
      if (this.destroyed.has(id)) continue;
      const value = server.items[id][field];
      assert.ok(listStanding(edits).includes(value), `${key}: ${value}, ${JSON.stringify(edits)}`);
    }
    const wears = [...this.wears]
      .map(([id, ids]) => [id, ids.filter((each) => !this.destroyed.has(each)).sort()])
      .filter(([id, ids]) => ids.length && !this.deletedWears.has(id));
    assert.deepEqual(server.wears, Object.fromEntries(wears), "the wears");
    assert.deepEqual(server.picks, Object.fromEntries(this.picks), "the picked weather");
  }
}

// An edit may stand unless its own author, or someone who had seen it, made another.
function listStanding(edits) {
  const isReplaced = (edit, index) =>
    edits.slice(index + 1).some(({ author, saw }) => author === edit.author || saw === edit.value);
  return edits.filter((edit, index) => !isReplaced(edit, index)).map(({ value }) => value);
}
