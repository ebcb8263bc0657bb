"""Applies a device's changes, each at most once."""

import uuid
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import Closet
from offline.models import Outcome, Receipt
from offline.services.actions import ACTIONS, Ending, add_photo, list_errors
from wardrobe.services.edits import Edit, replaying

# Only a clock that was reset makes a change seem older.
_GREATEST_AGE = timedelta(days=3650)


@dataclass(frozen=True, kw_only=True)
class Sender:
    device: uuid.UUID | None = None
    sent_at: datetime | None = None


def push_change(
    *, closet: Closet, id: uuid.UUID, change: Mapping[str, Any], sender: Sender
) -> Receipt:
    with closet.lock():
        return _settle_once(closet, id, lambda: _apply(closet, change, sender=sender))


def push_photo(
    *, closet: Closet, id: uuid.UUID, item_id: uuid.UUID, data: bytes, sha256: str
) -> Receipt:
    """Outside the lock, since a bucket can be slow. A file is known again by its hash."""
    return _settle_once(
        closet, id, lambda: add_photo(closet=closet, item_id=item_id, data=data, sha256=sha256)
    )


def _settle_once(closet: Closet, id: uuid.UUID, apply: Callable[[], Ending]) -> Receipt:
    receipts = Receipt.objects.of(closet)
    if receipt := receipts.filter(uid=id).first():
        return receipt
    try:
        ending = apply()
    except (ValidationError, serializers.ValidationError) as error:
        ending = Ending(outcome=Outcome.REFUSED, errors=list_errors(error))
    except Http404 as error:
        ending = Ending(outcome=Outcome.REFUSED, errors={"non_field_errors": [str(error)]})
    return receipts.get_or_create(closet=closet, uid=id, defaults=asdict(ending))[0]


@transaction.atomic
def _apply(closet: Closet, change: Mapping[str, Any], *, sender: Sender) -> Ending:
    kind = ACTIONS.get(str(change.get("action")))
    if kind is None:
        raise ValidationError({"action": _("Use one of: %s.") % ", ".join(ACTIONS)})
    action = kind(data=change)
    action.is_valid(raise_exception=True)
    sent = action.validated_data
    edit = _read_edit(sent, sender=sender)
    with replaying(edit):
        return action.apply(closet, sent, edit) or Ending()


def _read_edit(sent: Mapping[str, Any], *, sender: Sender) -> Edit:
    """A device is believed about how long ago, never about when. Nothing is in the future."""
    now, made_at = timezone.now(), sent.get("made_at")
    if edited_at := sent.get("edited_at"):
        return Edit(at=min(edited_at, now))
    age = sender.sent_at - made_at if sender.sent_at and made_at else timedelta()
    return Edit(
        at=now - min(max(age, timedelta()), _GREATEST_AGE),
        device=str(sender.device or ""),
        seen=sent.get("seen", 0),
    )
