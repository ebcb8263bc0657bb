"""`today/`: the outfit that the Today page shows, and everything that the page can do with it."""

import uuid
from collections.abc import Mapping
from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet
from styling import engine
from styling.engine.edge.results import write_result
from styling.engine.request import WeatherPick
from styling.today.api import results
from styling.today.queries.dressing import Asked, dress, read_ask
from styling.today.queries.showing import describe_by_id, sign_flatlay
from styling.today.services import choices
from wardrobe.api.items import write_item
from wardrobe.api.wears import MAX_PIECES
from wardrobe.queries.items import find_items
from wearly_lib.api.fields import SetField, TermField
from wearly_lib.api.input import StrictSerializer, read_valid
from wearly_lib.api.routes import answer_whole_list, describe_whole_list

MOST_SWAPS = 50

ASK_PARAMETERS = [
    OpenApiParameter("date", str, description="YYYY-MM-DD; today if absent."),
    OpenApiParameter("occasion", str),
    OpenApiParameter("sentence", str),
    OpenApiParameter("event", str, description="An `event_id` or `key` from `engagements`."),
    OpenApiParameter("pin", str, many=True),
]


class PieceSerializer(serializers.Serializer[Any]):
    item_id = serializers.UUIDField()


class SwapRequestSerializer(StrictSerializer):
    item_id = serializers.UUIDField()
    for_id = serializers.UUIDField(required=False, help_text="The next best, if absent.")


class RejectionSerializer(StrictSerializer):
    item_id = serializers.UUIDField()
    reason = serializers.CharField(
        default="", allow_blank=True, max_length=choices.MAX_REASON_LENGTH
    )
    is_permanent = serializers.BooleanField(default=False)


class OutfitSerializer(StrictSerializer):
    item_ids = SetField(child=serializers.UUIDField(), min_length=1, max_length=MAX_PIECES)


class WeatherPickSerializer(StrictSerializer):
    pick = TermField(WeatherPick, allow_null=True, help_text="Null returns to the forecast.")


