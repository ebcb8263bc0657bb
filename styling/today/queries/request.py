"""Gathers what the engine needs to know of a closet: its pieces, its profile and its past."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Any

from accounts.models import Closet, Profile
from shopping.queries.wishes import list_favorites, list_wishes
from styling.engine import Piece, Request, build_piece, past
from styling.engine.request import (
    ComfortNeed,
    Custom,
    FitProfile,
    Modesty,
    Runs,
    Units,
    WishlistEntry,
)
from styling.engine.request import Profile as EngineProfile
from styling.engine.rules.fit import list_unknown_cuts
from styling.today.models import Rejection, SavedOutfit
from wardrobe.models import Item, Wear
from wardrobe.queries.shelves import Shelved, keep_up
from wardrobe.queries.wears import find_return_day, tally_wears
from wardrobe.vocabulary.lookup import Palette, Vocabulary
from wardrobe.vocabulary.terms import (
    Availability,
    ClassificationStatus,
    Fit,
    Formality,
    ItemType,
    Pattern,
    Rating,
)

# Taste moves on, and this keeps a request quick after years of wears.
TASTE_MEMORY = timedelta(days=180)
_PASSED_AS_STORED = (
    *("name", "kind", "formality", "tags", "style", "fabric", "sleeve"),
    *("neckline", "hem", "warmth", "waterproof", "traits"),
)
_CONVERTED = (
    *("pk", "uid", "type", "colors", "season", "availability", "classification_status"),
    *("pattern", "fit", "comfort", "always_worn", "linked_id", "binned_at", "change"),
)


@dataclass(frozen=True, kw_only=True)
class Stock(Shelved):
    by_key: Mapping[int, Piece] = field(default_factory=dict)  # by the item's primary key
    binned: Mapping[int, Piece] = field(default_factory=dict)  # likewise

    @cached_property
    def by_id(self) -> Mapping[str, Piece]:
        return {piece.id: piece for piece in self.by_key.values()}


def load_stock(closet: Closet) -> Stock:
    return keep_up(closet, Stock, catch_up=_catch_up)


def _catch_up(stock: Stock, closet: Closet) -> Stock:
    changed = Item.objects.of(closet).filter(change__gt=stock.last_change)
    rows = {row["pk"]: row for row in changed.values(*_PASSED_AS_STORED, *_CONVERTED)}
    if not rows:
        return stock
    by_key = {key: piece for key, piece in stock.by_key.items() if key not in rows}
    binned = {key: piece for key, piece in stock.binned.items() if key not in rows}
    for key, row in rows.items():
        if row["type"]:
            pieces = binned if row["binned_at"] else by_key
            pieces[key] = _build(row, vocabulary=stock.vocabulary, dress_code=stock.dress_code)
    newest = max(row["change"] for row in rows.values())
    return replace(
        stock, by_key=by_key, binned=binned, keys=stock.keys.union(rows), last_change=newest
    )


def _build(
    row: Mapping[str, Any], *, vocabulary: Vocabulary, dress_code: Formality | None
) -> Piece:
    return build_piece(
        vocabulary=vocabulary,
        dress_code=dress_code,
        id=str(row["uid"]),
        type=ItemType(row["type"]),
        color=row["colors"][0]["name"] if row["colors"] else None,
        seasons=row["season"],
        availability=Availability(row["availability"]),
        awaits_review=row["classification_status"] != ClassificationStatus.DONE,
        pattern=Pattern.recognize(row["pattern"]) or row["pattern"],
        fit=Fit.recognize(row["fit"]),
        comfort=(row["comfort"],),
        always_worn=row["always_worn"] or None,
        linked_id=row["linked_id"] and str(row["linked_id"]),
        **{name: row[name] for name in _PASSED_AS_STORED},
    )


def read_profile(stored: Profile) -> EngineProfile:
    colors = {part: tuple(names) for part, names in (stored.palette or {}).items()}
    return EngineProfile(
        name=stored.name,
        skin_tone=stored.skin_tone or None,
        palette=Palette(name="own", **colors) if colors else None,
        units=Units(stored.units),
        workdays=tuple(stored.workdays),
        dress_code=Formality(stored.dress_code) if stored.dress_code else None,
        fit=_read_fit(stored),
        runs=Runs(stored.runs) if stored.runs else None,
        cold_indoors=stored.cold_indoors,
        shopping_suggestions=stored.shopping_suggestions,
        latitude=stored.latitude,
        customs=tuple(
            Custom(**each | {"phrases": tuple(each.get("phrases", ()))}) for each in stored.customs
        ),
    )


def _read_fit(stored: Profile) -> FitProfile:
    return FitProfile(
        body_shape=stored.body_shape,
        preferred_fit=Fit(stored.preferred_fit) if stored.preferred_fit else None,
        modesty_preference=Modesty(stored.modesty_preference)
        if stored.modesty_preference
        else None,
        comfort_needs=tuple(map(ComfortNeed, stored.comfort_needs)),
        style_goals=tuple(stored.style_goals),
        highlight_features=tuple(stored.highlight_features),
        balance_areas=tuple(stored.balance_areas),
    )


@dataclass(frozen=True)
class _Outing:
    on: date
    event: str
    recorded_at: datetime
    rating: str
    pieces: list[Piece] = field(default_factory=list)


def _list_bans(closet: Closet, *, stock: Stock) -> tuple[past.Rejection, ...]:
    banned = Rejection.objects.of(closet).filter(is_permanent=True).values_list("item_id", "reason")
    return tuple(
        past.Rejection(item_id=stock.by_key[key].id, reason=reason, permanent=True)
        for key, reason in banned
        if key in stock.by_key
    )


def _list_outings(closet: Closet, *, stock: Stock, since: date) -> list[_Outing]:
    wears = Wear.objects.of(closet).filter(date__gte=since)
    rows = wears.order_by("date", "pk").values_list("pk", "date", "event", "created_at", "rating")
    outings = {row[0]: _Outing(*row[1:]) for row in rows}
    for wear_key, item_key in wears.order_by("items").values_list("pk", "items"):
        if wear_key in outings and (piece := stock.by_key.get(item_key)):
            outings[wear_key].pieces.append(piece)
    return [outing for outing in outings.values() if outing.pieces]


def _build_history(closet: Closet, *, stock: Stock, outings: Sequence[_Outing]) -> past.History:
    last_events = {piece.id: outing.event for outing in outings for piece in outing.pieces}
    return past.History(
        records={
            piece.id: past.WearRecord(
                worn_count=tally.count,
                last_worn_date=tally.last_worn,
                last_event=last_events.get(piece.id, ""),
            )
            for key, tally in tally_wears(closet).items()
            if (piece := stock.by_key.get(key))
        },
        recent_sets=tuple(
            past.WornSet(item_ids=frozenset(piece.id for piece in outing.pieces), on=outing.on)
            for outing in outings
        ),
    )


def _learn(closet: Closet, *, stock: Stock, outings: Sequence[_Outing], since: date) -> past.Taste:
    """Today's rejections wait for tomorrow, so that they bind their own request and no other."""
    rejections = Rejection.objects.of(closet).filter(date__gte=since, date__lt=closet.profile.today)
    if reset_at := closet.profile.taste_since:
        rejections = rejections.filter(created_at__gt=reset_at)
        outings = [outing for outing in outings if outing.recorded_at > reset_at]
    return past.learn_taste(
        wears=[each.pieces for each in outings if each.rating != Rating.DISLIKED],
        saves=_list_saves(closet, stock=stock)
        + [each.pieces for each in outings if each.rating == Rating.LOVED],
        regrets=[each.pieces for each in outings if each.rating == Rating.DISLIKED],
        rejections=[
            past.PastRejection(
                piece=stock.by_key[key],
                reason=reason,
                beside=tuple(stock.by_id[id] for id in beside if id in stock.by_id),
            )
            for key, reason, beside in rejections.values_list("item_id", "reason", "beside_ids")
            if key in stock.by_key
        ],
    )


