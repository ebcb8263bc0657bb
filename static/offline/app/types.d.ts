// How a page that works offline plugs into the app.
//
// 1. templates/offline/NAME.html extends device/shell.html. It is rendered with no request and
//    nobody's data, and loads its module in `{% block head %}`. The service worker keeps it, with
//    every static file that it names or that those import.
// 2. A line in offline/pages.py names the route that it stands in for.
// 3. Its module calls `startPage(page)` from app/page.js, and fills its `<template>` elements with
//    `fill` from app/fill.js.

interface DevicePage {
  /**
   * Called at the start, after each action, and whenever a sync changes what the device holds.
   * A joined shell may return the markup of `#view`, to be shown at once at the next opening. It
   * must then depend on nothing but the view and the forecast's age, and never on the time of day.
   */
  draw(view: DeviceView): unknown;
  /**
   * A `<form data-action="NAME">`, or a button with that attribute, runs `actions[NAME]` in place
   * of being sent. Where NAME is a route that shells.py lists under `carries`, so does the server's
   * own form when it could not reach the server. `fields` then also has the route's arguments and
   * the query of the form's address.
   */
  actions?: Record<string, (fields: FormData, view: DeviceView) => unknown>;
}

interface DeviceView {
  /** The sync client, already open. The app syncs after each change, so a page never has to. */
  client: Sync.Closet;
  /** What `client.read()` gave just before this call. */
  records: Sync.Records;
  /** The last answer of `GET /api/v1/device/tables/`, which the app fetches after each sync. */
  tables: DeviceTables;
  /** The id in the page's address, or "". */
  uid: string;
  /** Read afresh for each call, so `history.replaceState` and then `redraw` changes the page. */
  query: URLSearchParams;
  /** At the first drawing, the markup that `#view` already shows, which need not be replaced. */
  restored?: string;
  redraw(): Promise<void>;
}

/**
 * What `fill` puts into a copy of a template:
 * - `data-text="name"` sets the text;
 * - `data-if="name"` and `data-unless="name"` remove the element;
 * - `data-set="href:link data-item-id:id"` sets attributes, and `true` and `false` toggle them;
 * - `data-list="name"` takes an array of nodes as children;
 * - `{name}` in an `aria-label` or a `title` is replaced.
 */
type Filling = Record<string, string | number | boolean | null | undefined | Node[]>;
