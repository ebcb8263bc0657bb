"""`calendars/`, `events/` and `routine/`: what is on."""

import uuid
from datetime import date, time, timedelta
from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import parsers, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from accounts.access import get_closet
from styling.agenda.models import (
    MAX_LINK_LENGTH,
    MAX_NAME_LENGTH,
    MAX_TITLE_LENGTH,
    Calendar,
    RoutineEvent,
    TypedEvent,
)
from styling.agenda.queries.calendars import (
    DayEvent,
    EventSource,
    find_kept,
    list_calendars,
    list_events_between,
    list_kept,
    place_own_event,
)
from styling.agenda.services import calendars
from styling.agenda.services.calendars import add_event, remove, update_event
from wardrobe.vocabulary.terms import Formality, Occasion
from wearly_lib.api.fields import (
    SetField,
    TermField,
    TextOrNullField,
    WeekdayField,
)
from wearly_lib.api.input import JSONParser, StrictSerializer, read_changes, read_valid
from wearly_lib.api.paging import Pagination
from wearly_lib.api.routes import answer_added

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
            calendar, is_new = calendars.add_file(closet=closet, **sent)
        else:
            calendar, is_new = calendars.subscribe(closet=closet, **sent)
        return answer_added(CalendarSerializer(calendar).data, is_new=is_new)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        return Response(CalendarSerializer(find_kept(Calendar, get_closet(request), id)).data)

    def partial_update(self, request: Request, id: uuid.UUID) -> Response:
        """Rename it, or replace its events with those of a newer `file` or another `url`."""
        calendar = find_kept(Calendar, get_closet(request), id)
        sent = read_changes(CalendarSerializer, request.data)
        calendars.update_calendar(calendar=calendar, **sent)
        return Response(CalendarSerializer(calendar).data)

    def destroy(self, request: Request, id: uuid.UUID) -> Response:
        remove(row=find_kept(Calendar, get_closet(request), id))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def refresh(self, request: Request, id: uuid.UUID) -> Response:
        """Fetch a subscription now. A failure keeps its events and is told in `error`."""
        calendar = find_kept(Calendar, get_closet(request), id)
        calendars.refresh_calendar(calendar=calendar)
        return Response(CalendarSerializer(calendar).data)


MAX_DAYS = 62


class _OwnEventSerializer(StrictSerializer):
    id = serializers.UUIDField(required=False)
    title = serializers.CharField(max_length=MAX_TITLE_LENGTH)
    time = serializers.TimeField(required=False, allow_null=True, help_text="Null if all day.")
    end = serializers.TimeField(required=False, allow_null=True)
    type = TermField(Occasion, required=False, allow_null=True, help_text="Wins over the title.")
    formality = TermField(Formality, required=False, allow_null=True)


class DayEventSerializer(_OwnEventSerializer):
    date = serializers.DateField()
    all_day = serializers.BooleanField(read_only=True)
    source = TermField(EventSource, read_only=True)  # type: ignore[assignment]
    source_id = serializers.UUIDField(
        read_only=True, help_text="The typed event, routine event or calendar that it comes from."
    )

    def to_representation(self, instance: DayEvent | TypedEvent) -> dict[str, Any]:
        if isinstance(instance, TypedEvent):
            instance = place_own_event(instance, on=instance.date)
        return {
            "id": instance.id,
            **_write_shared(instance),
            "date": instance.date.isoformat(),
            "all_day": instance.all_day,
            "source": instance.source,
            "source_id": str(instance.source_id),
        }


class RoutineEventSerializer(_OwnEventSerializer):
    weekdays = SetField(child=WeekdayField(), allow_empty=False)

    def to_representation(self, instance: RoutineEvent) -> dict[str, Any]:
        return {"id": str(instance.uid), **_write_shared(instance), "weekdays": instance.weekdays}


class DaySpanSerializer(serializers.Serializer[Any]):
    date = serializers.DateField(required=False, help_text="Today, if absent.")
    days = serializers.IntegerField(default=1, min_value=1, max_value=MAX_DAYS)
    offset = serializers.IntegerField(default=0, min_value=0, help_text="Set in `next`.")


def _write_shared(event: DayEvent | RoutineEvent) -> dict[str, Any]:
    return {
        "title": event.title,
        "time": _write_time(event.time),
        "end": _write_time(event.end),
        "type": event.type or None,
        "formality": event.formality or None,
    }


def _write_time(value: time | None) -> str | None:
    return None if value is None else value.isoformat("minutes")


class _OwnEventViewSet(viewsets.GenericViewSet[Any]):
    table: Any

    def create(self, request: Request) -> Response:
        """Add an event. A retry with the same `id` answers 200."""
        sent = read_valid(self._shape, request.data)
        uid = sent.pop("id", None)
        event, is_new = add_event(
            table=self.table, closet=get_closet(request), values=sent, uid=uid
        )
        return answer_added(self._shape(event).data, is_new=is_new)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        return Response(self._shape(find_kept(self.table, get_closet(request), id)).data)

    def partial_update(self, request: Request, id: uuid.UUID) -> Response:
        event = find_kept(self.table, get_closet(request), id)
        changes = read_changes(self._shape, request.data)
        update_event(event=event, changes=changes)
        return Response(self._shape(event).data)

    def destroy(self, request: Request, id: uuid.UUID) -> Response:
        remove(row=find_kept(self.table, get_closet(request), id))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @property
    def _shape(self) -> Any:
        return self.get_serializer_class()


@extend_schema_view(create=extend_schema(responses=dict.fromkeys((200, 201), DayEventSerializer)))
class EventViewSet(_OwnEventViewSet):
    """Only an event whose `source` is `typed` can be fetched, changed or removed by its id."""

    table = TypedEvent
    queryset = TypedEvent.objects.none()
    serializer_class = DayEventSerializer

    @extend_schema(parameters=[DaySpanSerializer])
    def list(self, request: Request) -> Response:
        """What is on, from every source, in the person's time zone."""
        closet = get_closet(request)
        asked = read_valid(DaySpanSerializer, request.query_params.dict())
        since = asked.get("date", closet.profile.today)
        until = since + min(timedelta(days=asked["days"] - 1), date.max - since)
        days = list_events_between(closet, since=since, until=until)
        events = [event for day in days.values() for event in day]
        stop = asked["offset"] + Pagination.page_size
        more = replace_query_param(request.build_absolute_uri(), "offset", stop)
        return Response(
            {
                "results": DayEventSerializer(events[asked["offset"] : stop], many=True).data,
                "next": more if len(events) > stop else None,
            }
        )


@extend_schema_view(
    create=extend_schema(responses=dict.fromkeys((200, 201), RoutineEventSerializer))
)
class RoutineViewSet(_OwnEventViewSet):
    """What happens every week."""

    table = RoutineEvent
    queryset = RoutineEvent.objects.none()
    serializer_class = RoutineEventSerializer

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(list_kept(RoutineEvent, get_closet(request)))
        return self.get_paginated_response(RoutineEventSerializer(page, many=True).data)
