"""`insights/`: how a closet is used."""

import uuid
from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework import views
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import get_closet
from styling import engine
from styling.advice.api import SituationSerializer
from styling.advice.situations import build_timeless_request, list_situations
from styling.api.result_shape import ResultSerializer
from styling.api.results import fill_in_items
from styling.insights.queries import find_way_to_wear, gather_insights
from wardrobe.vocabulary.terms import Occasion
from wearly_lib.api.fields import (
    TextOrNullField,
)


def _show_money(**options: Any) -> s.DecimalField:
    return s.DecimalField(max_digits=None, decimal_places=2, **options)


class UseSerializer(s.Serializer[Any]):
    item_id = s.UUIDField(source="described.item.uid")
    name = s.CharField(source="described.item.name")
    worn_count = s.IntegerField(source="tally.count")
    last_worn_date = s.DateField(source="tally.last_worn", allow_null=True)
    cost_per_wear = _show_money(allow_null=True)
    currency = TextOrNullField(source="described.item.currency")


class SpendingSerializer(s.Serializer[Any]):
    currency = TextOrNullField(help_text="Null for prices that name none.")
    total = _show_money()
    cost_per_wear = _show_money(allow_null=True)


class ShareSerializer(s.Serializer[Any]):
    name = s.CharField()
    count = s.IntegerField()


class InsightsSerializer(s.Serializer[Any]):
    items = UseSerializer(many=True, source="by_wears", help_text="The most worn first.")
    unworn = UseSerializer(many=True, source="idle", help_text="For 90 days, the longest first.")
    worn_this_season = s.IntegerField()
    spending = SpendingSerializer(many=True)
    colors = ShareSerializer(many=True)
    kinds = ShareSerializer(many=True)
    coverage = SituationSerializer(many=True)


class InsightsView(views.APIView):
    serializer_class = InsightsSerializer

    def get(self, request: Request) -> Response:
        return Response(InsightsSerializer(gather_insights(get_closet(request))).data)


class WayToWearView(views.APIView):
    @extend_schema(responses=ResultSerializer)
    def get(self, request: Request, id: uuid.UUID) -> Response:
        """An outfit around one item, on the sort of day that it suits best."""
        closet = get_closet(request)
        situations = list_situations(build_timeless_request(closet), occasions=Occasion)
        if (way := find_way_to_wear(str(id), situations=situations)) is None:
            raise Http404("No such item.")
        return Response(fill_in_items(engine.write_result(way), closet=closet, request=request))
