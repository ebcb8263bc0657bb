"""`calendars/`, `events/` and `routine/`: what is on."""

import uuid
from datetime import date, timedelta
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, parsers, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from accounts.access import get_closet
from styling.agenda import models
from styling.agenda.models import Calendar, RoutineEvent, TypedEvent
from styling.agenda.queries import calendars as queries
from styling.agenda.services import calendars
from wardrobe.vocabulary.terms import Formality, Occasion
from wearly_lib.api.fields import OPTIONAL, SetField, TermField, TextOrNullField, WeekdayField
from wearly_lib.api.input import JSONParser, StrictSerializer, read_changes, read_valid
from wearly_lib.api.paging import Pagination
from wearly_lib.api.routes import answer_added

_ONE_SOURCE = "Send either a multipart `file` or a `url`."


class CalendarSerializer(StrictSerializer):
    id = serializers.UUIDField(source="uid", read_only=True)
    name = serializers.CharField(
        required=False, allow_blank=True, max_length=models.MAX_NAME_LENGTH
    )
    file = serializers.FileField(required=False, write_only=True, allow_empty_file=True)
    url = serializers.CharField(required=False, write_only=True, max_length=models.MAX_LINK_LENGTH)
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


class _KeptViewSet(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Any]):
    table: Any

    def get_queryset(self) -> QuerySet[Any]:
        return queries.list_kept(self.table, get_closet(self.request))

    def get_object(self) -> Any:
        return queries.find_kept(self.table, get_closet(self.request), self.kwargs["id"])

    def perform_destroy(self, instance: Any) -> None:
        calendars.remove(row=instance)


class CalendarViewSet(_KeptViewSet):
    table = Calendar
    queryset = Calendar.objects.none()
    serializer_class = CalendarSerializer
    parser_classes = [JSONParser, parsers.MultiPartParser, parsers.FormParser]

    @extend_schema(responses={200: CalendarSerializer, 201: CalendarSerializer})
    def create(self, request: Request) -> Response:
        """Add a file or subscribe to a link. The same one again answers 200."""
        closet, sent = get_closet(request), read_valid(CalendarSerializer, request.data)
        if "file" in sent:
            calendar, is_new = calendars.add_file(closet=closet, **sent)
        else:
            calendar, is_new = calendars.subscribe(closet=closet, **sent)
        return answer_added(CalendarSerializer(calendar).data, is_new=is_new)

    def partial_update(self, request: Request, id: uuid.UUID) -> Response:
        """Rename it, or replace its events with those of a newer `file` or another `url`."""
        calendar = self.get_object()
        sent = read_changes(CalendarSerializer, request.data)
        calendars.update_calendar(calendar=calendar, **sent)
        return Response(CalendarSerializer(calendar).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def refresh(self, request: Request, id: uuid.UUID) -> Response:
        """Fetch a subscription now. A failure keeps its events and is told in `error`."""
        calendar = self.get_object()
        calendars.refresh_calendar(calendar=calendar)
        return Response(CalendarSerializer(calendar).data)


MAX_DAYS = 62


class _OwnEventSerializer(StrictSerializer):
    id = serializers.UUIDField(required=False)
    title = serializers.CharField(max_length=models.MAX_TITLE_LENGTH)
    time = serializers.TimeField(format="%H:%M", help_text="Null if all day.", **OPTIONAL)
    end = serializers.TimeField(format="%H:%M", **OPTIONAL)
    type = TermField(Occasion, help_text="Wins over the title.", **OPTIONAL)
    formality = TermField(Formality, **OPTIONAL)


class DayEventSerializer(_OwnEventSerializer):
    date = serializers.DateField()
    all_day = serializers.BooleanField(read_only=True)
    source = TermField(queries.EventSource, read_only=True)  # type: ignore[assignment]
    source_id = serializers.UUIDField(
        read_only=True, help_text="The typed event, routine event or calendar that it comes from."
    )

    def to_representation(self, instance: queries.DayEvent | TypedEvent) -> dict[str, Any]:
        if isinstance(instance, TypedEvent):
            instance = queries.place_own_event(instance, on=instance.date)
        return super().to_representation(instance)


class RoutineEventSerializer(_OwnEventSerializer):
    weekdays = SetField(child=WeekdayField(), allow_empty=False)

    def to_representation(self, instance: RoutineEvent) -> dict[str, Any]:
        unset = {name: None for name in ("type", "formality") if not getattr(instance, name)}
        return super().to_representation(instance) | unset | {"id": str(instance.uid)}


class DaySpanSerializer(serializers.Serializer[Any]):
    date = serializers.DateField(required=False, help_text="Today, if absent.")
    days = serializers.IntegerField(default=1, min_value=1, max_value=MAX_DAYS)
    offset = serializers.IntegerField(default=0, min_value=0, help_text="Set in `next`.")


class _OwnEventViewSet(_KeptViewSet):
    serializer_class: type[_OwnEventSerializer]

    def create(self, request: Request) -> Response:
        """Add an event. A retry with the same `id` answers 200."""
        sent = read_valid(self.serializer_class, request.data)
        uid = sent.pop("id", None)
        event, is_new = calendars.add_event(
            table=self.table, closet=get_closet(request), values=sent, uid=uid
        )
        return answer_added(self.get_serializer(event).data, is_new=is_new)

    def partial_update(self, request: Request, id: uuid.UUID) -> Response:
        event = self.get_object()
        changes = read_changes(self.serializer_class, request.data)
        calendars.update_event(event=event, changes=changes)
        return Response(self.get_serializer(event).data)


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
        days = queries.list_events_between(closet, since=since, until=until)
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
