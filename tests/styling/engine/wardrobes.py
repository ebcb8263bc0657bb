"""Short ways to write a request and read a result."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from lab.evaluation.closets import MONDAY, VOCABULARY, name_piece
from styling.engine import Piece, Request, Result, suggest
from styling.engine.past import History, WearRecord
from styling.engine.request import Event, FitProfile, Profile, Weather

BASICS = ("White shirt", "Navy trousers", "Black shoes")
# As good as the white shirt, which wins the tie by its id.
TWIN = "White twill shirt"


def ask(
    *closet: str | Piece, occasion: str | None = "work", temp_f: float = 72, **more: Any
) -> Request:
    """A piece given by name has that name as its id."""
    request = Request(
        vocabulary=VOCABULARY,
        closet=tuple(name_piece(each) if isinstance(each, str) else each for each in closet),
        date=MONDAY,
        event=Event(type=occasion) if occasion else None,
        weather=Weather(temp_f=temp_f),
    )
    return replace(request, **more)


def dress(*closet: str | Piece, **more: Any) -> Result:
    return suggest(ask(*closet, **more))


def wear(*closet: str | Piece, **more: Any) -> set[str]:
    return set(dress(*closet, **more).item_ids)


def read_lines(result: Result, rule_id: str) -> str:
    return " ".join(line.text for line in result.trail if line.rule_id == rule_id)


def prefer(**fit: Any) -> Profile:
    return Profile(fit=FitProfile(**fit))


def recall(days_ago: dict[str, int], *, count: int = 1) -> History:
    return History(
        records={
            name: WearRecord(worn_count=count, last_worn_date=MONDAY - timedelta(days))
            for name, days in days_ago.items()
        }
    )


def say(sentence: str, *closet: str | Piece, **more: Any) -> Result:
    return dress(*closet, occasion=None, everyday_request=sentence, **more)


def list_outfits(result: Result) -> list[set[str]]:
    """The first choice, and then each alternative."""
    return [{each.piece.id for each in outfit} for outfit in (result.outfit, *result.alternatives)]


def list_offered(result: Result) -> set[str]:
    return set().union(*list_outfits(result))
