"""Reads a request's JSON: whole, or the parts that a signed-in person may add."""

import datetime
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from styling.engine.edge.fields import Value
from styling.engine.edge.results import write_piece
from styling.engine.past import History, Rejection, WearRecord
from styling.engine.pieces import Piece, build_piece
from styling.engine.request import (
    KMH_PER_MPH,
    ComfortNeed,
    Custom,
    Event,
    FitProfile,
    Modesty,
    Profile,
    Request,
    Runs,
    Units,
    Weather,
    WishlistEntry,
    convert_to_fahrenheit,
)
from wardrobe.vocabulary import terms
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import ClassificationStatus, Fit, Formality, ItemType, fold

_ASKED = (
    *("calendar_event", "everyday_request", "date", "weather", "fit_profile"),
    *("rejected_ids", "rejection_reasons", "pinned_ids", "previous_ids", "favorite_stores"),
)
_KNOWN = ("user", "wardrobe", "wear_history", "wishlist")
_USER_FIELDS = (
    *("name", "skin_tone", "units", "workdays", "dress_code", "runs", "cold_indoors"),
    *("shopping_suggestions", "latitude", "body_shape", "preferred_fit", "style_preferences"),
    "customs",
)


@dataclass(frozen=True, kw_only=True)
class RequestDocument:
    """A request, with each item's JSON kept so that the result can hand it back whole."""

    request: Request
    items: Mapping[str, Mapping[str, Any]]

    def write_item(self, piece: Piece) -> dict[str, Any]:
        given = self.items[piece.id]
        as_given = {name: given[name] for name in ("kind", "tags") if given.get(name)}
        return {**given, **write_piece(piece), **as_given}


def read_request(data: Any, *, vocabulary: Vocabulary, today: datetime.date) -> RequestDocument:
    body = Value(data).require().allow_only((*_KNOWN, *_ASKED))
    wardrobe = body["wardrobe"].require()
    owner = wardrobe["owner"].read_object() if isinstance(wardrobe.data, Mapping) else {}
    user = body["user"].allow_only(_USER_FIELDS).read_object()
    is_metric = body["weather"]["temp_c"] and not body["weather"]["temp_f"]
    profile = _read_profile(
        Value({**owner, **user}, "user"), units=Units.METRIC if is_metric else Units.IMPERIAL
    )
    closet, items = [], {}
    for item, section in _list_items(wardrobe):
        piece = _read_item(item, section, vocabulary=vocabulary, dress_code=profile.dress_code)
        if piece.id in items:
            raise item["id"].refuse(f"Two items have the id “{piece.id}”.")
        closet.append(piece)
        items[piece.id] = item.read_object()
    known = Request(
        vocabulary=vocabulary,
        closet=tuple(closet),
        date=today,
        profile=profile,
        history=_read_history(body["wear_history"]),
        wishlist=tuple(map(_read_wish, body["wishlist"].read_list())),
    )
    asked = {name: value for name, value in body.read_object().items() if name in _ASKED}
    return RequestDocument(request=amend_request(known, asked), items=items)


def amend_request(request: Request, data: Any) -> Request:
    """Lay a body without `user`, `wardrobe` or history over a request. What it omits stays."""
    body = Value(data).allow_only(_ASKED).check_sizes()
    event = _read_event(body["calendar_event"])
    given = read_fit_profile(body["fit_profile"].data)
    fit = {name: getattr(given, name) for name in body["fit_profile"].read_object()}
    rejections = _read_rejections(body)
    sentence = body["everyday_request"].read_text()
    return replace(
        request,
        date=body["date"].read_date() or (event.date if event else None) or request.date,
        profile=replace(request.profile, fit=replace(request.profile.fit, **fit)),
        event=event if event or sentence else request.event,
        everyday_request=sentence if event or sentence else request.everyday_request,
        weather=_read_weather(body["weather"]) or request.weather,
        rejections=(*request.rejections, *rejections),
        previous_ids=body["previous_ids"].read_texts() or request.previous_ids,
        pinned_ids=body["pinned_ids"].read_texts() or request.pinned_ids,
        favorite_stores=body["favorite_stores"].read_texts() or request.favorite_stores,
    )


def _read_profile(user: Value, *, units: Units) -> Profile:
    workdays = (day.require().read_number(low=0, high=6) for day in user["workdays"].read_list())
    return Profile(
        name=user["name"].read_text(),
        skin_tone=user["skin_tone"].read_text() or None,
        units=user["units"].read_term(Units) or units,
        workdays=tuple(int(day or 0) for day in workdays) if user["workdays"] else Profile.workdays,
        dress_code=user["dress_code"].read_term(Formality),
        fit=FitProfile(
            body_shape=user["body_shape"].read_text(),
            preferred_fit=user["preferred_fit"].find_term(Fit),
            style_goals=tuple(map(fold, user["style_preferences"].read_texts())),
        ),
        runs=user["runs"].read_term(Runs),
        cold_indoors=bool(user["cold_indoors"].read_flag()),
        shopping_suggestions=user["shopping_suggestions"].read_flag() is not False,
        latitude=user["latitude"].read_number(low=-90, high=90),
        customs=read_customs(user["customs"]),
    )


def read_customs(customs: Value) -> tuple[Custom, ...]:
    return tuple(
        Custom(
            name=each.allow_only(Custom.__dataclass_fields__)["name"].require().read_text(),
            like=each["like"].read_text(),
            phrases=each["phrases"].read_texts(),
            wishes=each["wishes"].read_text(),
        )
        for each in customs.check_sizes().read_list()
    )


