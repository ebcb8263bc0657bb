"""`wears/` and `laundry/`: what was worn, and what is in the wash."""

import uuid
from collections.abc import Mapping
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet
from wardrobe.models import MAX_WEAR_NOTE, Item, Wear
from wardrobe.queries.items import find_items
from wardrobe.queries.wears import load_laundry
from wardrobe.services import laundry
from wardrobe.services.wears import annotate_wear, delete_wear, record_wear
from wardrobe.vocabulary.terms import Occasion, Rating
from wearly_lib.api.fields import OPTIONAL, OPTIONAL_TEXT, SetField, TermField
from wearly_lib.api.input import StrictSerializer, read_changes, read_valid
from wearly_lib.api.routes import answer_added

MAX_PIECES = 30


class RemarksSerializer(StrictSerializer):
    note = serializers.CharField(max_length=MAX_WEAR_NOTE, **OPTIONAL_TEXT)
    rating = TermField(Rating, help_text="It feeds taste.", **OPTIONAL)


def read_remarks(sent: Mapping[str, Any]) -> dict[str, str]:
    return {name: sent[name] or "" for name in ("note", "rating") if name in sent}


class WearSerializer(RemarksSerializer):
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
            "note": instance.note or None,
            "rating": instance.rating or None,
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
        if remarks := read_remarks(sent):
            wear = annotate_wear(wear=wear, **remarks)
        return answer_added(WearSerializer(wear).data, is_new=is_new)

    @extend_schema(request=RemarksSerializer)
    def partial_update(self, request: Request, id: uuid.UUID) -> Response:
        """Change its note or its rating."""
        wear = Wear.objects.find(get_closet(request), id)
        sent, shown = read_changes(WearSerializer, request.data), WearSerializer(wear).data
        for name in sent.keys() - RemarksSerializer().fields.keys():
            if request.data[name] != shown[name]:
                raise serializers.ValidationError({name: ["Delete the wear and add it again."]})
        return Response(WearSerializer(annotate_wear(wear=wear, **read_remarks(sent))).data)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        return Response(WearSerializer(Wear.objects.find(get_closet(request), id)).data)

    def destroy(self, request: Request, id: uuid.UUID) -> Response:
        delete_wear(wear=Wear.objects.find(get_closet(request), id))
        return Response(status=status.HTTP_204_NO_CONTENT)


MAX_LOAD = 500


class WashableSerializer(serializers.Serializer[Any]):
    item_id = serializers.UUIDField(source="described.item.uid")
    name = serializers.CharField(source="described.item.name")
    wears_since_wash = serializers.IntegerField(source="cycle.wears")
    wears_between_washes = serializers.IntegerField(source="cycle.limit", allow_null=True)


class LaundrySerializer(serializers.Serializer[Any]):
    next_wash_day = serializers.DateField(allow_null=True, help_text="Null while laundry is off.")
    basket = WashableSerializer(many=True)
    due = WashableSerializer(many=True, help_text="Ready for a wash, but not in the basket.")
    worn = WashableSerializer(many=True, help_text="Worn since its last wash, and not due yet.")


class LoadSerializer(StrictSerializer):
    item_ids = SetField(child=serializers.UUIDField(), min_length=1, max_length=MAX_LOAD)


@extend_schema(request=LoadSerializer, responses=LaundrySerializer)
class LaundryViewSet(viewsets.ViewSet):
    @extend_schema(operation_id="laundry_retrieve")
    def show(self, request: Request) -> Response:
        return Response(LaundrySerializer(load_laundry(get_closet(request))).data)

    @action(detail=False, methods=["post"], url_path="put-in")
    def put_in(self, request: Request) -> Response:
        laundry.put_in_basket(closet=get_closet(request), items=self._read_items())
        return self.show(request)

    @action(detail=False, methods=["post"], url_path="take-out")
    def take_out(self, request: Request) -> Response:
        """Return pieces to the closet unwashed."""
        laundry.take_out_of_basket(closet=get_closet(request), items=self._read_items())
        return self.show(request)

    @extend_schema(request=LoadSerializer(partial=True))
    @action(detail=False, methods=["post"])
    def wash(self, request: Request) -> Response:
        """Record a finished wash: of these pieces, or with an empty body of the whole basket."""
        items = self._read_items() if request.data else None
        laundry.finish_wash(closet=get_closet(request), items=items)
        return self.show(request)

    def _read_items(self) -> list[Item]:
        sent = read_valid(LoadSerializer, self.request.data)
        return find_items(get_closet(self.request), sent["item_ids"])
