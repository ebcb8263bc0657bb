"""`wears/`: what was worn, and when."""

import uuid
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import get_closet
from wardrobe.models import Wear
from wardrobe.queries.items import find_items
from wardrobe.services.wears import delete_wear, record_wear
from wardrobe.vocabulary.terms import Occasion
from wearly_lib.api.answers import answer_added
from wearly_lib.api.fields import SetField, TermField
from wearly_lib.api.input import StrictSerializer, read_valid

MAX_PIECES = 30


class WearSerializer(StrictSerializer):
    id = serializers.UUIDField(required=False)
    item_ids = SetField(child=serializers.UUIDField(), max_length=MAX_PIECES)
    date = serializers.DateField(required=False, allow_null=True, help_text="Today, if absent.")
    occasion = TermField(Occasion, required=False, allow_null=True)
    event = serializers.CharField(required=False, allow_null=True, allow_blank=True, max_length=200)

    def to_representation(self, instance: Wear) -> dict[str, Any]:
        return {
            "id": str(instance.uid),
            "item_ids": sorted(str(item.uid) for item in instance.items.all()),
            "date": instance.date.isoformat(),
            "occasion": instance.occasion or None,
            "event": instance.event or None,
        }


class DateRangeSerializer(serializers.Serializer[Any]):
    since = serializers.DateField(required=False, source="date__gte")
    until = serializers.DateField(required=False, source="date__lte")


class WearViewSet(viewsets.GenericViewSet[Wear]):
    queryset = Wear.objects.none()
    serializer_class = WearSerializer

    @extend_schema(parameters=[DateRangeSerializer])
    def list(self, request: Request) -> Response:
        dates = read_valid(DateRangeSerializer, request.query_params.dict())
        wears = Wear.objects.of(get_closet(request)).filter(**dates).prefetch_related("items")
        page = self.paginate_queryset(wears)
        return self.get_paginated_response(WearSerializer(page, many=True).data)

    @extend_schema(responses={200: WearSerializer, 201: WearSerializer})
    def create(self, request: Request) -> Response:
        """Record a wear. The same pieces on the same date again answer 200."""
        closet, sent = get_closet(request), read_valid(WearSerializer, request.data)
        wear, is_new = record_wear(
            closet=closet,
            items=find_items(closet, sent["item_ids"]),
            on=sent.get("date"),
            occasion=sent.get("occasion") or "",
            event=sent.get("event") or "",
            uid=sent.get("id"),
        )
        return answer_added(WearSerializer(wear).data, is_new=is_new)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        return Response(WearSerializer(Wear.objects.find(get_closet(request), id)).data)

    def destroy(self, request: Request, id: uuid.UUID) -> Response:
        delete_wear(wear=Wear.objects.find(get_closet(request), id))
        return Response(status=status.HTTP_204_NO_CONTENT)
