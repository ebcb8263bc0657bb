"""Lets `zipfile` write a download of any size, in memory that does not grow with it."""

import pickle
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

_BLOCK_BYTES = 32 * 1024
_PLAIN_FILE = 0o100644 << 16


class ZipStream(ZipFile):
    """What is added waits in the file `unsent` until it is drained."""

    def __init__(self, *, unsent: IO[bytes], directory: IO[bytes], made_at: datetime) -> None:
        self._outlet, self._made_at = _Outlet(unsent), made_at
        super().__init__(cast(Any, self._outlet), "w")
        self.filelist = cast(Any, _Directory(directory))

    def add(self, path: str, pieces: Iterable[bytes], *, compress: bool) -> None:
        member = ZipInfo(path, self._made_at.timetuple()[:6])
        member.compress_type = ZIP_DEFLATED if compress else ZIP_STORED
        member.external_attr = _PLAIN_FILE
        with self.open(member, "w") as file:
            file.writelines(pieces)
        self.NameToInfo.clear()

    def drain(self) -> Iterator[bytes]:
        file = self._outlet.file
        file.seek(0)
        while block := file.read(_BLOCK_BYTES):
            self._outlet.sent += len(block)
            yield block
        file.truncate(file.seek(0))


class _Outlet:
    """It can seek, so each size stands before its member, as readers of a stream need."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.sent = file, 0
        self.write, self.flush = file.write, file.flush

    def tell(self) -> int:
        return self.sent + self.file.tell()

    def seek(self, position: int) -> None:
        self.file.seek(position - self.sent)


class _Directory:
    """The list of members, which `zipfile` would keep in memory until the end."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._count = file, 0

    def append(self, member: ZipInfo) -> None:
        pickle.dump(member, self._file)
        self._count += 1

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[ZipInfo]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))
