"""Reads the parts of a request one at a time, as the REST API needs them."""

from dataclasses import fields
from typing import Any

from styling.engine.edge.fields import Value
from styling.engine.history import History, WearRecord
from styling.engine.person import ComfortNeed, FitProfile, Modesty
from styling.engine.rejections import Rejection
from styling.engine.request import Event
from styling.engine.weather import KMH_PER_MPH, Weather, convert_to_fahrenheit
from wardrobe.vocabulary.terms import Fit, Formality
from wardrobe.vocabulary.words import fold

_WEATHER_FIELDS = (
    *("temp_f", "feels_like_f", "felt_low_f", "felt_high_f", "wind_mph"),
    *("temp_c", "feels_like_c", "felt_low_c", "felt_high_c", "wind_kmh"),
    *("precip_chance_pct", "condition"),
    # A result's weather can be sent back as it came.
    *("layer_advice", "source"),
)
_NO_MODESTY_PREFERENCE = {"", "none", "low", "standard", "no preference"}
_COMFORT_WORDS = {
    ComfortNeed.SOFT_FABRICS: ("soft", "stretch"),
    ComfortNeed.NO_STIFF_COLLARS: ("collar",),
    ComfortNeed.BREATHABLE_LAYERS: ("breath",),
    ComfortNeed.NO_TIGHT_WAISTBANDS: ("waist",),
}
_MOST_WEARS = 1_000_000


def read_event(data: Any) -> Event | None:
    if not (event := Value(data, "calendar_event").allow_only(list_field_names(Event))):
        return None
    return Event(
        title=event["title"].read_text(),
        date=event["date"].read_date(),
        time=event["time"].read_time(),
        type=event["type"].read_text() or None,
        formality=event["formality"].read_term(Formality),
        notes=event["notes"].read_text(),
    )


def read_weather(data: Any) -> Weather | None:
    weather = Value(data, "weather").allow_only(_WEATHER_FIELDS)
    if not weather.data:
        return None
    if (temp_f := _read_temperature(weather, "temp")) is None:
        raise weather["temp_f"].refuse("Give the temperature as temp_f or temp_c.")
    wind_mph = weather["wind_mph"].read_number(low=0, high=300)
    wind_kmh = weather["wind_kmh"].read_number(low=0, high=500)
    return Weather(
        temp_f=temp_f,
        feels_like_f=_read_temperature(weather, "feels_like"),
        felt_low_f=_read_temperature(weather, "felt_low"),
        felt_high_f=_read_temperature(weather, "felt_high"),
        wind_mph=wind_kmh / KMH_PER_MPH if wind_mph is None and wind_kmh is not None else wind_mph,
        precip_chance_pct=weather["precip_chance_pct"].read_number(low=0, high=100),
        condition=weather["condition"].read_text(),
    )


def read_fit_profile(data: Any) -> FitProfile:
    fit = Value(data, "fit_profile").allow_only(list_field_names(FitProfile))
    modesty = fit["modesty_preference"]
    is_unset = fold(modesty.read_text()) in _NO_MODESTY_PREFERENCE
    return FitProfile(
        body_shape=fit["body_shape"].read_text(),
        preferred_fit=fit["preferred_fit"].read_term(Fit),
        modesty_preference=None if is_unset else modesty.read_term(Modesty),
        comfort_needs=_read_comfort_needs(fit["comfort_needs"]),
        style_goals=tuple(map(fold, fit["style_goals"].read_texts())),
        highlight_features=tuple(map(fold, fit["highlight_features"].read_texts())),
        balance_areas=tuple(map(fold, fit["balance_areas"].read_texts())),
    )


def read_rejections(
    *, rejected_ids: Any = None, rejection_reasons: Any = None
) -> tuple[Rejection, ...]:
    """An item with a reason is rejected whether or not `rejected_ids` lists it."""
    reasons = dict.fromkeys(read_texts(rejected_ids, field="rejected_ids"), "")
    for entry in Value(rejection_reasons, "rejection_reasons").read_list():
        entry.allow_only(("item_id", "item_name", "reason"))
        reasons[entry["item_id"].require().read_text()] = entry["reason"].read_text()
    return tuple(Rejection(item_id=item_id, reason=reason) for item_id, reason in reasons.items())


def read_history(data: Any) -> History:
    history = Value(data, "wear_history")
    if history.read_object().keys() == {"history"}:
        history = history["history"]
    records = {}
    for item_id in history.read_object():
        record = history[item_id].allow_only(list_field_names(WearRecord))
        records[item_id] = WearRecord(
            worn_count=int(record["worn_count"].read_number(low=0, high=_MOST_WEARS) or 0),
            last_worn_date=record["last_worn_date"].read_date(),
            last_event=record["last_event"].read_text(),
        )
    return History(records=records)


def read_texts(data: Any, *, field: str) -> tuple[str, ...]:
    """A list of ids or names, such as `pinned_ids`."""
    return Value(data, field).read_texts()


def list_field_names(record: type) -> list[str]:
    return [each.name for each in fields(record)]


def _read_temperature(weather: Value, name: str) -> float | None:
    fahrenheit = weather[f"{name}_f"].read_number(low=-130, high=160)
    celsius = weather[f"{name}_c"].read_number(low=-90, high=70)
    if fahrenheit is None and celsius is not None:
        return convert_to_fahrenheit(celsius)
    return fahrenheit


def _read_comfort_needs(value: Value) -> tuple[ComfortNeed, ...]:
    needs: list[ComfortNeed] = []
    for text in value.read_texts():
        meant = [
            need for need, words in _COMFORT_WORDS.items() if any(w in fold(text) for w in words)
        ]
        needs += meant or [Value(text, value.path).require_term(ComfortNeed)]
    return tuple(dict.fromkeys(needs))
