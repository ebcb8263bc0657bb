"""`trips/`: where and when, and the outfits planned for it."""

import uuid
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import get_closet
from styling.models import Trip
from styling.packing.api.shapes import TripPlanSerializer, TripSerializer
from styling.packing.queries.outfits import review_plan
from styling.packing.queries.trips import find_trip, list_trips
from styling.packing.services import trips
from styling.packing.services.planning import plan_trip
from wearly_lib.api.answers import answer_added
from wearly_lib.api.input import read_changes, read_valid


class TripViewSet(viewsets.GenericViewSet[Any]):
    queryset = Trip.objects.none()
    serializer_class = TripSerializer

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(list_trips(get_closet(request)))
        return self.get_paginated_response(TripSerializer(page, many=True).data)

    @extend_schema(responses={200: TripSerializer, 201: TripSerializer})
    def create(self, request: Request) -> Response:
        """Add a trip and plan it. A retry with the same `id` answers 200."""
        sent = read_valid(TripSerializer, request.data)
        trip, is_new = trips.add_trip(closet=get_closet(request), values=sent, uid=sent.get("id"))
        return answer_added(TripSerializer(trip).data, is_new=is_new)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        return Response(TripSerializer(self._find(id)).data)

    def partial_update(self, request: Request, id: uuid.UUID) -> Response:
        """Change a trip and plan it again."""
        trip = self._find(id)
        trips.update_trip(trip=trip, changes=read_changes(TripSerializer, request.data))
        return Response(TripSerializer(trip).data)

    def destroy(self, request: Request, id: uuid.UUID) -> Response:
        trips.remove_trip(trip=self._find(id))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, id: uuid.UUID) -> Response:
        """Undo a deletion, within an hour."""
        trips.restore_trip(trip=Trip.objects.find(get_closet(request), id))
        return self.retrieve(request, id)

    @extend_schema(responses=TripPlanSerializer)
    @action(detail=True)
    def plan(self, request: Request, id: uuid.UUID) -> Response:
        """The outfits as planned, with the weather and the gaps as they are now."""
        plan = review_plan(self._find(id))
        written = {
            "outfits": plan.outfits,
            "overworn_ids": [piece.id for piece in plan.overworn],
            "stale_note": plan.stale_note or None,
        }
        return Response(TripPlanSerializer(written).data)

    @extend_schema(request=None, responses=TripPlanSerializer)
    @plan.mapping.post
    def plan_again(self, request: Request, id: uuid.UUID) -> Response:
        """Plan again, around what is ticked or was added by hand."""
        plan_trip(trip=self._find(id))
        return self.plan(request, id)

    def _find(self, id: uuid.UUID) -> Trip:
        return find_trip(get_closet(self.request), id)
