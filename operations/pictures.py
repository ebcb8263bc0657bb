"""Holds the picture store against the database: missing files, and files that no row names."""

import json
import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import transaction
from django.utils import timezone

from accounts.models import Closet
from transfer.stored_keys import list_stored_keys
from wardrobe.services.files import KEY_PATTERN
from wardrobe.services.store import delete_after_commit, reach_store, read_file

logger = logging.getLogger(__name__)

ASIDE = "aside/"
_CLOSET_FOLDER = re.compile(r"[1-9][0-9]{0,17}")
# A file is stored before its row is committed, so a young one may yet be claimed.
ORPHAN_AGE = timedelta(hours=1)
GRACE = timedelta(days=7)
TIME_ASIDE = timedelta(days=30)
# In the store, since an older copy of the database would bring older dates.
_FIRST_SEEN = "orphans.json"
_LARGEST_LIKELY_SHARE = 0.1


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
    """Django's listing would cost a request for each folder."""
    store: Any = default_storage
    for file in store.bucket.objects.filter(Prefix=prefix):
        yield file.key, file.last_modified


@dataclass
class Audit:
    """Of the files that were set aside, a row names those in `wanted_back`, and none the rest."""

    stored: int = 0
    missing: list[str] = field(default_factory=list)
    orphans: list[str] = field(default_factory=list)
    aside: dict[str, datetime] = field(default_factory=dict)
    wanted_back: list[str] = field(default_factory=list)


def audit_pictures() -> Audit:
    audit, long_ago = Audit(), timezone.now() - ORPHAN_AGE
    with_aside = list_closet_folders(ASIDE)
    closet_ids = {*Closet.objects.values_list("pk", flat=True), *list_closet_folders(), *with_aside}
    for closet_id in sorted(closet_ids):
        # The rows are read on both sides of the listing, since the site is running meanwhile.
        before = set(list_stored_keys([closet_id]))
        files = list_files(closet_id)
        aside = list_files(closet_id, ASIDE) if closet_id in with_aside else {}
        after = set(list_stored_keys([closet_id]))
        audit.stored += len(files)
        audit.missing += sorted((before & after) - files.keys() - aside.keys())
        audit.orphans += [key for key in files.keys() - before - after if files[key] < long_ago]
        audit.aside |= {key: at for key, at in aside.items() if key not in after}
        audit.wanted_back += aside.keys() & after
    return audit


def delete_orphans() -> None:
    """Clear away the files that no row names, slowly enough to outlast a database put back."""
    audit, now = audit_pictures(), timezone.now()
    put_back(audit.wanted_back)
    first_seen = _note_first_seen(audit.orphans, now=now)
    if suggests_wrong_database(audit):
        logger.warning(
            "%d of %d stored files belong to no row, so all are kept. Run `wearly doctor`.",
            len(audit.orphans),
            audit.stored,
        )
        return
    delete_after_commit(ASIDE + key for key, at in audit.aside.items() if at < now - TIME_ASIDE)
    if due := [key for key, at in first_seen.items() if at < now - GRACE]:
        for key in due:
            _move(key, to=ASIDE + key)
        logger.warning("Files that belong to no row were set aside: %d.", len(due))


def put_back(keys: Iterable[str]) -> None:
    for key in keys:
        _move(ASIDE + key, to=key)


def suggests_wrong_database(audit: Audit) -> bool:
    """Crashes leave a few. Many are somebody's clothes, whose rows are in another database."""
    return len(audit.orphans) > _LARGEST_LIKELY_SHARE * audit.stored


def delete_with_closet(instance: Closet, **_: Any) -> None:
    """Whoever deletes their account is owed no grace, for files that no row names either."""
    closet_id, joined = instance.pk, instance.owner.date_joined

    def delete() -> None:
        settled = timezone.now() - ORPHAN_AGE
        # A database that was put back gives out numbers again, so older files are someone else's.
        left = [key for key, at in list_files(closet_id).items() if joined < at < settled]
        aside = [ASIDE + key for key, at in list_files(closet_id, ASIDE).items() if joined < at]
        delete_after_commit(left + aside)

    transaction.on_commit(delete, robust=True)


def _move(key: str, *, to: str) -> None:
    put_file(to, read_file(key))
    delete_after_commit([key])


def _note_first_seen(orphans: list[str], *, now: datetime) -> dict[str, datetime]:
    """A file that a row has named meanwhile starts afresh, as all do if the note is lost."""
    try:
        noted = json.loads(read_file(_FIRST_SEEN))
    except (FileNotFoundError, ValueError):
        noted = {}
    seen = {key: noted.get(key, now.isoformat()) for key in orphans}
    if seen != noted:
        with reach_store():
            default_storage.delete(_FIRST_SEEN)
            default_storage.save(_FIRST_SEEN, ContentFile(json.dumps(seen).encode()))
    return {key: datetime.fromisoformat(at) for key, at in seen.items()}
