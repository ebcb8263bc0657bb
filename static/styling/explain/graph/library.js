// The installed copy of vis-network is written for an AMD loader. This puts it in the global `vis`.

Object.assign(window, {
  vis: {},
  // It assigns to this name. Finding none it would evaluate a string, which the page forbids.
  regeneratorRuntime: null,
  require: { defined: () => false },
  /** @param {string} _name @param {string[]} _needs @param {(exports: object) => void} fill */
  define: (_name, _needs, fill) => fill(vis),
});
