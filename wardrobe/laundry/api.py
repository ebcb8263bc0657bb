"""`laundry/`: the basket and what is due. Its two settings are in `profile/`."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import get_closet
from wardrobe.laundry import services
from wardrobe.laundry.queries import load_laundry
from wardrobe.models import Item
from wardrobe.queries.items import find_items
from wearly_lib.api.fields import SetField
from wearly_lib.api.input import StrictSerializer, read_valid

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
        services.put_in_basket(closet=get_closet(request), items=self._read_items())
        return self.show(request)

    @action(detail=False, methods=["post"], url_path="take-out")
    def take_out(self, request: Request) -> Response:
        """Return pieces to the closet unwashed."""
        services.take_out_of_basket(closet=get_closet(request), items=self._read_items())
        return self.show(request)

    @extend_schema(request=LoadSerializer(partial=True))
    @action(detail=False, methods=["post"])
    def wash(self, request: Request) -> Response:
        """Record a finished wash: of these pieces, or with an empty body of the whole basket."""
        items = self._read_items() if request.data else None
        services.finish_wash(closet=get_closet(request), items=items)
        return self.show(request)

    def _read_items(self) -> list[Item]:
        sent = read_valid(LoadSerializer, self.request.data)
        return find_items(get_closet(self.request), sent["item_ids"])
