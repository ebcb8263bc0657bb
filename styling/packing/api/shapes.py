"""How trips, their outfits and their entries are written and read."""

from typing import Any

from rest_framework import serializers

from styling.engine import Gap, WeatherSource
from styling.models import Trip
from styling.models.trip import MAX_ENTRY_LENGTH, MAX_PLACE_LENGTH
from styling.packing.queries.checklist import Listed
from styling.packing.queries.itinerary import get_destination
from styling.packing.services.trips import MAX_TRIP_DAYS
from styling.weather.api import OutlookSerializer
from styling.weather.places import Place
from styling.weather.shapes import PlaceSerializer, read_place
from wardrobe.vocabulary.terms import Occasion
from wearly_lib.api.fields import SetField, TermField
from wearly_lib.api.input import StrictSerializer


class DestinationSerializer(PlaceSerializer):
    name = serializers.CharField(max_length=MAX_PLACE_LENGTH)


class ActivitySerializer(StrictSerializer):
    date = serializers.DateField()
    occasions = SetField(child=TermField(Occasion), max_length=len(Occasion))


class TripSerializer(StrictSerializer):
    id = serializers.UUIDField(required=False, help_text="Choose one to make a retry harmless.")
    place = DestinationSerializer()
    start = serializers.DateField()
    end = serializers.DateField(help_text=f"Included. A trip has {MAX_TRIP_DAYS} days at most.")
    activities = serializers.ListField(
        child=ActivitySerializer(),
        max_length=MAX_TRIP_DAYS,
        required=False,
        help_text="A day that is not listed is casual.",
    )
    wash_on = serializers.DateField(required=False, allow_null=True)

    def validate_place(self, sent: dict[str, Any]) -> Place:
        # A PATCH excuses missing fields at every depth, but half a place is none.
        return read_place(_read_whole(DestinationSerializer, sent))

    def validate_activities(self, sent: list[dict[str, Any]]) -> dict[Any, list[str]]:
        by_date: dict[Any, list[str]] = {}
        for day in (_read_whole(ActivitySerializer, each) for each in sent):
            by_date.setdefault(day["date"], []).extend(day["occasions"])
        return by_date

    def to_representation(self, instance: Trip) -> dict[str, Any]:
        days = zip(instance.dates, instance.activities, strict=True)
        return dict(
            super().to_representation(
                {
                    "id": instance.uid,
                    "place": get_destination(instance),
                    "start": instance.start,
                    "end": instance.end,
                    "activities": [{"date": on, "occasions": each} for on, each in days],
                    "wash_on": instance.wash_on,
                }
            )
        )


class TripWeatherSerializer(OutlookSerializer):
    source = TermField(WeatherSource, help_text="`given`, once the day is over: as planned for.")


class TripOutfitSerializer(serializers.Serializer[Any]):
    date = serializers.DateField(source="outing.date")
    occasion = TermField(Occasion, source="outing.occasion")
    item_ids = serializers.ListField(child=serializers.UUIDField(), source="result.item_ids")
    summary = serializers.CharField(source="result.summary")
    gaps = serializers.ListField(child=TermField(Gap), source="result.gaps")
    weather = TripWeatherSerializer(source="outlook")


class TripPlanSerializer(serializers.Serializer[Any]):
    outfits = TripOutfitSerializer(many=True)
    overworn_ids = serializers.ListField(
        child=serializers.UUIDField(), help_text="Worn more often than their washing allows."
    )
    stale_note = serializers.CharField(allow_null=True, help_text="Why to plan again.")


class PackingEntrySerializer(StrictSerializer):
    """Give `text` or `item_id`."""

    id = serializers.UUIDField(required=False)
    text = serializers.CharField(max_length=MAX_ENTRY_LENGTH, required=False, allow_null=True)
    item_id = serializers.UUIDField(required=False, allow_null=True)
    name = serializers.CharField(read_only=True)
    outfit_count = serializers.IntegerField(read_only=True)
    is_packed = serializers.BooleanField(read_only=True)
    is_own = serializers.BooleanField(read_only=True)
    is_left_out = serializers.BooleanField(read_only=True)

    def to_representation(self, instance: Listed) -> dict[str, Any]:
        entry = instance.entry
        return {
            "id": str(entry.uid),
            "text": entry.text or None,
            "item_id": str(entry.item.uid) if entry.item else None,
            "name": instance.name,
            "outfit_count": instance.outfit_count,
            "is_packed": entry.is_packed,
            "is_own": entry.is_own,
            "is_left_out": entry.is_left_out,
        }


class PackingEntryChangeSerializer(PackingEntrySerializer):
    id = serializers.UUIDField(read_only=True)
    text = serializers.CharField(read_only=True)
    item_id = serializers.UUIDField(read_only=True)
    is_packed = serializers.BooleanField(required=False)
    is_left_out = serializers.BooleanField(required=False, help_text="The outfits follow a piece.")


def _read_whole(shape: type[StrictSerializer], sent: dict[str, Any]) -> dict[str, Any]:
    required = [name for name, field in shape().fields.items() if field.required]
    if missing := [name for name in required if name not in sent]:
        raise serializers.ValidationError({name: ["This field is required."] for name in missing})
    return sent
