"""A place as JSON, the same in a search, a profile and a trip."""

import math
from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from accounts.zones import is_time_zone
from styling.weather.places import HIGHEST_METRES, LOWEST_METRES, Place
from wearly_lib.api.fields import OPTIONAL, DegreesField, TextOrNullField
from wearly_lib.api.input import StrictSerializer

_TEXT: dict[str, Any] = {"required": False, "allow_blank": True}


class PlaceSerializer(StrictSerializer):
    """A result of `places/` can be sent as it is."""

    name: serializers.CharField = TextOrNullField(max_length=200, **_TEXT)
    region = TextOrNullField(max_length=200, **_TEXT)
    latitude = DegreesField(90)
    longitude = DegreesField(180)
    elevation = serializers.FloatField(
        min_value=LOWEST_METRES, max_value=HIGHEST_METRES, help_text="In metres.", **OPTIONAL
    )
    timezone = TextOrNullField(max_length=64, **_TEXT)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, str):
            problem = "Send {name, latitude, longitude}, such as a result of `places/?q=`."
            raise serializers.ValidationError(problem)
        return super().to_internal_value(data)

    def validate_elevation(self, metres: float | None) -> float | None:
        if metres and math.isnan(metres):
            raise serializers.ValidationError("Use a number of metres above the sea.")
        return metres

    def validate_timezone(self, name: str | None) -> str | None:
        if name and not is_time_zone(name):
            raise serializers.ValidationError("Use a time zone name such as Europe/Paris.")
        return name


def read_place(sent: Mapping[str, Any]) -> Place:
    texts = {name: sent.get(name) or "" for name in ("name", "region", "timezone")}
    return Place(**{**sent, **texts})
