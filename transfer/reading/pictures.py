"""The pictures in a ZIP: those that a sheet's rows name, and the rest as photos of their own."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import unquote

from django.utils.translation import gettext as _

from transfer import entries
from transfer.entries import Entry, FileError, derive_uid
from transfer.reading.zips import Zip
from wardrobe.models import Item
from wardrobe.vision.pictures.decoding import MAX_BYTES
from wardrobe.vocabulary.terms import fold

PHOTO = "photo"
SUFFIXES = frozenset({".avif", ".heic", ".heif", ".jpeg", ".jpg", ".mpo", ".png", ".webp"})
# Notion ends the name of a page's folder with the page's id.
_PAGE_ID = re.compile(r" [0-9a-f]{32}$")


class Album:
    """`packages` gives the ZIP that holds each path."""

    def __init__(self, packages: Mapping[str, Zip]) -> None:
        self._packages = packages
        self._unclaimed = dict.fromkeys(sorted(packages))
        if len(self._unclaimed) > entries.MAX_PHOTOS:
            problem = _("This ZIP holds too many photos: the limit is %d. Import it in parts.")
            raise FileError(problem % entries.MAX_PHOTOS)
        self._by_name: dict[str, list[str]] = {}
        self._by_folder: dict[str, list[str]] = {}
        for path in self._unclaimed:
            file = PurePosixPath(path)
            if file.suffix.lower() in SUFFIXES:
                self._by_name.setdefault(fold(unquote(file.stem)), []).append(path)
                folder = fold(_PAGE_ID.sub("", file.parent.name))
                self._by_folder.setdefault(folder, []).append(path)

    def claim(self, cell: str) -> Callable[[], bytes] | None:
        """The picture that a cell names. Of a list, the first that is here."""
        listed = re.split(r"[,;\n]\s*| \(", unquote(cell))
        # A download is named after the end of its link, where a browser turns %2F into _.
        saved = unquote(cell.partition("?")[0].rpartition("/")[2])
        for name in (unquote(cell), cell, *listed, saved.replace("/", "_"), saved):
            if path := self._find(name):
                self._unclaimed.pop(path, None)
                return self._open(path)
        return None

    def _find(self, name: str) -> str | None:
        """Whatever its case, folder or ending. Of namesakes, the closest path wins."""
        wanted = PurePosixPath(name.replace("\\", "/").lower())
        stem = fold(wanted.stem if wanted.suffix in SUFFIXES else wanted.name)
        paths = self._by_name.get(stem) or (stem and self._by_folder.get(stem)) or []
        return max(
            paths,
            key=lambda each: (_count_shared_parts(each, wanted), each in self._unclaimed),
            default=None,
        )

    def list_unclaimed(self) -> list[Entry]:
        return [self._describe(path) for path in self._unclaimed]

    def _describe(self, path: str) -> Entry:
        member = self._packages[path].members[path]
        entry = describe_photo(self._open(path), name=path, crc=member.CRC, size=member.file_size)
        if PurePosixPath(path).suffix.lower() not in {*SUFFIXES, ""}:
            entry.problem = _("This is not a photo. Use JPEG, HEIC, PNG, WebP or AVIF.")
        return entry

    def _open(self, path: str) -> Callable[[], bytes]:
        return partial(self._packages[path].read, path, max_bytes=MAX_BYTES)


def describe_photo(read: Callable[[], bytes], *, name: str, crc: int, size: int) -> Entry:
    """A ZIP's directory states checksum and size, so a preview need not unpack anything."""
    uid = derive_uid(PHOTO, str(crc), str(size))
    return Entry(model=Item, uid=uid, subject="items", where=name, files={PHOTO: read})


def _count_shared_parts(path: str, wanted: PurePosixPath) -> int:
    pairs = zip(reversed(path.lower().split("/")), reversed(wanted.parts), strict=False)
    return sum(own == other for own, other in pairs)
