"""Removes a calendar or an event, keeping it for a while in case of an undo."""

from datetime import timedelta

from django.utils import timezone

from styling.models import Calendar, RoutineEvent, TypedEvent

UNDO_LIFE = timedelta(hours=1)


def remove(*, row: Calendar | TypedEvent | RoutineEvent) -> None:
    with row.closet.lock():
        row.removed_at = timezone.now()
        row.save(update_fields=["removed_at"])


def restore(*, row: Calendar | TypedEvent | RoutineEvent) -> None:
    with row.closet.lock():
        row.removed_at = None
        row.save(update_fields=["removed_at"])


def forget_removed() -> None:
    cutoff = timezone.now() - UNDO_LIFE
    for table in (Calendar, TypedEvent, RoutineEvent):
        for row in table.objects.filter(removed_at__lt=cutoff).select_related("closet"):
            with row.closet.lock():
                row.delete()
