// Takes photos on the device, and keeps them until they can be sent.

import { find, readData } from "../../site/dom.js";
import { shrinkPhoto } from "../../wardrobe/shrink-photo.js";
import { isPicture, takeFiles } from "../../wardrobe/take-files.js";
import { opened } from "../app/device.js";
import { fill, say } from "../app/fill.js";
import { startPage } from "../app/page.js";
import { describeItem, listItems } from "./items.js";

const zone = find(".dropzone", HTMLElement);
const problems = find("#uploads", Element);
let storing = 0;

/** @param {File} file @param {string} problem */
function refuse(file, problem) {
  problems.append(fill("problem", { name: file.name, problem: say(problem) }));
}

/** @param {PhotoToSend} photo */
const keep = async (photo) =>
  photo.blob.size <= Number(readData(zone, "maxBytes")) && (await opened)?.queuePhoto(photo);

takeFiles(zone, async (files) => {
  storing += 1;
  try {
    // Shrinking is slow, so each is first kept as it is, in case the page is left.
    const pictures = [];
    for (const file of files) {
      if (await isPicture(file))
        pictures.push({ file, isKept: await keep({ blob: file }).catch(() => false) });
      else refuse(file, file.size ? "notPicture" : "empty");
    }
    for (const { file, isKept } of pictures) {
      const photo = await shrinkPhoto(file);
      if (isKept && photo.blob === file) continue;
      await keep(photo).then(
        (id) => id || refuse(file, "tooLarge"),
        () => isKept || refuse(file, "full"),
      );
    }
  } finally {
    storing -= 1;
  }
});
addEventListener("beforeunload", (event) => storing && event.preventDefault());

/** Those that this page has shown stay on it once they are sent. @type {Set<string>} */
const seen = new Set();

startPage({
  async draw({ client, records }) {
    const items = listItems(records).filter((item) => item.has_waiting_photo || seen.has(item.id));
    for (const item of items) seen.add(item.id);
    const described = await Promise.all(items.map((item) => describeItem(client, item)));
    const count = described.filter((each) => each.isUnsent).length;
    const summary = count ? say("waiting", { count }) : seen.size ? say("sent") : "";
    find("#upload-summary", Element).textContent = summary;
    find(".tiles", Element).replaceChildren(...described.map((each) => fill("tile", each)));
  },
});
