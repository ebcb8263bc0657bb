"""Saves what a person types: an event on one day, or one in their weekly routine."""

import uuid
from collections.abc import Mapping
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet
from accounts.retries import find_retried
from styling.models import RoutineEvent, TypedEvent

Own = TypeVar("Own", TypedEvent, RoutineEvent)

MAX_ROUTINE_EVENTS = 50


def add_event(
    *, table: type[Own], closet: Closet, values: Mapping[str, object], uid: uuid.UUID | None = None
) -> tuple[Own, bool]:
    """Return the event, and whether it is new: a retry with the same id adds nothing."""
    with closet.lock():
        events = table.objects.of(closet)
        if retried := find_retried(table, closet=closet, uid=uid):
            return retried, False
        if table is RoutineEvent and events.filter(removed_at=None).count() >= MAX_ROUTINE_EVENTS:
            raise ValidationError(_("A routine can have %s events at most.") % MAX_ROUTINE_EVENTS)
        event = table(closet=closet, uid=uid or uuid.uuid4())
        _apply(event, values)
        event.save()
    return event, True


def update_event(*, event: TypedEvent | RoutineEvent, changes: Mapping[str, object]) -> None:
    with event.closet.lock():
        event.refresh_from_db()
        _apply(event, changes)
        event.save(update_fields=changes)


def _apply(event: TypedEvent | RoutineEvent, values: Mapping[str, object]) -> None:
    for name, value in values.items():
        setattr(event, name, value)
    event.type, event.formality = event.type or "", event.formality or ""
    if isinstance(event, RoutineEvent):
        event.weekdays = sorted(event.weekdays)
    # An end before the start is fine: it falls after midnight.
    if event.end is not None and event.time is None:
        raise ValidationError({"time": _("Give a start time too, or leave out the end.")})
