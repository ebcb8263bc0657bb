// Carries the address's fragment through signing in: the bookmarklet's copy of a page travels there.
// A browser keeps a form's fragment across redirects, and never sends it to the server.

import { findAll } from "../site/dom.js";

for (const form of findAll("form:has([name=password], [name=code])", HTMLFormElement)) {
  if (location.hash) form.action = new URL(location.hash, form.action).href;
}
