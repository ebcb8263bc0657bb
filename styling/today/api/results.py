"""`suggestions/`, and a result as the API answers it, with whole items."""

import uuid
from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework import status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet
from accounts.models import Closet
from styling import engine
from styling.engine.edge.fields import MAX_ENTRY_LENGTH, MAX_LIST_LENGTH, MAX_TEXT_LENGTH
from styling.engine.result import Gap
from styling.today.models import Suggestion
from styling.today.queries.days import State
from styling.today.queries.showing import describe_by_id
from styling.today.services.suggestions import keep_suggestion, read_request
from wardrobe.api.items import ItemSerializer, write_item
from wardrobe.vocabulary.lookup import Vocabulary
from wearly_lib.api.fields import OPTIONAL, TermField
from wearly_lib.api.input import refuse_nul

# Describes requests and results for the OpenAPI schema. The engine reads and writes them.


def _ask_texts(**options: Any) -> s.ListField:
    text = s.CharField(max_length=MAX_ENTRY_LENGTH)
    return s.ListField(child=text, max_length=MAX_LIST_LENGTH, **OPTIONAL, **options)


def _list_objects(help_text: str, **options: Any) -> s.ListField:
    return s.ListField(child=s.DictField(), help_text=help_text, **options)


class AskSerializer(s.Serializer[Any]):
    calendar_event = s.DictField(help_text="title, date, time, type, formality, notes", **OPTIONAL)
    everyday_request = s.CharField(max_length=MAX_TEXT_LENGTH, **OPTIONAL)
    date = s.DateField(**OPTIONAL)
    weather = s.DictField(
        help_text="temp_f or temp_c; feels_like_f or _c, wind_mph or _kmh, precip_chance_pct, "
        "condition",
        **OPTIONAL,
    )
    fit_profile = s.DictField(help_text="Overrides the profile's fields.", **OPTIONAL)
    rejected_ids = _ask_texts()
    rejection_reasons = _list_objects("item_id, reason", max_length=MAX_LIST_LENGTH, **OPTIONAL)
    pinned_ids = _ask_texts()
    previous_ids = _ask_texts(help_text="The outfit that was rejected from.")
    favorite_stores = _ask_texts()
    capsule_id = s.UUIDField(help_text="Dress from it, in place of any in use.", **OPTIONAL)


class ResultSerializer(s.Serializer[Any]):
    summary = s.CharField()
    recommendation = ItemSerializer(many=True)
    worn = _list_objects("item_id, slot, reason")
    alternatives = s.ListField(child=ItemSerializer(many=True))
    reasoning = s.ListField(child=s.CharField())
    trail = _list_objects("text, message, params, rule, step, item_ids, quoted")
    gaps = s.ListField(child=TermField(Gap))
    missing = s.ListField(child=s.CharField(), help_text="The gaps in words.", default=list)
    wishes = _list_objects("text, understood", default=list)
    likely_situations = s.ListField(child=s.CharField(), default=list)
    offers = _list_objects("item_id, tag, gap, text")
    shopping_suggestions = s.ListField(child=s.CharField())
    color_score = s.DictField(help_text="score, band, notes, flags")
    weather = s.DictField()
    event = s.DictField(help_text="title, date, time, type, formality, situation, setting")
    profile = s.DictField()
    rejected_context = s.DictField(help_text="ids, reasons")
    changes = s.DictField(help_text="added, removed")
    awaiting_review = s.IntegerField()
    steps = _list_objects("step, name, status, output")
    error = s.CharField(allow_null=True)


class SuggestionSerializer(ResultSerializer):
    id = s.UUIDField()


class StandingSerializer(s.Serializer[Any]):
    """Where one outfit of a day stands."""

    key = s.CharField(source="outfit.key")
    state = TermField(State, source="outfit.state")
    notes = s.ListField(child=s.CharField(), help_text="What has changed since it was settled.")
    mend_ids = s.ListField(child=s.UUIDField(), help_text="The person's own outfit, if mended.")
    planned_ids = s.ListField(child=s.UUIDField(), help_text="Wearly's plan before its mend.")


class TodaySerializer(ResultSerializer, StandingSerializer):
    carrying = s.CharField(allow_null=True, help_text="How the day's outfit does for the evening.")
    trip_id = s.UUIDField(allow_null=True)
    capsule_id = s.UUIDField(allow_null=True, help_text="The one in use, on a day at home.")
    image_url = s.URLField()
    is_worn = s.BooleanField()
    weather_note = s.CharField(allow_null=True)
    engagements = _list_objects("The day's outfits: event_id, key, title, time, occasion, state.")


class SwapSerializer(s.Serializer[Any]):
    item = ItemSerializer()
    points = s.IntegerField(help_text="What the outfit gains, so mostly zero or less.")
    reason = s.CharField()


class AbsenceSerializer(s.Serializer[Any]):
    reason = s.CharField()
    rule = s.CharField()
    lost_by = s.IntegerField(allow_null=True)


def fill_in_items(
    written: Mapping[str, Any],
    *,
    closet: Closet,
    request: HttpRequest,
    vocabulary: Vocabulary | None = None,
) -> dict[str, Any]:
    """An item that has been deleted since is left out."""
    outfits = [written["recommendation"], *written["alternatives"]]
    ids = (item["id"] for outfit in outfits for item in outfit)
    described = describe_by_id(closet, ids, vocabulary=vocabulary)
    items = {id: write_item(each, request=request) for id, each in described.items()}
    first, *others = ([items[i["id"]] for i in outfit if i["id"] in items] for outfit in outfits)
    return {**written, "recommendation": first, "alternatives": others}


class SuggestionViewSet(viewsets.GenericViewSet[Suggestion]):
    queryset = Suggestion.objects.none()
    serializer_class = SuggestionSerializer

    @extend_schema(request=AskSerializer)
    def create(self, request: Request) -> Response:
        """A refusal or an unknown occasion is a result with `error` set, not an HTTP error."""
        closet = get_closet(request)
        asked = read_request(closet=closet, body=request.data)
        refuse_nul(request.data)
        kept = keep_suggestion(closet=closet, result=engine.suggest(asked))
        body = fill_in_items(
            kept.result, closet=closet, request=request, vocabulary=asked.vocabulary
        )
        return Response({"id": str(kept.uid), **body}, status=status.HTTP_201_CREATED)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        """A suggestion is kept for 30 days."""
        closet = get_closet(request)
        kept = Suggestion.objects.find(closet, id)
        return Response(
            {"id": str(id), **fill_in_items(kept.result, closet=closet, request=request)}
        )
