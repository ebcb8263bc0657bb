"""`journal/`, a month of the wears that `wears/` keeps, and putting a saved outfit on a day."""

import uuid
from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status, views, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet
from styling.planning.queries import journal
from styling.planning.services.journal import plan_saved, wear_saved
from styling.today.models import SavedOutfit
from styling.today.queries.showing import sign_flatlay
from wardrobe.api.wears import WearSerializer
from wearly_lib.api.input import StrictSerializer, read_valid


class EntrySerializer(WearSerializer):
    image_url = serializers.URLField(help_text="A flat-lay.")


class MonthSerializer(serializers.Serializer[Any]):
    results = EntrySerializer(many=True)
    next = serializers.URLField(allow_null=True, help_text="The last earlier month with a wear.")


class JournalView(views.APIView):
    @extend_schema(
        parameters=[OpenApiParameter("month", str, description="YYYY-MM; this month if absent.")],
        responses=MonthSerializer,
    )
    def get(self, request: Request) -> Response:
        closet, locate = get_closet(request), request.build_absolute_uri
        first = journal.read_month(request.query_params.get("month"), today=closet.profile.today)
        results = [
            WearSerializer(entry.wear).data
            | {"image_url": locate(sign_flatlay(closet, entry.look.outfit))}
            for entry in journal.list_entries(
                closet, since=first, until=journal.find_month_end(first)
            )
        ]
        earlier = journal.find_previous_wear_date(closet, before=first)
        return Response({"results": results, "next": earlier and locate(f"?month={earlier:%Y-%m}")})


class OutfitDateSerializer(StrictSerializer):
    date = serializers.DateField()


class OutfitDayViewSet(viewsets.GenericViewSet[SavedOutfit]):
    queryset = SavedOutfit.objects.none()

    @extend_schema(request=OutfitDateSerializer(partial=True), responses=WearSerializer)
    @action(detail=True, methods=["post"])
    def wear(self, request: Request, id: uuid.UUID) -> Response:
        """Record it as worn on a past date, or with none today."""
        outfit = SavedOutfit.objects.find(get_closet(request), id)
        sent = read_valid(OutfitDateSerializer, request.data, partial=True)
        return Response(WearSerializer(wear_saved(outfit=outfit, on=sent.get("date"))).data)

    @extend_schema(request=OutfitDateSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def plan(self, request: Request, id: uuid.UUID) -> Response:
        """Put it on a day, and lock that day."""
        outfit = SavedOutfit.objects.find(get_closet(request), id)
        sent = read_valid(OutfitDateSerializer, request.data)
        plan_saved(outfit=outfit, on=sent["date"])
        return Response(status=status.HTTP_204_NO_CONTENT)
