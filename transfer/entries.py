"""What every kind of file is read into, and how much is read from one."""

import uuid
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from rest_framework import exceptions

from accounts.models import OwnedRow
from transfer.models import Format

MEGABYTE = 1024 * 1024

MAX_ROWS = 20_000
# How many columns a preview lists. The ones that are read come first.
MAX_COLUMNS = 200
MAX_WEARS = 100_000
MAX_PROBLEMS = 1_000
MAX_PHOTOS = 5_000
MAX_OUTFITS = 2_000
MAX_SHEET_BYTES = 20 * MEGABYTE
# One JSON file, or all the XML of a workbook: each is parsed into memory.
MAX_DOCUMENT_BYTES = 64 * MEGABYTE

# An export has up to five files for each photo.
MAX_MEMBERS = 50_000
# A ZIP may unpack to the allowance plus this many times its size. Pictures do not shrink at all.
MAX_GROWTH = 4
GROWTH_ALLOWANCE = 128 * MEGABYTE

# A file is kept in parts, so that no process holds a large one in memory.
PART_BYTES = 8 * MEGABYTE
MAX_FILE_BYTES = 256 * 1024 * MEGABYTE
# An export's files and records grow with its pictures, so their limits grow with its size.
_BYTES_PER_ALLOWANCE = 512 * MEGABYTE


def count_allowances(size: int) -> int:
    return 1 + size // _BYTES_PER_ALLOWANCE


class FileError(Exception):
    """Its text tells the person what is wrong with their file, and what to do."""


INVALID = (ValidationError, exceptions.ValidationError)

# Changing this would make every file that was ever imported count as new.
_NAMESPACE = uuid.UUID("7d1b5c0e-3f49-4a56-9b52-6e0c8a1f2d37")
_MAX_MESSAGE_LENGTH = 400


class Change(NamedTuple):
    old: Any
    new: Any


@dataclass(kw_only=True, eq=False)
class Entry:
    """`uid` follows from the content, which is why the same file twice adds nothing.

    An entry with a `problem` is left out. One with `notes` goes in without what they name.
    `changes` are where it differs from the piece that it is known to be.
    """

    model: type[OwnedRow]
    uid: uuid.UUID = field(default_factory=uuid.uuid4)
    subject: str = ""  # what it is counted as; a part of something else is not counted
    row: int | None = None
    where: str = ""
    values: dict[str, Any] = field(default_factory=dict)
    files: dict[str, Callable[[], bytes]] = field(default_factory=dict)
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    changes: Mapping[str, Change] = field(default_factory=dict)

    def list_problems(self) -> list[dict[str, Any]]:
        texts = [self.problem] if self.problem else self.notes
        return [write_problem(text, row=self.row, where=self.where) for text in texts]


@dataclass(frozen=True, kw_only=True)
class Reading:
    """Nothing is imported while `questions`, by the option that answers each, are open.

    `choices` are the guesses that the preview shows. Sheets that are laid out alike have the
    same `signature`.
    """

    format: Format
    entries: Sequence[Entry]
    notes: Sequence[str] = ()
    questions: Mapping[str, str] = field(default_factory=dict)
    choices: Mapping[str, Any] = field(default_factory=dict)
    signature: uuid.UUID | None = None


class Identities:
    """Gives ids by content. Two identical T-shirts in one file are still two."""

    def __init__(self) -> None:
        self._seen: Counter[tuple[str, ...]] = Counter()

    def take(self, *marks: str) -> uuid.UUID:
        self._seen[marks] += 1
        return derive_uid(*marks, nth=self._seen[marks])


def derive_uid(*marks: str, nth: int = 1) -> uuid.UUID:
    return uuid.uuid5(_NAMESPACE, make_storable("\n".join([*marks, str(nth)])))


def write_problem(message: str, *, row: int | None = None, where: str = "") -> dict[str, Any]:
    return {"row": row, "where": make_storable(where), "message": make_storable(message)}


def make_storable(text: str, *, length: int = _MAX_MESSAGE_LENGTH) -> str:
    """PostgreSQL takes neither a NUL nor half a surrogate pair, and a message may quote either."""
    return text[:length].replace("\0", "").encode(errors="replace").decode()


def explain(error: Exception) -> str:
    if isinstance(error, exceptions.ValidationError):
        return " ".join(_flatten(error.detail))
    return " ".join(error.messages) if isinstance(error, ValidationError) else str(error)


def _flatten(detail: object) -> Iterator[str]:
    if isinstance(detail, dict):
        for name, each in detail.items():
            is_field = isinstance(name, str) and name not in (NON_FIELD_ERRORS, "non_field_errors")
            yield from (f"{name}: {text}" if is_field else text for text in _flatten(each))
    elif isinstance(detail, list):
        for each in detail:
            yield from _flatten(each)
    else:
        yield str(detail)
