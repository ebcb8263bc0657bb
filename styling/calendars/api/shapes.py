"""The JSON of a day's event and of a routine's."""

from datetime import time
from typing import Any

from rest_framework import serializers

from styling.calendars.days import DayEvent, EventSource, place_own_event
from styling.models import RoutineEvent, TypedEvent
from styling.models.calendar import MAX_TITLE_LENGTH
from wardrobe.vocabulary.terms import Formality, Occasion
from wearly_lib.api.fields import (
    SetField,
    TermField,
    WeekdayField,
)
from wearly_lib.api.input import StrictSerializer

MAX_DAYS = 62


class _OwnEventSerializer(StrictSerializer):
    id = serializers.UUIDField(required=False)
    title = serializers.CharField(max_length=MAX_TITLE_LENGTH)
    time = serializers.TimeField(required=False, allow_null=True, help_text="Null if all day.")
    end = serializers.TimeField(required=False, allow_null=True)
    type = TermField(Occasion, required=False, allow_null=True, help_text="Wins over the title.")
    formality = TermField(Formality, required=False, allow_null=True)


class DayEventSerializer(_OwnEventSerializer):
    date = serializers.DateField()
    all_day = serializers.BooleanField(read_only=True)
    source = TermField(EventSource, read_only=True)  # type: ignore[assignment]
    source_id = serializers.UUIDField(
        read_only=True, help_text="The typed event, routine event or calendar that it comes from."
    )

    def to_representation(self, instance: DayEvent | TypedEvent) -> dict[str, Any]:
        if isinstance(instance, TypedEvent):
            instance = place_own_event(instance, on=instance.date)
        return {
            "id": instance.id,
            **_write_shared(instance),
            "date": instance.date.isoformat(),
            "all_day": instance.all_day,
            "source": instance.source,
            "source_id": str(instance.source_id),
        }


class RoutineEventSerializer(_OwnEventSerializer):
    weekdays = SetField(child=WeekdayField(), allow_empty=False)

    def to_representation(self, instance: RoutineEvent) -> dict[str, Any]:
        return {"id": str(instance.uid), **_write_shared(instance), "weekdays": instance.weekdays}


class DaySpanSerializer(serializers.Serializer[Any]):
    date = serializers.DateField(required=False, help_text="Today, if absent.")
    days = serializers.IntegerField(default=1, min_value=1, max_value=MAX_DAYS)
    offset = serializers.IntegerField(default=0, min_value=0, help_text="Set in `next`.")


def _write_shared(event: DayEvent | RoutineEvent) -> dict[str, Any]:
    return {
        "title": event.title,
        "time": _write_time(event.time),
        "end": _write_time(event.end),
        "type": event.type or None,
        "formality": event.formality or None,
    }


def _write_time(value: time | None) -> str | None:
    return None if value is None else value.isoformat("minutes")
