"""Clears away the files that no row names, slowly enough to outlast a database that was put back.

The dates are kept in the store, since an older copy of the database would bring older ones.
"""

import json
import logging
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone

from accounts.models import Closet
from operations.pictures.audit import ORPHAN_AGE, Audit, audit_pictures
from operations.pictures.store import ASIDE, list_files, put_file
from wardrobe.services.deletions import delete_after_commit
from wardrobe.services.store import reach_store, read_file

logger = logging.getLogger(__name__)

GRACE = timedelta(days=7)
TIME_ASIDE = timedelta(days=30)
_FIRST_SEEN = "orphans.json"
_LARGEST_LIKELY_SHARE = 0.1


def delete_orphans() -> None:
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
