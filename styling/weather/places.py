"""A place on the map, and how little of it is told to the weather service."""

from dataclasses import dataclass

# A tenth of a degree is 11 km at most: a town's weather, but nobody's street.
_DECIMALS_SHARED = 1


@dataclass(frozen=True, kw_only=True)
class Place:
    """`region` tells namesakes apart: "Texas, United States". `timezone` may be unknown."""

    name: str
    latitude: float
    longitude: float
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
