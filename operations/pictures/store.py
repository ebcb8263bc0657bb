"""Lists and fills the picture store. Django's listing would cost a bucket a request a folder."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, default_storage

from wardrobe.services.files import KEY_PATTERN
from wardrobe.services.store import reach_store

ASIDE = "aside/"
_CLOSET_FOLDER = re.compile(r"[1-9][0-9]{0,17}")


def list_closet_folders(place: str = "") -> set[int]:
    with suppress(FileNotFoundError), reach_store():
        folders, _ = default_storage.listdir(place)
        return {int(name) for name in folders if _CLOSET_FOLDER.fullmatch(name)}
    return set()


def list_files(closet_id: int, place: str = "") -> dict[str, datetime]:
    """When each was written, by key. What Wearly did not name is none of its business."""
    walk = _walk_folder if isinstance(default_storage, FileSystemStorage) else _walk_bucket
    with reach_store():
        files = ((name.removeprefix(place), at) for name, at in walk(f"{place}{closet_id}/"))
        return {key: at for key, at in files if KEY_PATTERN.fullmatch(key)}


def put_file(key: str, data: bytes) -> None:
    """No key is used twice, so two copies differ only if one was cut short. The longer stays."""
    with reach_store():
        if default_storage.exists(key):
            if default_storage.size(key) >= len(data):
                return
            default_storage.delete(key)
        default_storage.save(key, ContentFile(data))


def _walk_folder(prefix: str) -> Iterator[tuple[str, datetime]]:
    root = Path(default_storage.path(""))
    for path in root.glob(f"{prefix}*/*"):
        with suppress(FileNotFoundError):
            written = datetime.fromtimestamp(path.stat().st_mtime, UTC)
            yield path.relative_to(root).as_posix(), written


def _walk_bucket(prefix: str) -> Iterator[tuple[str, datetime]]:
    store: Any = default_storage
    for file in store.bucket.objects.filter(Prefix=prefix):
        yield file.key, file.last_modified
