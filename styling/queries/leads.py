"""Turns the engine's shopping suggestions into something to search for and to wish for."""

from dataclasses import dataclass

from accounts.models import Closet
from shopping.queries.stores import Search, list_searches
from styling.engine import Request, Result
from styling.engine.report.purchases import GAPS_BY_SLOT


@dataclass(frozen=True, kw_only=True)
class Lead:
    name: str
    kind: str
    color: str
    gap: str
    searches: list[Search]
    is_wished: bool


def list_leads(closet: Closet, *, request: Request, result: Result) -> list[Lead]:
    leads = []
    for suggestion in result.shopping_suggestions:
        # The first sentence describes the piece. Any second one names stores, such as Boots.
        description = suggestion.partition(". ")[0]
        kind = request.vocabulary.spot_kind(description)
        if kind is None or kind.slot not in GAPS_BY_SLOT:
            continue
        found = request.vocabulary.infer_color(description)
        color = found.name if found else ""
        words = f"{color} {kind.label}".strip().lower()
        leads.append(
            Lead(
                name=words.capitalize(),
                kind=kind.name,
                color=color,
                gap=GAPS_BY_SLOT[kind.slot],
                searches=list_searches(closet, words=words),
                is_wished=any(wish.name.lower() == words for wish in request.wishlist),
            )
        )
    return leads
