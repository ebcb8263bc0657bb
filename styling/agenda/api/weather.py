"""`places/` and `weather/`."""

import math
from collections.abc import Mapping
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import get_closet
from accounts.zones import is_time_zone
from styling.agenda.forecast import HIGHEST_METRES, LOWEST_METRES, Place
from styling.agenda.queries import weather as queries
from styling.engine.request import WeatherSource, convert_to_celsius
from wearly_lib.api.fields import OPTIONAL, DegreesField, TermField, TextOrNullField
from wearly_lib.api.input import StrictSerializer, read_valid
from wearly_lib.api.routes import answer_whole_list, describe_whole_list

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


ATTRIBUTION = "Weather data by Open-Meteo.com (https://open-meteo.com/)"


class PlaceSearchSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(
        max_length=queries.LONGEST_SEARCH, help_text="`Paris` or `Paris, Texas`."
    )


class MomentSerializer(serializers.Serializer[Any]):
    date = serializers.DateField(required=False, help_text="Today, if absent.")
    time = serializers.TimeField(required=False, help_text="The waking day, if absent.")


class OutlookSerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    temp_f = serializers.FloatField()
    temp_c = serializers.FloatField()
    feels_like_f = serializers.FloatField()
    feels_like_c = serializers.FloatField()
    felt_low_f = serializers.FloatField()
    felt_high_f = serializers.FloatField()
    wind_mph = serializers.FloatField(allow_null=True)
    precip_chance_pct = serializers.FloatField(allow_null=True)
    condition = serializers.CharField(allow_null=True)
    source = TermField([WeatherSource.FORECAST, WeatherSource.SEASONAL])  # type: ignore[assignment]
    note = serializers.CharField(allow_null=True, help_text="Why this is not a fresh forecast.")
    age_minutes = serializers.IntegerField(allow_null=True)
    attribution = serializers.CharField(allow_null=True, help_text="Show it beside a forecast.")

    def to_representation(self, instance: queries.Outlook) -> dict[str, Any]:
        weather, age = instance.weather, instance.age
        return asdict(weather) | {
            "date": instance.date.isoformat(),
            "temp_c": round(convert_to_celsius(weather.temp_f), 1),
            "feels_like_f": weather.felt_f,
            "feels_like_c": round(convert_to_celsius(weather.felt_f), 1),
            "felt_low_f": weather.felt_range_f[0],
            "felt_high_f": weather.felt_range_f[1],
            "condition": weather.condition or None,
            "note": instance.note or None,
            "age_minutes": None if age is None else age // timedelta(minutes=1),
            "attribution": ATTRIBUTION if instance.is_forecast else None,
        }


class PlacesView(APIView):
    @extend_schema(
        parameters=[PlaceSearchSerializer], responses=describe_whole_list("Places", PlaceSerializer)
    )
    def get(self, request: Request) -> Response:
        """Search for a place by name. Answers 503 when the service that knows them is down."""
        asked = read_valid(PlaceSearchSerializer, request.query_params.dict())
        return answer_whole_list(PlaceSerializer(queries.search_places(asked["q"]), many=True).data)


class WeatherView(APIView):
    @extend_schema(parameters=[MomentSerializer], responses=OutlookSerializer)
    def get(self, request: Request) -> Response:
        """The weather at the profile's place, or the seasonal estimate when there is none."""
        profile = get_closet(request).profile
        asked = read_valid(MomentSerializer, request.query_params.dict())
        moment = queries.Moment(asked.get("date", profile.today), asked.get("time"))
        place = queries.get_place(profile)
        (outlook,) = queries.find_outlooks(place=place, zone=profile.zone, moments=[moment])
        return Response(OutlookSerializer(outlook).data)
