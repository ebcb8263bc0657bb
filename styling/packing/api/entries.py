"""`trips/{id}/entries/`: a trip's checklist."""

import uuid
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import get_closet
from styling.models import PackingEntry, Trip
from styling.packing.api.shapes import PackingEntryChangeSerializer, PackingEntrySerializer
from styling.packing.queries.checklist import describe_entries
from styling.packing.queries.trips import find_entry, find_trip, list_entries
from styling.packing.services import entries
from wardrobe.queries.items import find_items
from wearly_lib.api.answers import answer_added
from wearly_lib.api.input import read_valid


class EntryViewSet(viewsets.GenericViewSet[Any]):
    queryset = PackingEntry.objects.none()
    serializer_class = PackingEntrySerializer

    def list(self, request: Request, trip_id: uuid.UUID) -> Response:
        trip = find_trip(get_closet(request), trip_id)
        page = describe_entries(trip, self.paginate_queryset(list_entries(trip)) or [])
        return self.get_paginated_response(PackingEntrySerializer(page, many=True).data)

    @extend_schema(responses={200: PackingEntrySerializer, 201: PackingEntrySerializer})
    def create(self, request: Request, trip_id: uuid.UUID) -> Response:
        """Add words or an item. What is listed already answers 200."""
        trip = find_trip(get_closet(request), trip_id)
        sent = read_valid(PackingEntrySerializer, request.data)
        item_id = sent.get("item_id")
        entry, is_new = entries.add_entry(
            trip=trip,
            text=sent.get("text") or "",
            item=find_items(trip.closet, [item_id], field="item_id")[0] if item_id else None,
            uid=sent.get("id"),
        )
        return answer_added(_write(trip, entry), is_new=is_new)

    @extend_schema(request=PackingEntryChangeSerializer)
    def partial_update(self, request: Request, trip_id: uuid.UUID, id: uuid.UUID) -> Response:
        entry = find_entry(find_trip(get_closet(request), trip_id), id)
        changes = read_valid(PackingEntryChangeSerializer, request.data)
        if "is_packed" in changes:
            entries.tick_entry(entry=entry, is_packed=changes["is_packed"])
        if changes.get("is_left_out", entry.is_left_out) != entry.is_left_out:
            entries.leave_out(entry=entry, is_left_out=changes["is_left_out"])
        return Response(_write(entry.trip, entry))

    def destroy(self, request: Request, trip_id: uuid.UUID, id: uuid.UUID) -> Response:
        """The same as setting `is_left_out`. The entry stays, so that no plan brings it back."""
        entries.leave_out(entry=find_entry(find_trip(get_closet(request), trip_id), id))
        return Response(status=status.HTTP_204_NO_CONTENT)


def _write(trip: Trip, entry: PackingEntry) -> Any:
    return PackingEntrySerializer(describe_entries(trip, [entry])[0]).data
