"""`plan/`: seven days of outfits, and everything that the Week page can do."""

from collections.abc import Callable
from datetime import date
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet
from styling.agenda.queries.weather import Moment
from styling.planning.queries.washing import list_washing
from styling.planning.queries.week import find_start, load_week
from styling.planning.services import week as planning
from styling.today.queries.days import Outfit, State
from styling.today.queries.showing import sign_flatlay
from wardrobe.api.wears import MAX_PIECES
from wardrobe.vocabulary.terms import Occasion
from wearly_lib.api.fields import SetField, TermField, TextOrNullField
from wearly_lib.api.input import StrictSerializer, read_valid


def _name_engagement() -> serializers.CharField:
    return serializers.CharField(required=False, help_text="The day's first outfit, if absent.")


class StartSerializer(serializers.Serializer[Any]):
    start = serializers.DateField(required=False, help_text="Today, if absent.")


class FillSerializer(StrictSerializer, StartSerializer):
    again = serializers.BooleanField(
        required=False, help_text="Also replace the outfits that Wearly planned."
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


def _list_ids(source: str, help_text: str) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.UUIDField(), source=source, default=list, help_text=help_text
    )


class PlannedOutfitSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(source="outfit.key")
    state = TermField(State, source="outfit.state")
    event_id = TextOrNullField(source="outfit.event_id")
    title = serializers.CharField(source="outfit.title")
    occasion = TermField(Occasion, source="outfit.occasion")
    item_ids = _list_ids("dressed.item_ids", "Empty if unplanned.")
    summary = serializers.CharField(source="dressed.result.summary", allow_null=True)
    image_url = serializers.URLField(allow_null=True)
    notes = serializers.ListField(child=serializers.CharField())
    mend_ids = _list_ids("dressed.mend_ids", "The person's own outfit, if it were mended.")
    planned_ids = _list_ids("dressed.planned_ids", "Wearly's plan before it mended it.")
    wear_id = serializers.UUIDField(source="outfit.wear.uid", allow_null=True)


class PlannedDaySerializer(serializers.Serializer[Any]):
    date = serializers.DateField(source="day.on")
    is_locked = serializers.BooleanField(source="day.is_locked")
    trip_id = serializers.UUIDField(source="day.trip.uid", allow_null=True)
    weather_source = serializers.CharField(source="weather.source")
    feels_like_f = serializers.FloatField(source="weather.felt_f")
    notes = serializers.ListField(child=serializers.CharField(), source="day.notes")
    carrying = TextOrNullField(help_text="How the day's outfit does for the evening.")
    outfits = PlannedOutfitSerializer(many=True)


class WashingSerializer(serializers.Serializer[Any]):
    date = serializers.DateField(source="outfit.on")
    item_ids = serializers.ListField(child=serializers.UUIDField())
    text = serializers.CharField()


class WeekSerializer(serializers.Serializer[Any]):
    start = serializers.DateField()
    days = PlannedDaySerializer(many=True)
    washing = WashingSerializer(many=True, help_text="For the six days after today.")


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
        planning.plan_week(closet=get_closet(request), start=start, again=sent.get("again", False))
        return self._answer(start)

    @extend_schema(request=OpeningSerializer)
    @action(detail=False, methods=["post"])
    def another(self, request: Request) -> Response:
        """Give one engagement a different outfit."""
        return self._run(planning.plan_another, OpeningSerializer)

    @extend_schema(request=ExchangeSerializer)
    @action(detail=False, methods=["post"])
    def exchange(self, request: Request) -> Response:
        return self._run(planning.exchange_outfits, ExchangeSerializer)

    @extend_schema(request=ChosenSerializer)
    @action(detail=False, methods=["post"])
    def choose(self, request: Request) -> Response:
        """Put exactly these pieces on a day, and lock it."""
        return self._run(planning.plan_outfit, ChosenSerializer)

    @extend_schema(request=LockSerializer)
    @action(detail=False, methods=["post"])
    def lock(self, request: Request) -> Response:
        return self._run(planning.lock_day, LockSerializer)

    @extend_schema(request=OpeningSerializer)
    @action(detail=False, methods=["post"])
    def wear(self, request: Request) -> Response:
        return self._run(planning.wear_planned, OpeningSerializer)

    @extend_schema(request=OpeningSerializer)
    @action(detail=False, methods=["post"])
    def mend(self, request: Request) -> Response:
        """Make the person's own outfit into its `mend_ids`."""
        return self._run(planning.mend_planned, OpeningSerializer)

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
        return planning.check_reach(start, closet=closet, field="start")

    def _answer(self, start: date) -> Response:
        closet = get_closet(self.request)
        week = load_week(closet, start=start)

        def describe(outfit: Outfit) -> dict[str, Any]:
            dressed = week.show(outfit)
            path = dressed and sign_flatlay(closet, dressed.result.outfit)
            return {
                "outfit": outfit,
                "dressed": dressed,
                "image_url": path and self.request.build_absolute_uri(path),
                "notes": week.write_notes(dressed) if dressed else (),
            }

        days = [
            {
                "day": day,
                "weather": week.dresser.find_outlook(Moment(day.on)).weather,
                "carrying": week.word_carrying(day),
                "outfits": map(describe, day.outfits),
            }
            for day in week.days
        ]
        answer = {"start": start, "days": days, "washing": list_washing(week.dresser)}
        return Response(WeekSerializer(answer).data)
