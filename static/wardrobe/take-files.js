// The ways in which files reach a page: chosen, photographed, dropped, pasted or shared.

import { dropShared, readShared } from "../offline/caches.js";
import { find, findAll, readData } from "../site/dom.js";

// JPEG, PNG, WebP, and HEIC or AVIF by their brands, as wardrobe/vision/pictures/ tells them.
const PICTURE_START =
  /^(\xff\xd8\xff|\x89PNG|RIFF.{4}WEBP|.{4}ftyp(.{4})*(avi[fs]|he[iv][cxms]|m[is]f1))/s;

/** By content, since a name can lie and few browsers can draw a HEIC. @param {Blob} file */
export async function isPicture(file) {
  const start = new Uint8Array(await file.slice(0, 64).arrayBuffer());
  return PICTURE_START.test(String.fromCharCode(...start));
}

/** @param {HTMLElement} zone @param {(files: File[]) => void} accept */
export function takeFiles(zone, accept) {
  function takeChosen() {
    for (const input of findAll("[type=file]", HTMLInputElement, zone)) {
      if (input.files?.length) accept([...input.files]);
      input.value = "";
    }
  }
  zone.addEventListener("change", takeChosen);
  // On a slow connection, photos may have been chosen before this script arrived.
  takeChosen();

  // The whole window takes a drop, so that a near miss does not open the photo in place of the page.
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.toggleAttribute("data-dragging", true);
  });
  addEventListener("dragleave", () => zone.toggleAttribute("data-dragging", false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    zone.toggleAttribute("data-dragging", false);
    accept([...(event.dataTransfer?.files ?? [])]);
  });
  addEventListener("paste", ({ clipboardData }) => accept([...(clipboardData?.files ?? [])]));
  offerShared(find("[data-shared]", HTMLElement, zone), accept).catch(reportError);
}

/** @param {HTMLElement} notice @param {(files: File[]) => void} accept */
async function offerShared(notice, accept) {
  const files = await readShared();
  if (!files.length) return;
  const words = find("[role=status]", HTMLElement, notice);
  notice.hidden = false;
  words.textContent = readData(words, files.length > 1 ? "many" : "one").replace(
    "{count}",
    `${files.length}`,
  );
  find("[data-takes-shared]", Element, notice).addEventListener("click", () => accept(files));
  for (const button of findAll("button", Element, notice)) {
    button.addEventListener("click", () => {
      notice.hidden = true;
      dropShared();
    });
  }
}
