"""The names inside a backup, and its manifest."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

MANIFEST = "manifest.json"
# Only version 1 has it inside.
SECRET = "secret"
PICTURES = "pictures/"

_FORMAT = "wearly-site"
_VERSION = 2


class BackupError(Exception):
    """Carries a sentence for whoever ran the command."""


@dataclass(frozen=True, kw_only=True)
class Manifest:
    made_at: str
    # The rows have the shape that these left them in.
    migrations: list[tuple[str, str]]
    rows: dict[str, int]
    pictures: int
    missing_pictures: list[str]
    # How many values only the key can read, and a word under that key, by which it is known.
    encrypted: int = 0
    key_check: str = ""

    @property
    def lacks_most_pictures(self) -> bool:
        """A store may lose a few. Most are missing when the settings name the wrong one."""
        return len(self.missing_pictures) > self.pictures

    def describe(self) -> str:
        return f"{sum(self.rows.values()):,} rows and {self.pictures:,} pictures"

    def encode(self) -> str:
        return json.dumps({"format": _FORMAT, "version": _VERSION, **asdict(self)}, indent=1)

    @classmethod
    def decode(cls, data: bytes) -> Self:
        """Raises `KeyError`, `TypeError` or `ValueError` for what is no manifest."""
        found = json.loads(data)
        if found["format"] != _FORMAT:
            raise ValueError(found["format"])
        if found["version"] > _VERSION:
            raise BackupError("A later version of Wearly made this backup. Upgrade first.")
        return cls(
            made_at=found["made_at"],
            migrations=[(app, name) for app, name in found["migrations"]],
            rows=dict(found["rows"]),
            pictures=found["pictures"],
            missing_pictures=found["missing_pictures"],
            encrypted=found.get("encrypted", 0),
            key_check=found.get("key_check", ""),
        )


def name_key_file(backup: Path) -> Path:
    return backup.with_name(f"{backup.name}.key")


def name_table_file(label: str) -> str:
    return f"rows/{label}.jsonl"
