// An item's form, on the device.

import { find } from "../../site/dom.js";
import { keepTyping } from "../../site/drafts.js";
import { startPage } from "../app/page.js";
import { deleteItem, saveItem } from "./item-editing.js";
import { checkFields, showItem } from "./item-form.js";
import { findItem, showPortrait } from "./items.js";

const form = find("#edit", HTMLFormElement);
// A sync must not take away what the person is typing.
let isEditing = false;
let isFirstDrawing = true;

form.addEventListener("input", () => {
  isEditing = true;
  checkFields(form);
  const ownKind = find("[name=new_kind]", HTMLInputElement, form).value.trim();
  find("[name=slot]", HTMLSelectElement, form).required = Boolean(ownKind);
});
// A browser cannot point at a field inside a closed fold.
form.addEventListener(
  "invalid",
  ({ target }) => target instanceof Element && target.closest("details")?.setAttribute("open", ""),
  { capture: true },
);

startPage({
  async draw(view) {
    const item = findItem(view);
    await showPortrait(view.client, item);
    if (!item) return;
    if (!isEditing) showItem(form, item);
    if (isFirstDrawing) keepTyping(form);
    isFirstDrawing = false;
  },

  actions: { edit_item: saveItem, delete_item: deleteItem },
});
