"""What `plan/` reads and answers."""

from typing import Any

from django.http import HttpRequest
from rest_framework import serializers

from accounts.models import Closet
from styling.planner.notes import write_notes
from styling.planner.week import Opening, Week
from styling.queries.showing import sign_flatlay
from wardrobe.api.wears import MAX_PIECES
from wardrobe.vocabulary.terms import Occasion
from wearly_lib.api.fields import SetField, TermField
from wearly_lib.api.input import StrictSerializer


def _name_engagement() -> serializers.CharField:
    return serializers.CharField(required=False, help_text="The day's first outfit, if absent.")


class StartSerializer(serializers.Serializer[Any]):
    start = serializers.DateField(required=False, help_text="Today, if absent.")


class FillSerializer(StrictSerializer, StartSerializer):
    again = serializers.BooleanField(
        required=False, help_text="Also replace outfits that are neither locked nor worn."
    )


class OpeningSerializer(StrictSerializer):
    date = serializers.DateField()
    key = _name_engagement()


class ExchangeSerializer(OpeningSerializer):
    with_date = serializers.DateField()
    with_key = _name_engagement()


class LockSerializer(StrictSerializer):
    date = serializers.DateField()
    is_locked = serializers.BooleanField()


class ChosenSerializer(StrictSerializer):
    date = serializers.DateField()
    item_ids = SetField(child=serializers.UUIDField(), min_length=1, max_length=MAX_PIECES)
    occasion = TermField(Occasion, required=False, help_text="Picks among the day's engagements.")


class PlannedOutfitSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    event_id = serializers.CharField(allow_null=True)
    title = serializers.CharField()
    occasion = TermField(Occasion)
    item_ids = serializers.ListField(child=serializers.UUIDField(), help_text="Empty if unplanned.")
    summary = serializers.CharField(allow_null=True)
    image_url = serializers.URLField(allow_null=True)
    notes = serializers.ListField(child=serializers.CharField())
    wear_id = serializers.UUIDField(allow_null=True)


class PlannedDaySerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    is_locked = serializers.BooleanField()
    weather_source = serializers.CharField()
    feels_like_f = serializers.FloatField()
    outfits = PlannedOutfitSerializer(many=True)


class WeekSerializer(serializers.Serializer[Any]):
    start = serializers.DateField()
    days = PlannedDaySerializer(many=True)


def write_week(week: Week, *, closet: Closet, request: HttpRequest) -> dict[str, Any]:
    def write_outfit(opening: Opening) -> dict[str, Any]:
        result = opening.result
        return {
            "key": opening.key,
            "event_id": opening.engagement.event_id or None,
            "title": opening.title,
            "occasion": opening.engagement.occasion,
            "item_ids": opening.item_ids,
            "summary": result and result.summary,
            "image_url": result and request.build_absolute_uri(sign_flatlay(closet, result.outfit)),
            "notes": write_notes(week, opening),
            "wear_id": opening.wear and opening.wear.uid,
        }

    days = [
        {
            "date": day.on,
            "is_locked": day.is_locked,
            "weather_source": day.outlook.weather.source,
            "feels_like_f": day.outlook.weather.felt_f,
            "outfits": [write_outfit(each) for each in day.openings],
        }
        for day in week.days
    ]
    return dict(WeekSerializer({"start": week.start, "days": days}).data)
