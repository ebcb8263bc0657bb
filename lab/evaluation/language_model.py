"""Asks the configured language model for outfits, and counts how many pass the engine's audit.

Set WEARLY_LLM_URL and WEARLY_LLM_MODEL first. Nothing is stored.
"""

# ruff: noqa: E402
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice
from operator import itemgetter
from random import Random
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wearly_site.settings")
django.setup()

from django.conf import settings

from lab.evaluation.closets import SIX_CLOSETS, load_closet
from styling.assistant.client import CallError, Failure, complete
from styling.assistant.services.proposals import Brief, audit_pick, read_pick, write_brief
from styling.engine import Request
from styling.engine.request import WeatherPick

SENTENCES = (
    "a gallery opening where I know nobody",
    "meeting my partner's parents at their allotment",
    "giving a talk, then straight to a pub quiz",
    "a 1970s theme party",
    "judging a village dog show",
    "something cheerful for a long day at the office",
    "my cousin's wedding on a boat",
    "first go at indoor bouldering",
    "being an extra in a film about spies",
    "an anniversary dinner, all in dark colours",
)
_WEATHERS = ("mild", "cold", "warm", "rainy", "cool", "hot", "freezing")
_REQUESTS = 30
_DRAWS = 20
PASSED = "passed"


def list_requests() -> Iterator[Request]:
    """Each closet five times and each sentence three times, with no pair twice."""
    turns = zip(cycle(SIX_CLOSETS), cycle(SENTENCES), cycle(_WEATHERS))
    for closet, sentence, name in islice(turns, _REQUESTS):
        weather = WeatherPick(name).weather
        yield replace(load_closet(closet), everyday_request=sentence, weather=weather)


def judge(reply: Mapping[str, Any], *, brief: Brief, request: Request) -> str:
    """`PASSED`, or the first check that failed."""
    if (pick := read_pick(reply, ids=brief.ids)) is None:
        return Failure.GARBLED
    faults = audit_pick(pick, request=request).faults
    return faults[0].check if faults else PASSED


def fill_in(brief: Brief, *, choose: Callable[[Sequence[str]], str]) -> dict[str, Any]:
    """A reply made from the schema alone, with no note and no accessories."""
    shape = brief.prompt.shape
    return {name: choose(each["enum"]) for name, each in shape.items() if "enum" in each}


def main() -> None:
    if not settings.LLM_IS_CONFIGURED:
        sys.exit(__doc__)
    outcomes, by_order, by_chance = Counter[str](), Counter[str](), Counter[str]()
    random = Random(0)
    for request in list_requests():
        brief = write_brief(request)
        try:
            reply = complete(brief.prompt)
            outcome = judge(reply, brief=brief, request=request)
        except CallError as error:
            reply, outcome = {}, error.failure
        outcomes[outcome] += 1
        print(f"{outcome}: {request.everyday_request}: {reply}", flush=True)
        by_order[judge(fill_in(brief, choose=itemgetter(0)), brief=brief, request=request)] += 1
        for _ in range(_DRAWS):
            drawn = fill_in(brief, choose=random.choice)
            by_chance[judge(drawn, brief=brief, request=request)] += 1
    choosers = {settings.LLM_MODEL: outcomes, "always the first": by_order, "chance": by_chance}
    for name, counts in choosers.items():
        passed, total = counts[PASSED], counts.total()
        failed = ", ".join(f"{why} {n}" for why, n in counts.most_common() if why != PASSED)
        print(f"{name}: {passed} of {total} passed ({passed / total:.0%}). Failed on: {failed}")


if __name__ == "__main__":
    main()
