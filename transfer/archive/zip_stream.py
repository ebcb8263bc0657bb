"""Writes a ZIP as a stream, in memory that does not grow with the number of files.

`zipfile` and the streaming libraries keep the directory in memory. Here it waits in a file.
"""

import struct
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from tempfile import TemporaryFile
from typing import IO

_BLOCK_BYTES = 32 * 1024
_STORED, _DEFLATED = 0, 8
_RAW_DEFLATE = -15
_IS_UTF8 = 0x800
_VERSION = 45  # the first with ZIP64
_MADE_ON_UNIX = 3 << 8
_PLAIN_FILE = 0o100644 << 16
# From these on, a number moves into a ZIP64 record.
MAX_OFFSET, MAX_COUNT = 0xFFFFFFFF, 0xFFFF


class ZipStream:
    """Each method returns the next bytes of the ZIP. A single file stays below 4 GB."""

    def __init__(self, *, directory: IO[bytes], made_at: datetime) -> None:
        self._directory = directory
        self._time = made_at.hour << 11 | made_at.minute << 5 | made_at.second // 2
        self._date = (made_at.year - 1980) << 9 | made_at.month << 5 | made_at.day
        self._offset = self._count = 0

    def store(self, path: str, data: bytes) -> bytes:
        """For pictures, which do not shrink."""
        sizes = (zlib.crc32(data), len(data), len(data))
        return self._announce(path, method=_STORED, sizes=sizes) + data

    def compress(self, path: str, pieces: Iterable[str]) -> Iterator[bytes]:
        deflater, crc, size = zlib.compressobj(wbits=_RAW_DEFLATE), 0, 0
        with TemporaryFile() as packed:
            for data in map(str.encode, pieces):
                crc, size = zlib.crc32(data, crc), size + len(data)
                packed.write(deflater.compress(data))
            packed.write(deflater.flush())
            yield self._announce(path, method=_DEFLATED, sizes=(crc, packed.tell(), size))
            yield from replay(packed)

    def finish(self) -> Iterator[bytes]:
        count, size, start = self._count, self._directory.tell(), self._offset
        yield from replay(self._directory)
        if count >= MAX_COUNT or start >= MAX_OFFSET:
            amounts = (count, count, size, start)
            yield struct.pack("<4sQ2H2L4Q", b"PK\6\6", 44, _VERSION, _VERSION, 0, 0, *amounts)
            yield struct.pack("<4sLQL", b"PK\6\7", 0, start + size, 1)
            count, start = 0xFFFF, 0xFFFFFFFF
        yield struct.pack("<4s4H2LH", b"PK\5\6", 0, 0, count, count, size, start, 0)

    def _announce(self, path: str, *, method: int, sizes: tuple[int, int, int]) -> bytes:
        """`sizes` are the checksum, the packed size and the unpacked size."""
        name, offset, extra = path.encode(), self._offset, b""
        facts = (_VERSION, _IS_UTF8, method, self._time, self._date, *sizes, len(name))
        shared = struct.pack("<5H3LH", *facts)
        if offset >= MAX_OFFSET:
            offset, extra = 0xFFFFFFFF, struct.pack("<2HQ", 1, 8, offset)
        place = struct.pack("<4H2L", len(extra), 0, 0, 0, _PLAIN_FILE, offset)
        made_by = struct.pack("<H", _MADE_ON_UNIX | _VERSION)
        self._directory.write(b"PK\1\2" + made_by + shared + place + name + extra)
        header = b"PK\3\4" + shared + b"\0\0" + name
        self._offset += len(header) + sizes[1]
        self._count += 1
        return header


def replay(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    while block := file.read(_BLOCK_BYTES):
        yield block
