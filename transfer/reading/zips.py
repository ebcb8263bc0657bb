"""Opens a ZIP that nobody vouches for. Nothing is ever unpacked to a path that it names."""

import os
import re
import stat
import unicodedata
import zipfile
import zlib
from contextlib import suppress
from pathlib import PurePosixPath
from typing import IO

from django.utils.translation import gettext as _

from transfer import entries
from transfer.entries import MEGABYTE, FileError

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)
_UNSAFE_PATH = re.compile(r"^/|^[A-Za-z]:/|(^|/)\.\.(/|$)|\x00")
_CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.[^/]|~\$|Thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
_IS_ENCRYPTED, _IS_UTF8 = 0x1, 0x800
# The end records, and where in each the size of the directory stands.
_DIRECTORY_SIZES = {b"PK\x05\x06": slice(12, 16), b"PK\x06\x06": slice(40, 48)}
_TAIL_BYTES = 66 * 1024
_ROOM_PER_MEMBER = 256


class Zip:
    """`is_unlimited` is for a file that an administrator restores from the command line."""

    def __init__(self, file: IO[bytes], *, is_unlimited: bool = False) -> None:
        size = file.seek(0, os.SEEK_END)
        if not is_unlimited:
            _check_directory(file, size=size)
        try:
            self._zip = zipfile.ZipFile(file)
        except _DAMAGE as error:
            raise FileError(_("This ZIP is damaged or cut short. Make it again.")) from error
        members = self._zip.infolist()
        self.is_unlimited, self.allowances = is_unlimited, entries.count_allowances(size)
        self.unpacked_size = sum(member.file_size for member in members)
        if not is_unlimited:
            _check_amounts(count=len(members), size=size, unpacked=self.unpacked_size)
        paths = ((_read_path(member), member) for member in members)
        self.members = {
            path: member
            for path, member in paths
            if not path.endswith("/") and (path.endswith(".rels") or not _CLUTTER.search(path))
        }

    def read(self, path: str, *, max_bytes: int) -> bytes:
        member, name = self.members.get(path), PurePosixPath(path).name
        if member is None:
            raise FileError(_("“%s” is missing from the ZIP.") % name)
        if member.file_size > max_bytes:
            problem = _("“%(name)s” is too large: the limit is %(limit)d MB.")
            raise FileError(problem % {"name": name, "limit": max_bytes // MEGABYTE})
        try:
            with self._zip.open(member) as content:
                # Asking for no more than the stated size bounds one that understates it.
                return content.read(member.file_size + 1)
        except _DAMAGE as error:
            raise FileError(_("“%s” is damaged inside the ZIP.") % name) from error


def is_zip(file: IO[bytes]) -> bool:
    file.seek(0)
    return file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")


def _check_directory(file: IO[bytes], *, size: int) -> None:
    """`zipfile` reads the whole directory before it can be counted, which may take minutes."""
    file.seek(max(0, size - _TAIL_BYTES))
    tail = file.read()
    for signature, place in _DIRECTORY_SIZES.items():
        if (start := tail.rfind(signature)) >= 0:
            stated = int.from_bytes(tail[start:][place], "little")
            if stated <= size:
                _check_count(stated // _ROOM_PER_MEMBER, size=size)


def _check_amounts(*, count: int, size: int, unpacked: int) -> None:
    _check_count(count, size=size)
    allowed = entries.GROWTH_ALLOWANCE + entries.MAX_GROWTH * size
    if unpacked > allowed:
        problem = _("This ZIP unpacks to %(size)d MB, and the limit for it is %(limit)d MB.")
        raise FileError(problem % {"size": unpacked // MEGABYTE, "limit": allowed // MEGABYTE})


def _check_count(count: int, *, size: int) -> None:
    if count > (most := entries.MAX_MEMBERS * entries.count_allowances(size)):
        raise FileError(_("This ZIP holds too many files: the limit is %d.") % most)


def _read_path(member: zipfile.ZipInfo) -> str:
    path = member.orig_filename.replace("\\", "/")
    if _UNSAFE_PATH.search(path) or stat.S_ISLNK(member.external_attr >> 16):
        raise FileError(_("This ZIP has an unsafe path, “%s”, so none of it is read.") % path[:100])
    if member.flag_bits & _IS_ENCRYPTED:
        raise FileError(_("This ZIP has a password. Make it again without one."))
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FileError(_("This ZIP uses a rare compression. Make it again as an ordinary ZIP."))
    if not member.flag_bits & _IS_UTF8:
        # macOS writes UTF-8 without saying so.
        with suppress(UnicodeError):
            path = path.encode("cp437").decode()
    return unicodedata.normalize("NFC", path).removeprefix("./")
