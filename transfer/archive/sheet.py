"""Writes the closet as a CSV for spreadsheets. It can be imported again, but holds less."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from accounts.models import Closet
from transfer.archive.pictures import SentPictures
from transfer.archive.rows import list_pages
from transfer.archive.tables.clothes import PHOTOS
from wardrobe.models import Item, Rendition
from wardrobe.queries.items import Described, describe_items, list_items
from wardrobe.queries.wears import Tally, tally_wears

COLUMNS = (
    *("name", "type", "kind", "color", "brand", "size", "price", "currency", "purchased_on"),
    *("times_worn", "last_worn", "formality", "season", "tags", "availability", "style"),
    *("pattern", "fabric", "fit", "sleeve", "neckline", "hem", "comfort", "warmth", "waterproof"),
    *("source_url", "notes", "picture", "id"),
)

_FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠']|[\t\r]")
# Without it, Excel takes UTF-8 for Windows-1252.
_BYTE_ORDER_MARK = "\ufeff"


def write_sheet(closet: Closet, *, pictures: SentPictures) -> Iterator[str]:
    yield _BYTE_ORDER_MARK + _write_line(COLUMNS)
    for page in list_pages(Item.objects.of(closet).kept()):
        items = list(list_items(closet).filter(pk__in=[row["pk"] for row in page]).order_by("pk"))
        tallies = tally_wears(closet, items)
        for each in describe_items(closet, items):
            cells = _describe(each, tally=tallies.get(each.item.pk, Tally()), pictures=pictures)
            yield _write_line(cells.get(name, getattr(each.item, name, None)) for name in COLUMNS)


def _describe(described: Described, *, tally: Tally, pictures: SentPictures) -> dict[str, object]:
    item = described.item
    paths = pictures.list_paths(PHOTOS, vars(item.cover)) if item.cover else {}
    return {
        "color": "/".join(color["name"] for color in item.colors),
        "times_worn": tally.count,
        "last_worn": tally.last_worn,
        "formality": described.formality,
        "season": ", ".join(described.season),
        "tags": ", ".join(described.tags),
        "picture": paths.get(Rendition.PICTURE) or paths.get("upload"),
        "id": item.uid,
    }


def _write_line(values: Iterable[object]) -> str:
    """Every cell is quoted, so that no separator inside one can start a formula either."""
    line = io.StringIO()
    texts = ("" if value is None else str(value) for value in values)
    cells = [f"'{text}" if _FORMULA_START.match(text) else text for text in texts]
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(cells)
    return line.getvalue()
