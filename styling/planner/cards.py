"""A week's outfits as the Week page shows them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import time

from django.urls import reverse

from accounts.models import Closet
from styling.asking import write_ask
from styling.flatlay import Flatlay
from styling.planner.notes import write_notes
from styling.planner.week import Opening, Week
from styling.queries.dressing import Ask
from styling.queries.showing import describe_by_id, lay_out


@dataclass(frozen=True, kw_only=True)
class Card:
    """`href` opens the outfit on Today."""

    opening: Opening
    flatlay: Flatlay | None
    notes: Sequence[str]
    href: str
    can_change: bool


def make_cards(week: Week, *, closet: Closet) -> list[Card]:
    """In the order in which the outfits will be put on."""
    described = describe_by_id(closet, (id for each in week.openings for id in each.item_ids))
    return [
        Card(
            opening=each,
            flatlay=lay_out(result.outfit, described=described, gaps=result.gaps, small=True)
            if (result := each.result)
            else None,
            notes=write_notes(week, each),
            href=reverse("today") + write_ask(_ask_for(each, week=week), today=week.today),
            can_change=bool(each.item_ids)
            and each.on >= week.today
            and not (each.wear or each.is_locked),
        )
        for each in sorted(week.openings, key=lambda each: (each.on, each.starts or time.min))
    ]


def _ask_for(opening: Opening, *, week: Week) -> Ask:
    # A bare date means the day's first engagement, which the usual day may not be.
    if opening.engagement.event_id or opening is week.find(opening.on):
        return Ask(on=opening.on, event_id=opening.engagement.event_id)
    return Ask(on=opening.on, occasion=opening.engagement.occasion)
