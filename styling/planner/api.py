"""`plan/`: seven days of outfits, and everything that the Week page can do with them."""

from collections.abc import Callable
from datetime import date
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import get_closet
from styling.planner import services
from styling.planner.checks import check_reach
from styling.planner.queries import load_week
from styling.planner.shapes import (
    ChosenSerializer,
    ExchangeSerializer,
    FillSerializer,
    LockSerializer,
    OpeningSerializer,
    StartSerializer,
    WeekSerializer,
    write_week,
)
from styling.planner.week import find_start
from wearly_lib.api.input import read_valid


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
        services.plan_week(closet=get_closet(request), start=start, again=sent.get("again", False))
        return self._answer(start)

    @extend_schema(request=OpeningSerializer)
    @action(detail=False, methods=["post"])
    def another(self, request: Request) -> Response:
        """Give one engagement a different outfit."""
        return self._run(services.plan_another, OpeningSerializer)

    @extend_schema(request=ExchangeSerializer)
    @action(detail=False, methods=["post"])
    def exchange(self, request: Request) -> Response:
        return self._run(services.exchange_outfits, ExchangeSerializer)

    @extend_schema(request=ChosenSerializer)
    @action(detail=False, methods=["post"])
    def choose(self, request: Request) -> Response:
        """Put exactly these pieces on a day, and lock it."""
        return self._run(services.plan_outfit, ChosenSerializer)

    @extend_schema(request=LockSerializer)
    @action(detail=False, methods=["post"])
    def lock(self, request: Request) -> Response:
        return self._run(services.lock_day, LockSerializer)

    @extend_schema(request=OpeningSerializer)
    @action(detail=False, methods=["post"])
    def wear(self, request: Request) -> Response:
        return self._run(services.wear_planned, OpeningSerializer)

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