@extend_schema(parameters=ASK_PARAMETERS, responses=results.TodaySerializer)
class TodayViewSet(viewsets.ViewSet):
    @extend_schema(operation_id="today_retrieve")
    def show(self, request: Request) -> Response:
        """Has no side effects, so a dashboard can call it with a read-only token."""
        closet, dressed = get_closet(request), self._dress()
        written = write_result(dressed.result, write_item=lambda piece: {"id": piece.id})
        extras = {
            "image_url": request.build_absolute_uri(sign_flatlay(closet, dressed.result.outfit)),
            "is_worn": dressed.outfit.worn is not None,
            "weather_note": dressed.outlook.note or None,
            "carrying": dressed.carrying or None,
            "trip_id": dressed.day.trip and dressed.day.trip.uid,
            "capsule_id": dressed.capsule and dressed.capsule.uid,
            **results.StandingSerializer(dressed).data,
            "engagements": [
                {
                    "event_id": each.event_id or None,
                    "key": each.key,
                    "title": each.title if each.event_id else None,
                    "time": each.starts and f"{each.starts:%H:%M}",
                    "occasion": each.occasion,
                    "state": each.state,
                }
                for each in dressed.day.outfits
            ],
        }
        return Response(results.fill_in_items(written, closet=closet, request=request) | extras)

    @extend_schema(
        parameters=[PieceSerializer], responses=describe_whole_list("Swaps", results.SwapSerializer)
    )
    @action(detail=False)
    def swaps(self, request: Request) -> Response:
        """What could take one piece's place, best first."""
        dressed, item_id = self._dress(), self._read_item_id()
        swaps = engine.rank_swaps(dressed.request, dressed.result.item_ids, item_id)[:MOST_SWAPS]
        described = describe_by_id(get_closet(request), (each.piece.id for each in swaps))
        return answer_whole_list(
            [
                {
                    "item": write_item(described[each.piece.id], request=request),
                    "points": each.points,
                    "reason": each.reason.cited,
                }
                for each in swaps
                if each.piece.id in described
            ]
        )

    @extend_schema(parameters=[PieceSerializer], responses=results.AbsenceSerializer)
    @action(detail=False, url_path="why-not")
    def why_not(self, request: Request) -> Response:
        """The rule that kept an item out, or the points that it lost by."""
        dressed, item_id = self._dress(), self._read_item_id()
        absence = engine.explain_absence(dressed.request, dressed.result.item_ids, item_id)
        line = absence.line
        return Response({"reason": line.cited, "rule": line.rule_id, "lost_by": absence.lost_by})

    @extend_schema(request=SwapRequestSerializer)
    @action(detail=False, methods=["post"])
    def swap(self, request: Request) -> Response:
        ids = self._check_ids(read_valid(SwapRequestSerializer, request.data))
        choices.swap_piece(closet=get_closet(request), dressed=self._dress(), **ids)
        return self.show(request)

    @extend_schema(request=RejectionSerializer)
    @action(detail=False, methods=["post"])
    def reject(self, request: Request) -> Response:
        sent = read_valid(RejectionSerializer, request.data)
        sent |= self._check_ids({"item_id": sent["item_id"]})
        choices.reject_piece(closet=get_closet(request), dressed=self._dress(), **sent)
        return self.show(request)

    @extend_schema(request=OutfitSerializer)
    @action(detail=False, methods=["post"])
    def choose(self, request: Request) -> Response:
        """Settle on exactly these pieces, such as an alternative."""
        sent, dressed = read_valid(OutfitSerializer, request.data), self._dress()
        choices.choose_outfit(closet=get_closet(request), dressed=dressed, **sent)
        return self.show(request)

    @extend_schema(request=None)
    @action(detail=False, methods=["post"])
    def wear(self, request: Request) -> Response:
        dressed = self._dress()
        choices.wear_outfit(
            closet=get_closet(request), dressed=dressed, item_ids=dressed.result.item_ids
        )
        return self.show(request)

    @extend_schema(request=None)
    @action(detail=False, methods=["post"], url_path="start-over")
    def start_over(self, request: Request) -> Response:
        """Forget this outfit's swaps and rejections."""
        if choice := self._dress().outfit.choice:
            choices.start_over(closet=get_closet(request), on=choice.date, key=choice.key)
        return self.show(request)

    @extend_schema(request=None)
    @action(detail=False, methods=["post"])
    def mend(self, request: Request) -> Response:
        """Make the person's own outfit into its `mend_ids`."""
        choices.mend_outfit(closet=get_closet(request), dressed=self._dress())
        return self.show(request)

    @extend_schema(request=None)
    @action(detail=False, methods=["post"])
    def undo(self, request: Request) -> Response:
        """Take back the last change to this outfit."""
        if choice := self._dress().outfit.choice:
            choices.undo_step(closet=get_closet(request), choice=choice)
        return self.show(request)

    @extend_schema(request=WeatherPickSerializer)
    @action(detail=False, methods=["post"])
    def weather(self, request: Request) -> Response:
        closet, pick = get_closet(request), read_valid(WeatherPickSerializer, request.data)["pick"]
        on = read_ask(request.query_params, closet=closet).on
        choices.pick_weather(closet=closet, on=on, pick=WeatherPick(pick) if pick else None)
        return self.show(request)

    def _dress(self) -> Asked:
        closet = get_closet(self.request)
        return dress(closet, ask=read_ask(self.request.query_params, closet=closet))

    def _read_item_id(self) -> str:
        sent = read_valid(PieceSerializer, self.request.query_params.dict())
        return self._check_ids(sent)["item_id"]

    def _check_ids(self, sent: Mapping[str, uuid.UUID]) -> dict[str, str]:
        for name, id in sent.items():
            find_items(get_closet(self.request), [id], field=name)
        return {name: str(id) for name, id in sent.items()}
