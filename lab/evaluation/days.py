"""Dresses labelled days, and marks each outfit and each of its alternatives."""

import json
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from lab.evaluation.closets import DATA, VOCABULARY
from styling.engine import Result, suggest
from styling.engine.edge.requests import read_request

Json = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Day:
    """`need` has lists of labels, of which each must be met. Each item's labels are in `is`."""

    case: Json
    closet: Mapping[str, Json]

    def dress(self) -> Result:
        items = [{k: v for k, v in item.items() if k != "is"} for item in self.closet.values()]
        body = {**self.case["request"], "wardrobe": items}
        return suggest(read_request(body, vocabulary=VOCABULARY, today=date(2027, 1, 1)).request)

    def list_faults(self, ids: Sequence[str]) -> Iterator[str]:
        worn = [self.closet[id] for id in ids]
        labels = {label for item in worn for label in item["is"]}
        yield from (f"lacks {' or '.join(e)}" for e in self.case["need"] if labels.isdisjoint(e))
        has_top = any(item["type"] == "top" and "needs-top" not in item["is"] for item in worn)
        for item in worn:
            if banned := set(item["is"]).intersection(self.case["never"]):
                yield f"{item['name']} is {', '.join(sorted(banned))}"
            if "needs-top" in item["is"] and not has_top:
                yield f"{item['name']} has no top under it"
        bound = [item for item in self.closet.values() if "set-only" in item["is"]]
        sets = {e for item in bound if item in worn for e in item["is"] if e.startswith("set:")}
        yield from (
            f"{e['name']} is left behind" for e in bound if e not in worn and sets & {*e["is"]}
        )


def read_days(cases: Path) -> list[Day]:
    """Each case names a closet, whose file lies beside it."""
    rows = [json.loads(line) for line in cases.read_text("utf-8").splitlines() if line.strip()]
    closets = {
        name: {
            item["id"]: item for item in json.loads(cases.with_name(f"{name}.json").read_bytes())
        }
        for name in {row["closet"] for row in rows}
    }
    return [Day(case=row, closet=closets[row["closet"]]) for row in rows]


def list_sets() -> list[Path]:
    return sorted((DATA / "days").glob("*/cases.jsonl"))


def mark(days: Sequence[Day], *, tell: bool = False) -> Counter[str]:
    """How many passed, how many did so with every alternative, and how many were not understood."""
    marks = Counter[str]()
    for day in days:
        result = day.dress()
        outfits = [[e.piece for e in outfit] for outfit in (result.outfit, *result.alternatives)]
        faults = [list(day.list_faults([piece.id for piece in each])) for each in outfits]
        marks.update(
            days=1,
            outfit=not (result.error or faults[0]),
            with_alternatives=not (result.error or any(faults)),
            not_sure=bool(result.error),
            alternatives=len(result.alternatives),
        )
        if tell and any(faults):
            asked = {
                k: v for k, v in day.case["request"].items() if k not in ("wear_history", "date")
            }
            situation = result.situation and result.situation.name
            print(f"\n{day.case['id']} {asked}\n  read as {situation}")
            for number, (pieces, found) in enumerate(zip(outfits, faults, strict=True)):
                if found and not result.error:
                    print(
                        f"  {number}: {'; '.join(e.name for e in pieces)}\n     {'; '.join(found)}"
                    )
                    break
    return marks


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, nargs="*", help="the project's own sets if none")
    parser.add_argument("-v", action="store_true", help="print each day that fails")
    options = parser.parse_args()
    for cases in options.cases or list_sets():
        marks = mark(read_days(cases), tell=options.v)
        print(cases.parent.name, *(f"{name} {count}" for name, count in marks.items()), sep=", ")


if __name__ == "__main__":
    main()
