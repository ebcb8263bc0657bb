"""The pictures in a ZIP: those that a sheet's rows name, and the rest as photos of their own."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from transfer import limits
from transfer.entries import Entry, Route, derive_uid
from transfer.limits import FileError
from transfer.reading.zips import Zip
from wardrobe.models import Item
from wardrobe.vision.pictures import MAX_BYTES
from wardrobe.vocabulary.words import fold

PHOTO = "photo"
SUFFIXES = frozenset({".avif", ".heic", ".heif", ".jpeg", ".jpg", ".mpo", ".png", ".webp"})


class Album:
    def __init__(self, package: Zip, *, paths: Iterable[str]) -> None:
        self._package = package
        self._unclaimed = dict.fromkeys(sorted(paths))
        if len(self._unclaimed) > limits.MAX_PHOTOS:
            problem = _("This ZIP holds too many photos: the limit is %d. Import it in parts.")
            raise FileError(problem % limits.MAX_PHOTOS)
        self._by_name: dict[str, list[str]] = {}
        for path in self._unclaimed:
            if PurePosixPath(path).suffix.lower() in SUFFIXES:
                self._by_name.setdefault(fold(PurePosixPath(path).stem), []).append(path)

    def claim(self, name: str) -> Callable[[], bytes] | None:
        """Find a file whatever its case, folder or ending. Of namesakes, the closest path wins."""
        wanted = PurePosixPath(name.replace("\\", "/").lower())
        stem = wanted.stem if wanted.suffix in SUFFIXES else wanted.name
        paths = self._by_name.get(fold(stem))
        if not paths:
            return None
        path = max(paths, key=lambda each: _count_shared_parts(each, wanted))
        self._unclaimed.pop(path, None)
        return self._open(path)

    def list_unclaimed(self) -> list[Entry]:
        return [self._describe(path) for path in self._unclaimed]

    def _describe(self, path: str) -> Entry:
        member = self._package.members[path]
        entry = describe_photo(self._open(path), name=path, crc=member.CRC, size=member.file_size)
        if PurePosixPath(path).suffix.lower() not in {*SUFFIXES, ""}:
            entry.problem = _("This is not a photo. Use JPEG, HEIC, PNG, WebP or AVIF.")
        return entry

    def _open(self, path: str) -> Callable[[], bytes]:
        return partial(self._package.read, path, max_bytes=MAX_BYTES)


def describe_photo(read: Callable[[], bytes], *, name: str, crc: int, size: int) -> Entry:
    """A ZIP's directory states checksum and size, so a preview need not unpack anything."""
    uid = derive_uid(PHOTO, str(crc), str(size))
    return Entry(
        route=Route.ITEM, model=Item, uid=uid, subject="items", where=name, files={PHOTO: read}
    )


def _count_shared_parts(path: str, wanted: PurePosixPath) -> int:
    pairs = zip(reversed(path.lower().split("/")), reversed(wanted.parts), strict=False)
    return sum(own == other for own, other in pairs)
