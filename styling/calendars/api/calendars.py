"""`calendars/`: files and subscriptions."""

import uuid
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import get_closet
from styling.calendars.queries import find_kept, list_calendars
from styling.calendars.services import importing
from styling.calendars.services.removing import remove
from styling.models import Calendar
from styling.models.calendar import MAX_LINK_LENGTH, MAX_NAME_LENGTH
from wearly_lib.api.answers import answer_added
from wearly_lib.api.fields import (
    TextOrNullField,
)
from wearly_lib.api.input import StrictSerializer, read_changes, read_valid
from wearly_lib.api.parsing import JSONParser

_ONE_SOURCE = "Send either a multipart `file` or a `url`."


class CalendarSerializer(StrictSerializer):
    id = serializers.UUIDField(source="uid", read_only=True)
    name = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NAME_LENGTH)
    file = serializers.FileField(required=False, write_only=True, allow_empty_file=True)
    url = serializers.CharField(required=False, write_only=True, max_length=MAX_LINK_LENGTH)
    masked_url = TextOrNullField(read_only=True, help_text="The host alone.")
    event_count = serializers.IntegerField(read_only=True, help_text="A series counts once.")
    read_at = serializers.DateTimeField(read_only=True)
    error = TextOrNullField(read_only=True, help_text="Why the last refresh failed.")
    warnings = serializers.ListField(child=serializers.CharField(), read_only=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        sources = attrs.keys() & {"file", "url"}
        if len(sources) > 1 or not (sources or self.partial):
            raise serializers.ValidationError({"file": _ONE_SOURCE, "url": _ONE_SOURCE})
        return attrs


class CalendarViewSet(viewsets.GenericViewSet[Calendar]):
    queryset = Calendar.objects.none()
    serializer_class = CalendarSerializer
    parser_classes = [JSONParser, parsers.MultiPartParser, parsers.FormParser]

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(list_calendars(get_closet(request)))
        return self.get_paginated_response(CalendarSerializer(page, many=True).data)

    @extend_schema(responses={200: CalendarSerializer, 201: CalendarSerializer})
    def create(self, request: Request) -> Response:
        """Add a file or subscribe to a link. The same one again answers 200."""
        closet, sent = get_closet(request), read_valid(CalendarSerializer, request.data)
        if "file" in sent:
            calendar, is_new = importing.add_file(closet=closet, **sent)
        else:
            calendar, is_new = importing.subscribe(closet=closet, **sent)
        return answer_added(CalendarSerializer(calendar).data, is_new=is_new)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        return Response(CalendarSerializer(find_kept(Calendar, get_closet(request), id)).data)

    def partial_update(self, request: Request, id: uuid.UUID) -> Response:
        """Rename it, or replace its events with those of a newer `file` or another `url`."""
        calendar = find_kept(Calendar, get_closet(request), id)
        sent = read_changes(CalendarSerializer, request.data)
        importing.update_calendar(calendar=calendar, **sent)
        return Response(CalendarSerializer(calendar).data)

    def destroy(self, request: Request, id: uuid.UUID) -> Response:
        remove(row=find_kept(Calendar, get_closet(request), id))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def refresh(self, request: Request, id: uuid.UUID) -> Response:
        """Fetch a subscription now. A failure keeps its events and is told in `error`."""
        calendar = find_kept(Calendar, get_closet(request), id)
        importing.refresh_calendar(calendar=calendar)
        return Response(CalendarSerializer(calendar).data)
