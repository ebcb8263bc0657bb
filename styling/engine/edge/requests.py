"""Reads a whole request, or what a signed-in person may add to what is known of them."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from styling.engine.edge import parts
from styling.engine.edge.fields import Value
from styling.engine.edge.items import read_wardrobe, write_piece
from styling.engine.person import FitProfile, Profile, Runs, Units
from styling.engine.pieces import Piece
from styling.engine.request import Request, Wish
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import Fit, Formality
from wardrobe.vocabulary.words import fold

_ASKED = (
    *("calendar_event", "everyday_request", "date", "weather", "fit_profile"),
    *("rejected_ids", "rejection_reasons", "pinned_ids", "previous_ids", "favorite_stores"),
)
_KNOWN = ("user", "wardrobe", "wear_history", "wishlist")
_USER_FIELDS = (
    *("name", "skin_tone", "units", "workdays", "dress_code", "runs", "cold_indoors"),
    *("shopping_suggestions", "latitude", "body_shape", "preferred_fit", "style_preferences"),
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
    pieces = read_wardrobe(wardrobe, vocabulary=vocabulary, dress_code=profile.dress_code)
    known = Request(
        vocabulary=vocabulary,
        closet=tuple(pieces),
        date=today,
        profile=profile,
        history=parts.read_history(body["wear_history"].data),
        wishlist=tuple(map(_read_wish, body["wishlist"].read_list())),
    )
    asked = {name: value for name, value in body.read_object().items() if name in _ASKED}
    return RequestDocument(
        request=amend_request(known, asked),
        items={piece.id: item for piece, item in pieces.items()},
    )


def amend_request(request: Request, data: Any) -> Request:
    """Lay a body without `user`, `wardrobe` or history over a request. What it omits stays."""
    body = Value(data).allow_only(_ASKED).check_sizes()
    event = parts.read_event(body["calendar_event"].data)
    given = parts.read_fit_profile(body["fit_profile"].data)
    fit = {name: getattr(given, name) for name in body["fit_profile"].read_object()}
    rejections = parts.read_rejections(
        rejected_ids=body["rejected_ids"].data, rejection_reasons=body["rejection_reasons"].data
    )
    sentence = body["everyday_request"].read_text()
    return replace(
        request,
        date=body["date"].read_date() or (event.date if event else None) or request.date,
        profile=replace(request.profile, fit=replace(request.profile.fit, **fit)),
        event=event if event or sentence else request.event,
        everyday_request=sentence if event or sentence else request.everyday_request,
        weather=parts.read_weather(body["weather"].data) or request.weather,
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
    )


def _read_wish(entry: Value) -> Wish:
    return Wish(
        name=entry["name"].require().read_text(),
        category=entry["category"].read_text(),
        tags=entry["tags"].read_texts(),
        linked_gap=entry["linked_gap"].read_text(),
    )
