"""What a person wore and turned down, as the engine's history and taste."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from accounts.models import Closet
from styling import engine
from styling.models import Rejection, SavedOutfit
from styling.queries.pieces import Stock
from wardrobe.models import Wear
from wardrobe.queries.wears import tally_wears

# Taste moves on, and this keeps a request quick after years of wears.
TASTE_MEMORY = timedelta(days=180)


@dataclass(frozen=True, kw_only=True)
class Past:
    history: engine.History
    taste: engine.Taste
    bans: tuple[engine.Rejection, ...]


@dataclass(frozen=True)
class _Outing:
    on: date
    event: str
    recorded_at: datetime
    pieces: list[engine.Piece] = field(default_factory=list)


def load_past(closet: Closet, *, stock: Stock) -> Past:
    since = closet.profile.today - TASTE_MEMORY
    outings = _list_outings(closet, stock=stock, since=since)
    banned = Rejection.objects.of(closet).filter(is_permanent=True).values_list("item_id", "reason")
    return Past(
        history=_build_history(closet, stock=stock, outings=outings),
        taste=_learn(closet, stock=stock, outings=outings, since=since),
        bans=tuple(
            engine.Rejection(item_id=stock.by_key[key].id, reason=reason, permanent=True)
            for key, reason in banned
            if key in stock.by_key
        ),
    )


def _list_outings(closet: Closet, *, stock: Stock, since: date) -> list[_Outing]:
    wears = Wear.objects.of(closet).filter(date__gte=since)
    rows = wears.order_by("date", "pk").values_list("pk", "date", "event", "created_at")
    outings = {key: _Outing(on, event, recorded_at) for key, on, event, recorded_at in rows}
    for wear_key, item_key in wears.order_by("items").values_list("pk", "items"):
        if wear_key in outings and (piece := stock.by_key.get(item_key)):
            outings[wear_key].pieces.append(piece)
    return [outing for outing in outings.values() if outing.pieces]


def _build_history(closet: Closet, *, stock: Stock, outings: Sequence[_Outing]) -> engine.History:
    last_events = {piece.id: outing.event for outing in outings for piece in outing.pieces}
    return engine.History(
        records={
            piece.id: engine.WearRecord(
                worn_count=tally.count,
                last_worn_date=tally.last_worn,
                last_event=last_events.get(piece.id, ""),
            )
            for key, tally in tally_wears(closet).items()
            if (piece := stock.by_key.get(key))
        },
        recent_sets=tuple(
            engine.WornSet(item_ids=frozenset(piece.id for piece in outing.pieces), on=outing.on)
            for outing in outings
        ),
    )


def _learn(
    closet: Closet, *, stock: Stock, outings: Sequence[_Outing], since: date
) -> engine.Taste:
    """Today's rejections wait for tomorrow, so that they bind their own request and no other."""
    rejections = Rejection.objects.of(closet).filter(date__gte=since, date__lt=closet.profile.today)
    if reset_at := closet.profile.taste_since:
        rejections = rejections.filter(created_at__gt=reset_at)
        outings = [outing for outing in outings if outing.recorded_at > reset_at]
    return engine.learn_taste(
        wears=[outing.pieces for outing in outings],
        saves=_list_saves(closet, stock=stock),
        rejections=[
            engine.PastRejection(
                piece=stock.by_key[key],
                reason=reason,
                beside=tuple(stock.by_id[id] for id in beside if id in stock.by_id),
            )
            for key, reason, beside in rejections.values_list("item_id", "reason", "beside_ids")
            if key in stock.by_key
        ],
    )


def _list_saves(closet: Closet, *, stock: Stock) -> list[list[engine.Piece]]:
    saved = SavedOutfit.items.through.objects.filter(savedoutfit__closet=closet)
    if reset_at := closet.profile.taste_since:
        saved = saved.filter(savedoutfit__created_at__gt=reset_at)
    outfits: dict[int, list[engine.Piece]] = {}
    for outfit_key, item_key in saved.order_by("pk").values_list("savedoutfit_id", "item_id"):
        if piece := stock.by_key.get(item_key):
            outfits.setdefault(outfit_key, []).append(piece)
    return list(outfits.values())
