"""Keeps an import's file in the picture store, the one place that every worker can reach."""

import io
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import IO, Any

from django.core.files.storage import default_storage
from django.utils.translation import gettext as _

from accounts.models import Closet
from transfer.entries import PART_BYTES, FileError
from transfer.models import Import
from wardrobe.services.files import store_passing_file
from wardrobe.services.store import delete_after_commit, reach_store, read_file


def keep_file(file: IO[bytes], *, closet: Closet, keys: list[str]) -> None:
    """`keys` grows as it goes, so that the caller can clear up after a failure."""
    file.seek(0)
    while part := file.read(PART_BYTES):
        keys.append(store_passing_file(part, closet=closet))


def open_file(job: Import) -> IO[bytes]:
    gone = FileError(_("The file is no longer here. Import it again to add the rest."))
    if not job.parts:
        raise gone
    try:
        return io.BufferedReader(_JoinedParts(list(job.parts)))
    except FileNotFoundError:
        raise gone from None


def discard_file(job: Import) -> None:
    """Call it inside the transaction that saves the import."""
    delete_after_commit(job.parts)
    job.parts = []


class _JoinedParts(io.RawIOBase):
    """Fetches only the parts that are read, since a large export is opened anew for each turn."""

    def __init__(self, keys: list[str]) -> None:
        with reach_store():
            self._starts = [0, *accumulate(map(default_storage.size, keys))]
        self._keys, self._position = keys, 0
        self._fetch = lru_cache(maxsize=4)(read_file)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = offset + (0, self._position, self._starts[-1])[whence]
        if position < 0:
            raise OSError("That is before the start of the file.")
        self._position = position
        return position

    def readinto(self, buffer: Any) -> int:
        index = bisect_right(self._starts, self._position) - 1
        if index >= len(self._keys):
            return 0
        start = self._position - self._starts[index]
        data = self._fetch(self._keys[index])[start : start + len(buffer)]
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)
