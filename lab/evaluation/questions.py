"""Puts questions to Ask about one known closet, and marks each answer.

python -m lab.evaluation.questions [FILE]
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime, time
from enum import StrEnum
from random import Random
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any
from unittest.mock import patch
from uuid import UUID

from lab.bench.site import open_scratch_site
from lab.evaluation.closets import read_table
from styling.engine.request import WeatherPick
from styling.explain.ask.answer import Answer, Outcome

if TYPE_CHECKING:
    from accounts.models import Closet


class Mark(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    NOT_UNDERSTOOD = "not understood"


@contextmanager
def live_in(closet: "Closet") -> Iterator[dict[str, str]]:
    """Fills the closet and stops the clock on its day. Gives the items' ids by name."""
    from accounts.services.profile import update_profile
    from styling.today.services.choices import pick_weather
    from wardrobe.queries.items import list_items
    from wardrobe.services.bin import destroy_items
    from wardrobe.services.items import update_item
    from wardrobe.services.starters import load_demo
    from wardrobe.services.wears import record_wear

    life = read_table("questions_closet.toml")
    now, chance = datetime.combine(life["today"], time(9), UTC), Random(0)
    # Ids break the engine's ties, so items get the same ones on every run.
    ids = SimpleNamespace(uuid4=lambda: UUID(int=chance.getrandbits(128), version=4))
    with (
        patch("django.utils.timezone.now", lambda: now),
        patch("wardrobe.services.items.uuid", ids),
    ):
        load_demo(closet=closet)
        destroy_items(closet=closet, items=list(list_items(closet).exclude(name__in=life["owned"])))
        # They were there for the first wear, so those never worn have been idle ever since.
        list_items(closet).update(created_at=datetime.combine(life["wear"][0]["on"], time(), UTC))
        profile = {name: life[name] for name in ("skin_tone", "preferred_fit")}
        closet.profile = update_profile(closet=closet, changes=profile)
        pick_weather(closet=closet, on=life["today"], pick=WeatherPick(life["weather"]))
        items = {item.name: item for item in list_items(closet)}
        for wear in life["wear"]:
            worn = [items[name] for name in wear["items"]]
            record_wear(closet=closet, items=worn, on=wear["on"], occasion=wear["occasion"])
        for name, changes in life["changes"].items():
            update_item(item=items[name], changes=changes)
        yield {name: str(item.uid) for name, item in items.items()}


def list_faults(answer: Answer, *, right: Mapping[str, Any]) -> list[str]:
    """Which of the expectations, as questions.toml describes them, the answer misses."""
    names = [each.piece.name for each in answer.items]
    notes = (each.note for each in answer.items if each.note)
    text = " ".join((answer.text, *(point.text for point in (*answer.points, *notes)))).lower()
    checks: dict[str, Callable[[Any], object]] = {
        "outcome": lambda outcome: answer.outcome == outcome,
        "items": lambda items: set(names) == set(items),
        "has": set(names).issuperset,
        "lacks": set(names).isdisjoint,
        "only": set(names).issubset,
        "any": set(names).intersection,
        "first": lambda name: names[:1] == [name],
        "says": lambda phrases: all(phrase.lower() in text for phrase in phrases),
        "opens": answer.text.startswith,
        "cites": {rule.id for rule in answer.rules}.intersection,
    }
    expected = {"outcome": Outcome.ANSWERED, **right}
    return [n for n in expected if n not in ("text", "about") and not checks[n](expected[n])]


def mark_all(
    file_name: str, *, closet: "Closet", ids: Mapping[str, str]
) -> dict[str, list[tuple[Answer, Mark]]]:
    """By section. To an unanswerable question, anything but an admission is wrong."""
    from styling.explain.queries.ask import answer_question

    marked: dict[str, list[tuple[Answer, Mark]]] = {}
    for section, rows in read_table(file_name).items():
        for row in rows:
            answer = answer_question(
                closet, question=row["text"], item_id=ids.get(row.get("about", ""), "")
            )
            if answer.outcome == Outcome.NOT_UNDERSTOOD:
                mark = Mark.NOT_UNDERSTOOD
            elif section == "unanswerable" or list_faults(answer, right=row):
                mark = Mark.WRONG
            else:
                mark = Mark.RIGHT
            marked.setdefault(section, []).append((answer, mark))
    return marked


def main() -> None:
    with open_scratch_site():
        from tests.people import open_closet

        closet = open_closet("asker@example.com")
        with live_in(closet) as ids:
            marked = mark_all((*sys.argv[1:], "questions.toml")[0], closet=closet, ids=ids)
    for section, rows in marked.items():
        for answer, mark in rows:
            print(f"{mark:<15}{answer.question}\n{'':<15}→ {answer.text}")
        marks = Counter(mark for _answer, mark in rows)
        print(f"\n{len(rows)} × {section}: {', '.join(f'{marks[e]} {e}' for e in Mark)}\n")


if __name__ == "__main__":
    main()
