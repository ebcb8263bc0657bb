// A closer look at one piece: what could replace it, and ways to turn it down.

import { fill } from "../app/fill.js";
import { writeAsk } from "../dressing/asking.js";
import { listIds } from "../dressing/outfits.js";
import { rankSwaps } from "../engine/index.js";
import { drawLine, locatePictures } from "./parts.js";

const SWAPS_SHOWN = 24;

/** @param {DeviceView} view @param {Dressed} dressed @param {WornPiece} worn */
export async function drawPieceSheet(view, dressed, { piece, reason }) {
  const { id, name } = piece;
  const { pinned_ids } = dressed.ask;
  const swaps = rankSwaps(view.tables, dressed.request, listIds(dressed.result), id).slice(
    0,
    SWAPS_SHOWN,
  );
  const pictures = await locatePictures(view, [piece, ...swaps.map((swap) => swap.piece)]);
  const sheet = fill("piece-sheet", {
    id,
    name,
    picture: pictures.get(id),
    swaps: swaps.map(({ piece: { id, name }, reason }) =>
      fill("swap", { id, name, picture: pictures.get(id), reason: reason.text }),
    ),
    pinHref: !pinned_ids.includes(id) && writeAsk(dressed, { pinned_ids: [...pinned_ids, id] }),
    editHref: `/closet/${id}/edit/`,
  });
  sheet.firstElementChild?.after(drawLine(view.tables, reason));
  return sheet;
}
