"""`items/{id}/mended/`. All else about where a piece is and how it is kept is an item's field."""

import uuid

from drf_spectacular.utils import extend_schema
from rest_framework import views
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet
from wardrobe.api.items import ItemSerializer, write_item
from wardrobe.queries.items import describe_item, find_item
from wardrobe.services.keeping import finish_repair


class MendedView(views.APIView):
    @extend_schema(request=None, responses=ItemSerializer)
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Empty `repair`, and keep what it said as a dated line of `notes`."""
        item = finish_repair(item=find_item(get_closet(request), id))
        return Response(write_item(describe_item(item), request=request))
