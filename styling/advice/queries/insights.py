"""Works out the insights. Money is only ever compared or added within one currency."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from django.utils import timezone

from accounts.models import Closet
from styling import engine
from styling.advice.queries.gaps import DayType, build_timeless_request, list_day_types
from wardrobe.queries.items import Described, describe_items, list_items
from wardrobe.queries.wears import Tally, tally_wears
from wardrobe.vocabulary.terms import Availability, Occasion

A_SEASON = timedelta(days=90)


@dataclass(frozen=True, kw_only=True)
class Use:
    described: Described
    tally: Tally

    @property
    def id(self) -> str:
        return str(self.described.item.uid)

    @property
    def is_retired(self) -> bool:
        return self.described.item.availability == Availability.RETIRED

    @property
    def is_daywear(self) -> bool:
        """Nobody records wearing socks, so their lack of wears says nothing."""
        return self.described.kind is not None and self.described.kind.is_daywear

    @property
    def currency(self) -> str:
        return self.described.item.currency

    @property
    def price(self) -> Decimal:
        return self.described.item.price or Decimal()

    @property
    def cost_per_wear(self) -> Decimal | None:
        return self.tally.cost_per_wear(self.described.item.price)

    @property
    def idle_since(self) -> date:
        """A wear with no date may be as late as the day on which the piece was added."""
        item = self.described.item
        bought = None if self.tally.count else item.purchased_on
        return self.tally.last_worn or bought or timezone.localdate(item.created_at)


@dataclass(frozen=True, kw_only=True)
class Spending:
    """The priced pieces of one currency, the dearest first."""

    currency: str
    uses: Sequence[Use]

    @property
    def worn(self) -> list[Use]:
        """The highest cost per wear first."""
        worn = (use for use in self.uses if use.tally.count)
        return sorted(worn, key=lambda use: -use.price / use.tally.count)

    @property
    def unworn(self) -> list[Use]:
        return [use for use in self.uses if not use.tally.count]

    @property
    def total(self) -> Decimal:
        return sum((use.price for use in self.uses), Decimal())

    @property
    def cost_per_wear(self) -> Decimal | None:
        return Tally(count=sum(use.tally.count for use in self.uses)).cost_per_wear(self.total)


@dataclass(frozen=True, kw_only=True)
class Share:
    """`percent_of_most` is its length in a bar chart."""

    name: str
    count: int
    percent_of_most: int
    hex: str = ""


@dataclass(frozen=True, kw_only=True)
class Insights:
    by_wears: Sequence[Use]  # the most worn first
    idle: Sequence[Use]  # unworn for a season, the longest first
    spending: Sequence[Spending]
    colors: Sequence[Share]
    kinds: Sequence[Share]
    coverage: Sequence[DayType]
    worn_this_season: int


def gather_insights(closet: Closet) -> Insights:
    request = build_timeless_request(closet)
    uses = list_uses(closet)
    since = closet.profile.today - A_SEASON
    owned = (each for each in request.closet if each.availability != Availability.RETIRED)
    hexes = {color.name: color.hex for color in request.vocabulary.colors}
    return Insights(
        by_wears=sorted(uses, key=lambda use: (-use.tally.count, -use.idle_since.toordinal())),
        idle=list_idle(uses, today=closet.profile.today),
        spending=split_by_currency(uses),
        colors=[
            replace(share, hex=hexes.get(share.name, ""))
            for share in _count(each.color.basic.value for each in owned if each.color)
        ],
        kinds=_count(use.described.kind.label for use in uses if use.described.kind),
        coverage=list_day_types(request, occasions=Occasion),
        worn_this_season=sum((use.tally.last_worn or date.min) >= since for use in uses),
    )


def list_uses(closet: Closet, *, with_retired: bool = False) -> list[Use]:
    items = list_items(closet).exclude(type="")
    if not with_retired:
        items = items.exclude(availability=Availability.RETIRED)
    tallies = tally_wears(closet)
    return [
        Use(described=each, tally=tallies.get(each.item.pk, Tally()))
        for each in describe_items(closet, items)
    ]


def list_idle(uses: Iterable[Use], *, today: date) -> list[Use]:
    idle = [use for use in uses if use.is_daywear and use.idle_since < today - A_SEASON]
    return sorted(idle, key=lambda use: use.idle_since)


def find_way_to_wear(item_id: str, *, situations: Sequence[DayType]) -> engine.Result | None:
    """An outfit around the piece, on the sort of day that it suits best."""
    piece = next((each for each in situations[0].request.closet if each.id == item_id), None)
    if piece is None:
        return None
    # Under another id, since the census has judged the piece where it is, perhaps in storage.
    fetched = replace(piece, id="fetched", availability=Availability.AVAILABLE, awaits_review=False)
    scores = {each: each.census.score(fetched, piece.slots[0]) for each in situations}
    best = max(
        situations,
        key=lambda each: (scores[each] is not None, bool(each.outfits), scores[each] or 0),
    )
    return engine.suggest(replace(best.request, pinned_ids=(item_id,)))


def split_by_currency(uses: Iterable[Use]) -> list[Spending]:
    by_currency = defaultdict(list)
    for use in uses:
        if use.described.item.price is not None:
            by_currency[use.currency].append(use)
    return [
        Spending(currency=currency, uses=sorted(priced, key=lambda use: -use.price))
        for currency, priced in sorted(by_currency.items(), key=lambda pair: -len(pair[1]))
    ]


def _count(names: Iterable[str]) -> list[Share]:
    counts = Counter(names).most_common()
    return [
        Share(name=name, count=count, percent_of_most=max(1, 100 * count // counts[0][1]))
        for name, count in counts
    ]
