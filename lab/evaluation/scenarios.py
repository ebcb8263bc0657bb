"""Dresses six closets for seven occasions in six weathers, against stated expectations."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import product
from random import Random

from lab.evaluation.closets import SIX_CLOSETS, load_closet, read_table
from styling.engine import Request, suggest
from styling.engine.past import History, WearRecord
from styling.engine.request import Weather

HISTORIES = 3
_DAYS_SINCE_A_WEAR = (1, 60)


@dataclass(frozen=True, kw_only=True)
class Scenario:
    name: str
    request: Request
    must: tuple[frozenset[str], ...]
    must_not: frozenset[str]
    gaps: frozenset[str]

    def with_history(self, seed: int) -> "Scenario":
        """Half of the closet has been worn, which must not change what is sensible."""
        random, request = Random(f"{self.name} {seed}"), self.request
        records = {
            piece.id: WearRecord(
                worn_count=random.randint(1, 8),
                last_worn_date=request.date - timedelta(random.randint(*_DAYS_SINCE_A_WEAR)),
            )
            for piece in random.sample(request.closet, len(request.closet) // 2)
        }
        request = replace(request, history=History(records=records))
        return replace(self, name=f"{self.name}, history {seed}", request=request)

    def list_faults(self) -> list[str]:
        result = suggest(self.request)
        worn = {word for each in result.outfit for word in (each.piece.name, each.piece.kind.name)}
        return [
            *(f"lacks {' or '.join(sorted(any_of))}" for any_of in self.must if not any_of & worn),
            *(f"has {word}" for word in sorted(self.must_not & worn)),
            *(f"is wrong about the gap {gap}" for gap in sorted(self.gaps ^ set(result.gaps))),
        ]


def list_scenarios() -> Iterator[Scenario]:
    table = read_table("scenarios.toml")
    for closet, occasion, weather in product(SIX_CLOSETS, table["occasions"], table["weathers"]):
        setting = {"closets": closet, "occasions": occasion, "weathers": weather}
        expected = [
            row
            for row in table["expect"]
            if all(value in row.get(key, [value]) for key, value in setting.items())
        ]
        yield Scenario(
            name=f"{closet} {occasion} {weather}",
            request=replace(
                load_closet(closet),
                everyday_request=table["occasions"][occasion],
                weather=Weather(**table["weathers"][weather]),
            ),
            must=tuple(frozenset(any_of) for row in expected for any_of in row.get("must", ())),
            must_not=frozenset(word for row in expected for word in row.get("must_not", ())),
            gaps=frozenset(gap for row in expected for gap in row.get("gaps", ())),
        )


def main() -> None:
    plain = list(list_scenarios())
    lived_in = [each.with_history(seed) for each in plain for seed in range(HISTORIES)]
    for label, scenarios in (("with no history", plain), ("with a history", lived_in)):
        faults = {scenario.name: scenario.list_faults() for scenario in scenarios}
        for name in filter(faults.get, faults):
            print(f"{name}: {'; '.join(faults[name])}")
        print(f"{sum(not found for found in faults.values())} of {len(faults)} pass {label}")


if __name__ == "__main__":
    main()
