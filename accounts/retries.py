"""Makes it harmless to send the same new row twice."""

import uuid
from typing import TypeVar, cast

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet, SyncedRow, Tombstone

_Row = TypeVar("_Row", bound=SyncedRow)

# A row that can still be restored has one of these set.
_REMOVAL_FIELDS = ("binned_at", "removed_at")


def find_retried(table: type[_Row], *, closet: Closet, uid: uuid.UUID | None) -> _Row | None:
    """The row that an earlier try added. A late retry never brings back what was deleted since."""
    if uid is None:
        return None
    row = table._default_manager.filter(closet=closet, uid=uid).first()
    if row:
        is_deleted = any(getattr(row, name, None) for name in _REMOVAL_FIELDS)
    else:
        buried = Tombstone.objects.filter(closet=closet, uid=uid, table=table._meta.label_lower)
        is_deleted = buried.exists()
    if is_deleted:
        raise ValidationError({"id": _("This was added before, and has since been deleted.")})
    return cast("_Row | None", row)
