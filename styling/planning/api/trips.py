"""`trips/`: where and when, the outfits planned, and the checklist."""

import uuid
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet
from styling.agenda.activities import Activity
from styling.agenda.api.weather import OutlookSerializer, PlaceSerializer, read_place
from styling.agenda.forecast import Place
from styling.agenda.trips import MAX_ENTRY_LENGTH, MAX_PLACE_LENGTH, PackingEntry, Trip
from styling.engine.request import WeatherSource
from styling.engine.result import Gap
from styling.planning.queries import trips as queries
from styling.planning.queries.trip_plans import review_plan
from styling.planning.services import trips
from styling.planning.services.packing import plan_trip
from styling.planning.services.trips import MAX_TRIP_DAYS
from styling.today.api.results import StandingSerializer
from wardrobe.queries.items import find_items
from wardrobe.vocabulary.terms import Occasion
from wearly_lib.api.fields import SetField, TermField, TextOrNullField
from wearly_lib.api.input import StrictSerializer, read_changes, read_valid
from wearly_lib.api.routes import answer_added


class DestinationSerializer(PlaceSerializer):
    name = serializers.CharField(max_length=MAX_PLACE_LENGTH)


class ActivitySerializer(StrictSerializer):
    date = serializers.DateField()
    occasions = SetField(child=TermField(Activity), max_length=len(Activity))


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
    capsule_id = serializers.UUIDField(
        required=False, allow_null=True, help_text="Pack from it, and not the whole closet."
    )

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
        trip = {
            "id": instance.uid,
            "place": instance.place,
            "start": instance.start,
            "end": instance.end,
            "activities": [{"date": on, "occasions": each} for on, each in days],
            "wash_on": instance.wash_on,
            "capsule_id": instance.capsule and instance.capsule.uid,
        }
        return super().to_representation(trip)


class TripWeatherSerializer(OutlookSerializer):
    source = TermField(
        WeatherSource, help_text="`given`, once the day is over or worn: as planned."
    )


class TripOutfitSerializer(StandingSerializer):
    date = serializers.DateField(source="outfit.on")
    occasion = TermField(Occasion, source="outfit.part.activity.occasion")
    activity = TermField(Activity, source="outfit.part.activity")
    item_ids = serializers.ListField(child=serializers.UUIDField(), source="result.item_ids")
    summary = serializers.CharField(source="result.summary")
    gaps = serializers.ListField(child=TermField(Gap), source="result.gaps")
    weather = TripWeatherSerializer(source="outlook")


class TripPlanSerializer(serializers.Serializer[Any]):
    outfits = TripOutfitSerializer(many=True, source="activities")
    overworn_ids = serializers.ListField(
        child=serializers.UUIDField(), help_text="Worn more often than their washing allows."
    )
    stale_note = TextOrNullField(help_text="Why to plan again.")
    progress = serializers.FloatField(
        allow_null=True,
        help_text="From 0 to 1 while a long trip is being planned, with no outfits.",
    )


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

    def to_representation(self, instance: queries.Listed) -> dict[str, Any]:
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


class EntryViewSet(viewsets.GenericViewSet[Any]):
    queryset = PackingEntry.objects.none()
    serializer_class = PackingEntrySerializer

    def list(self, request: Request, trip_id: uuid.UUID) -> Response:
        trip = queries.find_trip(get_closet(request), trip_id)
        page = queries.describe_entries(
            trip, self.paginate_queryset(queries.list_entries(trip)) or []
        )
        return self.get_paginated_response(PackingEntrySerializer(page, many=True).data)

    @extend_schema(responses={200: PackingEntrySerializer, 201: PackingEntrySerializer})
    def create(self, request: Request, trip_id: uuid.UUID) -> Response:
        """Add words or an item. What is listed already answers 200."""
        trip = queries.find_trip(get_closet(request), trip_id)
        sent = read_valid(PackingEntrySerializer, request.data)
        item_id = sent.get("item_id")
        entry, is_new = trips.add_entry(
            trip=trip,
            text=sent.get("text") or "",
            item=find_items(trip.closet, [item_id], field="item_id")[0] if item_id else None,
            uid=sent.get("id"),
        )
        return answer_added(_write(trip, entry), is_new=is_new)

    @extend_schema(request=PackingEntryChangeSerializer)
    def partial_update(self, request: Request, trip_id: uuid.UUID, id: uuid.UUID) -> Response:
        entry = queries.find_entry(get_closet(request), trip_id, id)
        changes = read_valid(PackingEntryChangeSerializer, request.data)
        if "is_packed" in changes:
            trips.tick_entry(entry=entry, is_packed=changes["is_packed"])
        if changes.get("is_left_out", entry.is_left_out) != entry.is_left_out:
            trips.leave_out(entry=entry, is_left_out=changes["is_left_out"])
        return Response(_write(entry.trip, entry))

    def destroy(self, request: Request, trip_id: uuid.UUID, id: uuid.UUID) -> Response:
        """The same as setting `is_left_out`. The entry stays, so that no plan brings it back."""
        trips.leave_out(entry=queries.find_entry(get_closet(request), trip_id, id))
        return Response(status=status.HTTP_204_NO_CONTENT)


def _write(trip: Trip, entry: PackingEntry) -> Any:
    return PackingEntrySerializer(queries.describe_entries(trip, [entry])[0]).data


class TripViewSet(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Trip]):
    queryset = Trip.objects.none()
    serializer_class = TripSerializer

    def get_queryset(self) -> QuerySet[Trip]:
        return queries.list_trips(get_closet(self.request)).select_related("capsule")

    def get_object(self) -> Trip:
        return queries.find_trip(get_closet(self.request), self.kwargs["id"])

    @extend_schema(responses={200: TripSerializer, 201: TripSerializer})
    def create(self, request: Request) -> Response:
        """Add a trip and plan it. A retry with the same `id` answers 200."""
        sent = read_valid(TripSerializer, request.data)
        trip, is_new = trips.add_trip(closet=get_closet(request), values=sent, uid=sent.get("id"))
        return answer_added(TripSerializer(trip).data, is_new=is_new)

    def partial_update(self, request: Request, id: uuid.UUID) -> Response:
        """Change a trip and plan it again."""
        trip = self.get_object()
        trips.update_trip(trip=trip, changes=read_changes(TripSerializer, request.data))
        return Response(TripSerializer(trip).data)

    def perform_destroy(self, instance: Trip) -> None:
        trips.remove_trip(trip=instance)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, id: uuid.UUID) -> Response:
        """Undo a deletion, within an hour."""
        trips.remove_trip(trip=Trip.objects.find(get_closet(request), id), is_removed=False)
        return self.retrieve(request, id)

    @extend_schema(responses=TripPlanSerializer)
    @action(detail=True)
    def plan(self, request: Request, id: uuid.UUID) -> Response:
        """The outfits as planned, with the weather and the gaps as they are now."""
        return Response(TripPlanSerializer(review_plan(self.get_object())).data)

    @extend_schema(request=None, responses=TripPlanSerializer)
    @plan.mapping.post
    def plan_again(self, request: Request, id: uuid.UUID) -> Response:
        """Plan again, around what is ticked or was added by hand."""
        plan_trip(trip=self.get_object())
        return self.plan(request, id)
