"""Tells which app some JSON, or the files of a ZIP, came from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from django.utils.translation import gettext as _

from transfer.entries import MAX_DOCUMENT_BYTES, MAX_SHEET_BYTES, FileError
from transfer.reading.peers import libre_closet, wardrowbe, whering
from transfer.reading.peers.belongings import Belongings
from transfer.reading.sheets.delimited import read_delimited
from transfer.reading.text import parse_documents
from transfer.reading.zips import Zip

_APPS = (
    (wardrowbe.recognise, wardrowbe.read_pages),
    (whering.recognise, whering.read_documents),
)


def find_in_documents(files: Mapping[str, Sequence[Any]]) -> Belongings | None:
    """`files` has each file's documents. A document may be a list of pages, or of items."""
    pages = {name: [p for each in own for p in _list_pages(each)] for name, own in files.items()}
    for recognise, read in _APPS:
        if known := [page for own in pages.values() for page in own if recognise(page)]:
            note = _("“%(name)s” was left out, or a part of it: it is no list from %(app)s.")
            found = read(known)
            others = (name for name, own in pages.items() if not (own and all(map(recognise, own))))
            notes = [note % {"name": name, "app": found.app} for name in others]
            return replace(found, notes=[*notes, *found.notes])
    return None


def find_in_zip(
    packages: Mapping[str, Zip], *, decode: Callable[[bytes], str]
) -> Belongings | None:
    """A file that cannot be read is only named, since most ZIPs come from none of the apps."""
    if found := libre_closet.read_folder(packages):
        return found
    paths = [path for path in sorted(packages) if path.lower().endswith((".json", ".csv"))]
    if sum(packages[path].members[path].file_size for path in paths) > MAX_DOCUMENT_BYTES:
        return None
    files: dict[str, Sequence[Any]] = {}
    problems = []
    for path in paths:
        try:
            text = decode(packages[path].read(path, max_bytes=MAX_SHEET_BYTES))
            if path.lower().endswith(".json"):
                files[path] = parse_documents(text, name=PurePosixPath(path).name)
            else:
                files[path] = [wardrowbe.convert_table(read_delimited(text))]
        except FileError as error:
            problems.append(
                _("“%(name)s” was left out. %(cause)s") % {"name": path, "cause": error}
            )
    found = find_in_documents(files)
    return found and replace(found, notes=[*problems, *found.notes])


def _list_pages(document: Any) -> list[Any]:
    if not isinstance(document, list):
        return [document]
    is_paged = all(
        isinstance(each, dict) and each.keys() & {"items", "outfits"} for each in document
    )
    return document if is_paged else [{"items": document}]
