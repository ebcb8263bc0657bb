"""`journal/`: a month of wears with their pictures. `wears/` adds and removes them."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import get_closet
from styling.journal import queries
from styling.queries.showing import sign_flatlay
from wardrobe.api.wears import WearSerializer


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
        first = queries.read_month(request.query_params.get("month"), today=closet.profile.today)
        results = [
            WearSerializer(entry.wear).data
            | {"image_url": locate(sign_flatlay(closet, entry.look.outfit))}
            for entry in queries.list_entries(
                closet, since=first, until=queries.find_month_end(first)
            )
        ]
        earlier = queries.find_previous_wear_date(closet, before=first)
        return Response({"results": results, "next": earlier and locate(f"?month={earlier:%Y-%m}")})
