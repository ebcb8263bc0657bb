// Small parts that several of Today's sections share.

import { find } from "../../site/dom.js";
import { fill, say } from "../app/fill.js";
import { locatePicture } from "../app/pictures.js";

/** A link to the rule, in place of its bracketed tag. @param {DeviceTables} tables @param {TrailLine} line */
export function drawCite(tables, { rule_id }) {
  const [pack, number] = rule_id.split("#");
  return fill("cite", {
    href: `${say("rulesUrl")}${pack}/#${number}`,
    title: tables.rules[rule_id],
    name: `${pack.split("-")[0]} ${number}`,
  });
}

/** @param {DeviceTables} tables @param {TrailLine} line */
export function drawLine(tables, line) {
  return fill("line", { text: line.text, cite: [drawCite(tables, line)] });
}

/** @param {string} name */
export function drawIcon(name) {
  const holder = fill("icon");
  const use = find("use", SVGUseElement, holder);
  use.setAttribute("href", use.href.baseVal.replace(/#.*/, `#${name}`));
  return find("svg", SVGElement, holder);
}

/** @param {DeviceView} view @param {Piece[]} pieces @returns {Promise<Pictures>} */
export async function locatePictures({ client, records }, pieces) {
  const ids = new Set(pieces.map((piece) => piece.id));
  const items = records.items.filter((item) => ids.has(item.id));
  const pictures = await Promise.all(items.map((item) => locatePicture(client, item)));
  return new Map(items.map((item, index) => [item.id, pictures[index]]));
}

/** @param {Dressed} dressed @param {string[]} ids */
export function listNames({ request }, ids) {
  return ids.flatMap((id) => request.closet.find((piece) => piece.id === id)?.name ?? []);
}
