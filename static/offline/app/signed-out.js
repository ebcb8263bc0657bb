// Runs on every page that the server gives to someone who is not signed in.

import { dropNote, hasNotes } from "../caches.js";
import { openCloset } from "../sync/closet.js";

// It holds what was last typed into a form.
sessionStorage.clear();
if (await hasNotes()) {
  await Promise.all([dropNote("standing"), dropNote("carried")]);
  await (await openCloset()).lock();
}
