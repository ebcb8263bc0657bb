"""`items/bulk/` and `items/swap/`: changing many items at once, over REST."""

import uuid
from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet
from wardrobe.api.items import ItemSerializer
from wardrobe.models import BulkChange
from wardrobe.queries.items import find_items
from wardrobe.queries.seasons import find_coming_season, propose_swap
from wardrobe.services.bulk import MAX_ITEMS, change_items, undo_change
from wardrobe.vocabulary.terms import Season
from wearly_lib.api.fields import SetField
from wearly_lib.api.input import StrictSerializer, read_valid


class ChangesSerializer(ItemSerializer):
    """Any of an item's fields but its `id` and `linked_id`, which no two items share."""

    is_binned = serializers.BooleanField(help_text="True moves them to the bin.")

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        del fields["id"], fields["linked_id"]
        for field in fields.values():
            field.required = False
        return fields


class BulkSerializer(StrictSerializer):
    ids = SetField(child=serializers.UUIDField(), min_length=1, max_length=MAX_ITEMS)
    set = ChangesSerializer()


_COUNT = serializers.IntegerField(help_text="How many items are now different.")


class BulkView(views.APIView):
    @extend_schema(
        request=BulkSerializer,
        responses=inline_serializer(
            "BulkChange", {"changed": _COUNT, "undo": serializers.URLField()}
        ),
    )
    def post(self, request: Request) -> Response:
        """Give every listed item these fields, all or none. POST to `undo` within a day."""
        closet, sent = get_closet(request), read_valid(BulkSerializer, request.data)
        keys = [item.pk for item in find_items(closet, sent["ids"], field="ids")]
        done = change_items(closet=closet, changes=dict.fromkeys(keys, sent["set"]))
        undo = request.build_absolute_uri(reverse("api:undo-bulk", args=[done.uid]))
        return Response({"changed": len(done.before), "undo": undo})


class UndoView(views.APIView):
    @extend_schema(request=None, responses=inline_serializer("BulkUndo", {"changed": _COUNT}))
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """A field that has been changed again since stays as it is."""
        change = BulkChange.objects.find(get_closet(request), id)
        return Response({"changed": undo_change(change=change)})


class SeasonSerializer(serializers.Serializer[Any]):
    season = serializers.ChoiceField(
        [Season.SUMMER.value, Season.WINTER.value], required=False, help_text="The one ahead."
    )


class SeasonalSwapSerializer(SeasonSerializer):
    put_away = serializers.ListField(child=serializers.UUIDField())
    bring_out = serializers.ListField(child=serializers.UUIDField())


class SwapView(views.APIView):
    @extend_schema(parameters=[SeasonSerializer], responses=SeasonalSwapSerializer)
    def get(self, request: Request) -> Response:
        """What a seasonal swap proposes. It changes nothing."""
        closet, asked = (
            get_closet(request),
            read_valid(SeasonSerializer, request.query_params.dict()),
        )
        season = Season(asked.get("season") or find_coming_season(closet.profile))
        swap = propose_swap(closet, season=season)
        away, out = (
            [e.item.uid for e, is_proposed in side if is_proposed] for side in (swap.away, swap.out)
        )
        return Response(
            SeasonalSwapSerializer({"season": season, "put_away": away, "bring_out": out}).data
        )
