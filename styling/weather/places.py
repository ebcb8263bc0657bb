"""A place on the map, and how little of it is told to the weather service."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

# A tenth of a degree is 11 km at most: a town's weather, but nobody's street.
_DECIMALS_SHARED = 1
# Air cools by a third of a degree over this height, and an exact height would give away a contour.
_METRES_SHARED = 50
# From the Dead Sea to Everest. The place search says 9999 where it does not know.
LOWEST_METRES, HIGHEST_METRES = -500, 9000
# The service gives a hundred heights at once, so a square is surveyed ten by ten, edge to edge.
_GRID_SIDE = 10
_GRID_STEP = 10**-_DECIMALS_SHARED / (_GRID_SIDE - 1)


@dataclass(frozen=True, kw_only=True)
class Place:
    """`region` tells namesakes apart: "Texas, United States". `timezone` may be unknown."""

    name: str
    latitude: float
    longitude: float
    elevation: float | None = None
    timezone: str = ""
    region: str = ""

    @property
    def full_name(self) -> str:
        return ", ".join(filter(None, [self.name, self.region]))

    @property
    def rounded(self) -> dict[str, float]:
        # Adding zero turns -0.0 into 0.0.
        return {
            "latitude": round(self.latitude, _DECIMALS_SHARED) + 0.0,
            "longitude": round(self.longitude, _DECIMALS_SHARED) + 0.0,
        }

    @property
    def rounded_elevation(self) -> int | None:
        if self.elevation is None:
            return None
        return round(self.elevation / _METRES_SHARED) * _METRES_SHARED

    @property
    def grid(self) -> list[tuple[float, ...]]:
        """Points all over the rounded location's square, the same wherever in it the place is."""
        offsets = [(n - (_GRID_SIDE - 1) / 2) * _GRID_STEP for n in range(_GRID_SIDE)]
        return list(product(*([mid + each for each in offsets] for mid in self.rounded.values())))

    def estimate_elevation(self, heights: Sequence[float]) -> float:
        """Between the heights of the four points of `grid` that surround the place."""
        return sum(
            height
            * max(0, 1 - abs(latitude - self.latitude) / _GRID_STEP)
            * max(0, 1 - abs(longitude - self.longitude) / _GRID_STEP)
            for (latitude, longitude), height in zip(self.grid, heights, strict=True)
        )
