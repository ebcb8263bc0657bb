"""Places nodes in rings around their hubs, and the rings in rows. No two nodes overlap.

Unlike a force layout, this costs the phone nothing and comes out the same every time.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, count

# The room that one node takes. Places are complex numbers, with y pointing down.
CELL = 100
_FIRST_RING = 1.1 * CELL
_MOST_IN_ONE_RING = 12
# A cluster's name is written large, below its rings.
_NAME = complex(1.9 * CELL, 0.9 * CELL)
_GUTTER = 0.3 * CELL
# Width over height: between a phone's frame and a desktop's.
_SHAPE = 1.1


@dataclass(frozen=True, kw_only=True)
class Cluster:
    """Without a hub, the first member takes the middle."""

    name: str
    hub: str | None
    members: Sequence[str] = ()

    @property
    def centre(self) -> str:
        return self.hub or self.members[0]

    @cached_property
    def offsets(self) -> dict[str, complex]:
        others = [id for id in self.members if id != self.centre]
        return {self.centre: 0j} | dict(zip(others, _list_ring_places(len(others)), strict=True))

    @cached_property
    def heights(self) -> tuple[float, float]:
        """Of its top and its bottom edge, from its centre."""
        heights = [offset.imag for offset in self.offsets.values()]
        return min(heights) - CELL / 2, max(heights) + CELL / 2

    @cached_property
    def size(self) -> complex:
        width = 2 * max(abs(offset.real) for offset in self.offsets.values()) + CELL
        top, bottom = self.heights
        return complex(max(width, _NAME.real) + _GUTTER, bottom - top + _NAME.imag)


def arrange_clusters(clusters: Sequence[Cluster]) -> dict[str, complex]:
    """In the order given, with the line breaks that let the whole be drawn largest."""
    widths = accumulate(cluster.size.real for cluster in clusters)
    rows = min((_break_rows(clusters, width) for width in widths), key=_measure_frame, default=[])
    places: dict[str, complex] = {}
    top = 0.0
    for row in rows:
        size = _measure_row(row)
        left = -size.real / 2
        for cluster in row:
            centre = complex(
                left + cluster.size.real / 2, top + (size.imag - sum(cluster.heights)) / 2
            )
            places |= {id: centre + offset for id, offset in cluster.offsets.items()}
            left += cluster.size.real
        top += size.imag
    return places


def _list_ring_places(total: int) -> Iterator[complex]:
    if total <= _MOST_IN_ONE_RING:
        radius = max(_FIRST_RING, CELL / 2 / math.sin(math.pi / max(total, 2)))
        yield from _list_circle(total, radius=radius)
        return
    for ring in count():
        radius = _FIRST_RING + ring * CELL
        held = min(total, int(math.pi / math.asin(CELL / 2 / radius)))
        yield from _list_circle(held, radius=radius)
        if not (total := total - held):
            return


def _list_circle(total: int, *, radius: float) -> Iterator[complex]:
    """Clockwise from the top."""
    angles = (math.tau * index / total for index in range(total))
    return (radius * complex(math.sin(angle), -math.cos(angle)) for angle in angles)


def _break_rows(clusters: Sequence[Cluster], width: float) -> list[list[Cluster]]:
    rows: list[list[Cluster]] = []
    for cluster in clusters:
        if rows and _measure_row([*rows[-1], cluster]).real <= width + 1:
            rows[-1].append(cluster)
        else:
            rows.append([cluster])
    return rows


def _measure_row(row: Sequence[Cluster]) -> complex:
    return complex(sum(each.size.real for each in row), max(each.size.imag for each in row))


def _measure_frame(rows: Sequence[Sequence[Cluster]]) -> float:
    sizes = [_measure_row(row) for row in rows]
    return max(max(size.real for size in sizes) / _SHAPE, sum(size.imag for size in sizes))
