"""Finds rows whose file is missing, and files that no row names."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import Closet
from operations.pictures.store import ASIDE, list_closet_folders, list_files
from transfer.stored_keys import list_stored_keys

# A file is stored before its row is committed, so a young one may yet be claimed.
ORPHAN_AGE = timedelta(hours=1)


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
