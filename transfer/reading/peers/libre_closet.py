"""Reads Libre-Closet's database. Its later versions have more columns, so none is counted on."""

import uuid
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import Any

from django.utils.translation import gettext as _

from transfer.entries import MAX_DOCUMENT_BYTES, FileError, Identities, make_storable
from transfer.reading.garments import split_list
from transfer.reading.peers.belongings import Belongings, Outfit, Piece, Record
from transfer.reading.peers.database import read_tables
from transfer.reading.text import as_text
from transfer.reading.zips import Zip
from wardrobe.vocabulary.terms import Pattern

_DATABASE = "sqlite3.db"
# Nothing else is read, and so no password is.
_COLUMNS = {
    "garment": (
        *("id", "shareable_id", "owner_id", "photo_id", "name", "category", "color", "brand"),
        *("size", "notes", "washing_details", "date_aquired", "archived"),
    ),
    "file": ("id", "file_name"),
    "outfit": ("id", "shareable_id", "owner_id", "name"),
    "outfit_garments": ("outfit_id", "garment_id"),
    "user": ("id", "email"),
}
_CATEGORIES = {"other": "", "headwear": "hat", "innerwear": "underwear"}


def read_folder(packages: Mapping[str, Zip]) -> Belongings | None:
    """None, if the ZIP is not of its data folder."""
    found = (path for path in packages if PurePosixPath(path).name == _DATABASE)
    if not (path := min(found, key=len, default=None)):
        return None
    data, log = (
        packages[each].read(each, max_bytes=MAX_DOCUMENT_BYTES) if each in packages else b""
        for each in (path, f"{path}-wal")
    )
    return read_database(data, log=log)


def read_database(data: bytes, *, log: bytes = b"") -> Belongings:
    tables = read_tables(data, log=log, columns=_COLUMNS)
    if not tables["garment"]:
        raise FileError(
            _(
                "Wearly found no Libre-Closet clothes in this database. They may still be in "
                "sqlite3.db-wal, so import a ZIP of the whole data folder."
            )
        )
    files = {row.get("id"): row.get("file_name") for row in tables["file"]}
    emails = {row.get("id"): as_text(row.get("email")) for row in tables["user"]}
    identities, pieces, uids = Identities(), [], {}
    for number, row in enumerate(tables["garment"], start=1):
        cells = _read_garment(row, picture=files.get(row.get("photo_id")))
        uids[row.get("id")] = uid = _identify(row, sort="garment", identities=identities)
        pieces.append(Piece(number=number, uid=uid, cells=cells, owner=_name_owner(row, emails)))
    held = defaultdict(set)
    for row in tables["outfit_garments"]:
        if row.get("garment_id") in uids:
            held[row.get("outfit_id")].add(uids[row.get("garment_id")])
    outfits = [
        Outfit(
            uid=_identify(row, sort="outfit", identities=identities),
            name=as_text(row.get("name")),
            pieces=frozenset(held[row.get("id")]),
            owner=_name_owner(row, emails),
        )
        for row in tables["outfit"]
    ]
    return Belongings(app="Libre-Closet", pieces=pieces, outfits=outfits)


def _read_garment(row: Record, *, picture: Any) -> Record:
    category, colors = as_text(row.get("category")), split_list(as_text(row.get("color")).lower())
    return {
        "name": row.get("name"),
        "type": _CATEGORIES.get(category.lower(), category),
        "color": [color for color in colors if color not in ("pattern", "other")],
        "pattern": Pattern.PATTERNED if "pattern" in colors else None,
        **{name: row.get(name) for name in ("brand", "size", "notes")},
        "care": row.get("washing_details"),
        "purchased_on": _read_day(row.get("date_aquired")),
        "archived": "yes" if row.get("archived") == 1 else None,
        "picture": picture,
    }


def _read_day(value: Any) -> Any:
    """A date is stored as the milliseconds from 1970 to its midnight in UTC."""
    with suppress(TypeError, ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(value / 1000, UTC).date()
    return value


def _identify(row: Record, *, sort: str, identities: Identities) -> uuid.UUID:
    """Every database numbers its rows from 1, so the number alone would not do."""
    shared = as_text(row.get("shareable_id"))
    marks = [shared] if shared else [as_text(row.get(key)) for key in ("id", "name", "category")]
    return identities.take("libre-closet", sort, *marks)


def _name_owner(row: Record, emails: Mapping[Any, str]) -> str:
    if (owner := row.get("owner_id")) is None:
        return _("No account")
    return make_storable(emails.get(owner) or _("Account %s") % owner, length=200)