def _list_saves(closet: Closet, *, stock: Stock) -> list[list[Piece]]:
    saved = SavedOutfit.items.through.objects.filter(savedoutfit__closet=closet)
    if reset_at := closet.profile.taste_since:
        saved = saved.filter(savedoutfit__created_at__gt=reset_at)
    outfits: dict[int, list[Piece]] = {}
    for outfit_key, item_key in saved.order_by("pk").values_list("savedoutfit_id", "item_id"):
        if piece := stock.by_key.get(item_key):
            outfits.setdefault(outfit_key, []).append(piece)
    return list(outfits.values())


def build_request(closet: Closet, *, on: date) -> Request:
    """The usual day with no weather. Callers `replace` what they know better."""
    stock = load_stock(closet)
    since = closet.profile.today - TASTE_MEMORY
    outings = _list_outings(closet, stock=stock, since=since)
    return Request(
        vocabulary=stock.vocabulary,
        closet=allow_for_wash_day(tuple(stock.by_key.values()), profile=closet.profile, on=on),
        date=on,
        profile=read_profile(closet.profile),
        history=_build_history(closet, stock=stock, outings=outings),
        taste=_learn(closet, stock=stock, outings=outings, since=since),
        rejections=_list_bans(closet, stock=stock),
        wishlist=read_wishlist(closet),
        favorite_stores=name_favorite_stores(closet),
    )


def read_wishlist(closet: Closet) -> tuple[WishlistEntry, ...]:
    return tuple(
        WishlistEntry(
            name=wish.name,
            category=wish.kind or wish.category,
            tags=tuple(wish.tags),
            linked_gap=wish.linked_gap,
        )
        for wish in list_wishes(closet)
    )


def name_favorite_stores(closet: Closet) -> tuple[str, ...]:
    return tuple(each.store.name for each in list_favorites(closet))


def allow_for_wash_day(
    pieces: tuple[Piece, ...], *, profile: Profile, on: date
) -> tuple[Piece, ...]:
    """What is in the basket is only away from today until wash day."""
    back_on = find_return_day(profile)
    if back_on is None or profile.today <= on < back_on:
        return pieces
    return count_as_washed(pieces)


def count_as_washed(
    pieces: tuple[Piece, ...], *, among: Collection[str] | None = None
) -> tuple[Piece, ...]:
    return tuple(
        replace(piece, availability=Availability.AVAILABLE)
        if piece.availability == Availability.IN_LAUNDRY and (among is None or piece.id in among)
        else piece
        for piece in pieces
    )


def list_unsettled(closet: Closet) -> dict[str, tuple[str, ...]]:
    """The unknown fields, by item id."""
    return {
        piece.id: tuple(unknown)
        for piece in load_stock(closet).by_key.values()
        if piece.availability != Availability.RETIRED and not piece.awaits_review
        if (unknown := list_unknown_cuts(piece, piece.slots[0]))
    }
