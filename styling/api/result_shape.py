"""Describes requests and results for the OpenAPI schema. The engine reads and writes them."""

from typing import Any

from rest_framework import serializers as s

from styling import engine
from styling.engine.edge.fields import MAX_ENTRY_LENGTH, MAX_LIST_LENGTH, MAX_TEXT_LENGTH
from wardrobe.api.item_shape import ItemSerializer
from wearly_lib.api.fields import (
    OPTIONAL,
    TermField,
)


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


class ResultSerializer(s.Serializer[Any]):
    summary = s.CharField()
    recommendation = ItemSerializer(many=True)
    worn = _list_objects("item_id, slot, reason")
    alternatives = s.ListField(child=ItemSerializer(many=True))
    reasoning = s.ListField(child=s.CharField())
    trail = _list_objects("text, rule, step, item_ids, quoted")
    gaps = s.ListField(child=TermField(engine.Gap))
    offers = _list_objects("item_id, tag, gap, text")
    shopping_suggestions = s.ListField(child=s.CharField())
    color_score = s.DictField(help_text="score, band, notes, flags")
    weather = s.DictField()
    event = s.DictField()
    profile = s.DictField()
    rejected_context = s.DictField(help_text="ids, reasons")
    changes = s.DictField(help_text="added, removed")
    awaiting_review = s.IntegerField()
    steps = _list_objects("step, name, status, output")
    error = s.CharField(allow_null=True)


class SuggestionSerializer(ResultSerializer):
    id = s.UUIDField()


class TodaySerializer(ResultSerializer):
    image_url = s.URLField()
    is_worn = s.BooleanField()
    weather_note = s.CharField(allow_null=True)
    engagements = _list_objects("The day's outfits: event_id, title, time, occasion.")


class SwapSerializer(s.Serializer[Any]):
    item = ItemSerializer()
    points = s.IntegerField(help_text="What the outfit gains, so mostly zero or less.")
    reason = s.CharField()


class AbsenceSerializer(s.Serializer[Any]):
    reason = s.CharField()
    rule = s.CharField()
    lost_by = s.IntegerField(allow_null=True)
