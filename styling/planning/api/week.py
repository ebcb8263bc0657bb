"""`plan/`: seven days of outfits, and everything that the Week page can do."""

from collections.abc import Callable
from datetime import date
from typing import Any

from django.http import HttpRequest
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet
from accounts.models import Closet
from styling.planning.queries.week import Opening, Week, find_start, load_week, write_notes
from styling.planning.services.week import (
    check_reach,
    exchange_outfits,
    lock_day,
    plan_another,
    plan_outfit,
    plan_week,
    wear_planned,
)
from styling.today.queries.showing import sign_flatlay
from wardrobe.api.wears import MAX_PIECES
from wardrobe.vocabulary.terms import Occasion
from wearly_lib.api.fields import SetField, TermField
from wearly_lib.api.input import StrictSerializer, read_valid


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


@extend_schema(responses=WeekSerializer)
class PlanViewSet(viewsets.ViewSet):
    @extend_schema(operation_id="plan_retrieve", parameters=[StartSerializer])
    def show(self, request: Request) -> Response:
        """The week as it stands. Reading it plans nothing."""
        return self._answer(self._read_start(read_valid(StartSerializer, request.GET.dict())))

    @extend_schema(operation_id="plan_create", request=FillSerializer)
    def fill(self, request: Request) -> Response:
        sent = read_valid(FillSerializer, request.data)
        start = self._read_start(sent)
        plan_week(closet=get_closet(request), start=start, again=sent.get("again", False))
        return self._answer(start)

    @extend_schema(request=OpeningSerializer)
    @action(detail=False, methods=["post"])
    def another(self, request: Request) -> Response:
        """Give one engagement a different outfit."""
        return self._run(plan_another, OpeningSerializer)

    @extend_schema(request=ExchangeSerializer)
    @action(detail=False, methods=["post"])
    def exchange(self, request: Request) -> Response:
        return self._run(exchange_outfits, ExchangeSerializer)

    @extend_schema(request=ChosenSerializer)
    @action(detail=False, methods=["post"])
    def choose(self, request: Request) -> Response:
        """Put exactly these pieces on a day, and lock it."""
        return self._run(plan_outfit, ChosenSerializer)

    @extend_schema(request=LockSerializer)
    @action(detail=False, methods=["post"])
    def lock(self, request: Request) -> Response:
        return self._run(lock_day, LockSerializer)

    @extend_schema(request=OpeningSerializer)
    @action(detail=False, methods=["post"])
    def wear(self, request: Request) -> Response:
        return self._run(wear_planned, OpeningSerializer)

    def _run(
        self, service: Callable[..., object], serializer: type[serializers.Serializer[Any]]
    ) -> Response:
        """Answer with the week that holds the day, counting in sevens from today."""
        closet, sent = get_closet(self.request), dict(read_valid(serializer, self.request.data))
        on = sent.pop("date")
        service(closet=closet, on=on, **sent)
        return self._answer(find_start(on, today=closet.profile.today))

    def _read_start(self, sent: dict[str, Any]) -> date:
        closet = get_closet(self.request)
        start = sent.get("start") or closet.profile.today
        return check_reach(start, closet=closet, field="start")

    def _answer(self, start: date) -> Response:
        closet = get_closet(self.request)
        week = load_week(closet, start=start)
        return Response(write_week(week, closet=closet, request=self.request))
