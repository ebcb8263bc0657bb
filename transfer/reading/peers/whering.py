"""Reads Whering's JSON: its list of items, and the fuller one that has outfits too."""

import re
import uuid
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from transfer.entries import Identities, derive_uid
from transfer.reading.garments import split_list
from transfer.reading.peers.belongings import (
    Belongings,
    Outfit,
    Piece,
    Record,
    list_records,
    pick_details,
)
from transfer.reading.sheets.words import find_meaning
from transfer.reading.text import as_text
from wardrobe.vocabulary.lookup import load_shipped_vocabulary

_ITEM_KEYS = {"category", "imageUrls"}
_FULLER_KEYS = {"itemId", "imageUrl", "type"}
# As in PUFFERJACKET.
_GLUED = re.compile(r"(?<=[a-z]{3})(?=(?:jacket|coat|knit|neck|shirt|top|dress|skirt|bag)s?$)")
# What a link has at its end is enough to tell it from the others.
_LINK_TAIL = 200


def recognise(document: Any) -> bool:
    """Its items have no names. A list that has them is another app's, and is read as a sheet."""
    items = list_records(document, "items")
    if any("name" in each for each in items):
        return False
    return any(_ITEM_KEYS.issubset(each) or _FULLER_KEYS.issubset(each) for each in items) or any(
        "pieceIds" in each for each in list_records(document, "outfits")
    )


def read_documents(documents: Sequence[Any]) -> Belongings:
    """Only the link to its picture shows that an item of one list is an item of the other."""
    merged: dict[uuid.UUID | int, dict[str, Any]] = {}
    for document in documents:
        identities = Identities()
        for record in list_records(document, "items"):
            link = _find_link(record).partition("?")[0][-_LINK_TAIL:]
            mark = link or as_text(record.get("itemId"))
            key = identities.take("whering", mark) if mark else len(merged)
            stated = {name: value for name, value in record.items() if as_text(value)}
            merged[key] = stated | merged.get(key, {})
    pieces = [
        Piece(number=n, uid=key if isinstance(key, uuid.UUID) else None, cells=_read_item(record))
        for n, (key, record) in enumerate(merged.items(), start=1)
    ]
    uids = {
        as_text(record.get("itemId")): key
        for key, record in merged.items()
        if isinstance(key, uuid.UUID)
    }
    outfits = [
        _read_outfit(record, uids=uids)
        for document in documents
        for record in list_records(document, "outfits")
    ]
    return Belongings(app="Whering", pieces=pieces, outfits=outfits)


def _read_item(record: Record) -> Record:
    colors = split_list(as_text(record.get("colors")).lower())
    # Its tags describe a cut. As Wearly's tags, they would keep a piece from every occasion.
    tags = split_list(f"{as_text(record.get('tags'))}, {as_text(record.get('occasions'))}".lower())
    notes = [as_text(record.get("notes")), f"{_('Tags')}: {', '.join(tags)}" if tags else ""]
    return {
        "type": _read_category(as_text(record.get("category") or record.get("type"))),
        "color": [color for color in colors if not color.startswith("multi")],
        **pick_details(record),
        "season": record.get("seasons"),
        "times_worn": record.get("timesWorn", record.get("wornCount")),
        "archived": record.get("archived"),
        "notes": "\n".join(filter(None, notes)),
        "picture": _find_link(record),
    }


def _read_category(text: str) -> str:
    words = " ".join(word for word in re.split(r"[-_\s]", text[:100].lower()) if word != "other")
    return words if load_shipped_vocabulary().spot_kind(words) else _GLUED.sub(" ", words)


def _find_link(record: Record) -> str:
    links = record.get("imageUrls") or record.get("imageUrl")
    return as_text(links[0] if isinstance(links, list) and links else links)


def _read_outfit(record: Record, *, uids: dict[str, uuid.UUID]) -> Outfit:
    ids = split_list(as_text(record.get("pieceIds")))
    occasions = split_list(as_text(record.get("occasions")))
    known = (find_meaning(each, group="occasion") for each in occasions)
    return Outfit(
        uid=derive_uid("whering", "outfit", as_text(record.get("outfitId")) or ",".join(ids)),
        name=as_text(record.get("name")),
        pieces=frozenset(uids.get(id) or derive_uid("whering", id) for id in ids),
        occasion=next(filter(None, known), ""),
    )