def _read_wish(entry: Value) -> WishlistEntry:
    return WishlistEntry(
        name=entry["name"].require().read_text(),
        category=entry["category"].read_text(),
        tags=entry["tags"].read_texts(),
        linked_gap=entry["linked_gap"].read_text(),
    )


_SECTIONS = {"clothing": None, "shoes": ItemType.SHOES, "accessories": ItemType.ACCESSORY}
_FIELDS = (
    *("id", "name", "type", "kind", "color", "colors", "formality", "season", "tags"),
    *("availability", "classification_status", "style", "pattern", "fabric", "fit", "sleeve"),
    *("neckline", "hem", "comfort", "warmth", "waterproof", "always_worn", "linked_id", "traits"),
)
_MISSPELT_FROM_LIKENESS = 0.85
_SETTLED = (None, ClassificationStatus.DONE)


def _list_items(wardrobe: Value) -> Iterator[tuple[Value, ItemType | None]]:
    if not isinstance(wardrobe.data, Mapping):
        return ((item, None) for item in wardrobe.read_list())
    wardrobe.allow_only(("owner", *_SECTIONS))
    return ((item, type) for name, type in _SECTIONS.items() for item in wardrobe[name].read_list())


def _read_item(
    item: Value, section: ItemType | None, *, vocabulary: Vocabulary, dress_code: Formality | None
) -> Piece:
    for name in item.read_object():
        if meant := _find_meant_field(name):
            raise item[name].refuse(f"Unknown field. Did you mean “{meant}”?")
    warmth = item["warmth"].read_number(low=0, high=terms.MAX_WARMTH)
    seasons = [Value(each, item["season"].path) for each in item["season"].read_texts()]
    # In the prototype's shoes and accessories, `type` is free text such as "boots".
    finer_type = (
        item["type"].read_text() if section and not item["type"].find_term(ItemType) else ""
    )
    return build_piece(
        vocabulary=vocabulary,
        id=item["id"].read_text() or item.path,
        name=item["name"].require().read_text(),
        type=section or item["type"].require_term(ItemType),
        kind=item["kind"].read_text() or finer_type,
        color=item["color"].read_text() or _read_first_color(item["colors"]),
        formality=item["formality"].read_term(Formality),
        seasons=[each.require_term(terms.Season) for each in seasons]
        or ([terms.Season.ALL] if section else None),
        tags=[fold(tag) for tag in item["tags"].read_texts()] if item["tags"] else None,
        dress_code=dress_code,
        availability=item["availability"].read_term(terms.Availability)
        or terms.Availability.AVAILABLE,
        awaits_review=item["classification_status"].read_term(ClassificationStatus) not in _SETTLED,
        style=fold(item["style"].read_text()),
        pattern=item["pattern"].find_term(terms.Pattern) or fold(item["pattern"].read_text()),
        fabric=item["fabric"].read_text(),
        fit=item["fit"].find_term(terms.Fit),
        sleeve=item["sleeve"].read_term(terms.Sleeve),
        neckline=item["neckline"].read_term(terms.Neckline),
        hem=item["hem"].read_term(terms.Hem),
        comfort=item["comfort"].read_texts(),
        warmth=None if warmth is None else round(warmth),
        waterproof=item["waterproof"].read_flag(),
        always_worn=item["always_worn"].read_flag(),
        linked_id=item["linked_id"].read_text() or None,
        traits=", ".join(item["traits"].read_texts()),
    )


def _read_first_color(colors: Value) -> str:
    first = next(colors.read_list(), Value(None))
    return (first["name"] if isinstance(first.data, Mapping) else first).read_text()


@lru_cache(maxsize=256)
def _find_meant_field(name: str) -> str | None:
    """Items carry fields that the engine has no use for, so only a near miss is refused."""
    if name in _FIELDS:
        return None
    close = get_close_matches(name.lower(), _FIELDS, n=1, cutoff=_MISSPELT_FROM_LIKENESS)
    return close[0] if close else None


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


def _read_event(event: Value) -> Event | None:
    if not event.allow_only(Event.__dataclass_fields__):
        return None
    return Event(
        title=event["title"].read_text(),
        date=event["date"].read_date(),
        time=event["time"].read_time(),
        type=event["type"].read_text() or None,
        formality=event["formality"].read_term(Formality),
        notes=event["notes"].read_text(),
    )


def _read_weather(weather: Value) -> Weather | None:
    if not weather.allow_only(_WEATHER_FIELDS).data:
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
    fit = Value(data, "fit_profile").allow_only(FitProfile.__dataclass_fields__)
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


def _read_rejections(body: Value) -> tuple[Rejection, ...]:
    """An item with a reason is rejected whether or not `rejected_ids` lists it."""
    reasons = dict.fromkeys(body["rejected_ids"].read_texts(), "")
    for entry in body["rejection_reasons"].read_list():
        entry.allow_only(("item_id", "item_name", "reason"))
        reasons[entry["item_id"].require().read_text()] = entry["reason"].read_text()
    return tuple(Rejection(item_id=item_id, reason=reason) for item_id, reason in reasons.items())


def _read_history(history: Value) -> History:
    if history.read_object().keys() == {"history"}:
        history = history["history"]
    records = {}
    for item_id in history.read_object():
        record = history[item_id].allow_only(WearRecord.__dataclass_fields__)
        records[item_id] = WearRecord(
            worn_count=int(record["worn_count"].read_number(low=0, high=_MOST_WEARS) or 0),
            last_worn_date=record["last_worn_date"].read_date(),
            last_event=record["last_event"].read_text(),
        )
    return History(records=records)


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
