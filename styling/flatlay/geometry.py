"""Where each place lies in the frame: the one table behind the stylesheet and the picture.

After changing it, run `python -m styling.flatlay > static/styling/flatlay-places.css`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

FRAME_WIDTH = 100
FRAME_HEIGHT = 125

# Where a picture rests in a box that is taller than it needs. A top rests on the bottom of its
# box and trousers hang from the top of theirs, so the two meet whatever their proportions.
TOP, HIGH, MIDDLE, BOTTOM = 0.0, 0.3, 0.5, 1.0


class Size(StrEnum):
    """How much of its place a piece takes, so that a watch stays smaller than a bag."""

    FULL = "full"
    MEDIUM = "medium"
    SMALL = "small"
    TINY = "tiny"


SCALES: Mapping[Size, float] = {Size.FULL: 1, Size.MEDIUM: 0.82, Size.SMALL: 0.7, Size.TINY: 0.56}


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float
    rest: float = MIDDLE

    def shrink(self, *, scale: float) -> "Box":
        """A smaller box that rests in this one as a picture would."""
        return replace(
            self,
            left=self.left + self.width * (1 - scale) / 2,
            top=self.top + self.height * (1 - scale) * self.rest,
            width=self.width * scale,
            height=self.height * scale,
        )


Layout = Mapping[str, Box]


def _number(name: str, *boxes: Box) -> dict[str, Box]:
    return {f"{name}-{number}": box for number, box in enumerate(boxes, start=1)}


def _move(places: Layout, *, right: float) -> dict[str, Box]:
    return {name: replace(box, left=box.left + right) for name, box in places.items()}


# The main pieces, down the middle of the frame.
_CORES: Mapping[str, Layout] = {
    "separates": {"lower": Box(31, 46, 38, 75, TOP), "upper": Box(25, 4, 50, 49, BOTTOM)},
    "short": {"lower": Box(27, 45, 46, 54, TOP), "upper": Box(25, 4, 50, 48, BOTTOM)},
    # A bodysuit lies behind the waistband instead of over it.
    "separates-tucked": {"upper": Box(25, 10, 50, 57, BOTTOM), "lower": Box(31, 44, 38, 77, TOP)},
    "short-tucked": {"upper": Box(25, 13, 50, 50, BOTTOM), "lower": Box(27, 42, 46, 54, TOP)},
    "one-piece": {"one-piece": Box(24, 4, 52, 95, HIGH)},
}

# Layers, outermost first. One lies to the left; more flank the main pieces.
_ONE_LAYER = _number("layer", Box(4, 5, 48, 74, HIGH))
_TWO_LAYERS = _number("layer", Box(2, 8, 42, 72, HIGH), Box(57, 13, 41, 54, HIGH))
_THREE_LAYERS = _number(
    "layer", Box(2, 8, 42, 72, HIGH), Box(58, 5, 40, 45, HIGH), Box(61, 42, 37, 40, HIGH)
)
_ROOM_FOR_ONE_LAYER = 20

# Accessories, largest first.
_AROUND = _number(
    "accessory", Box(4, 80, 28, 38), Box(73, 50, 24, 34), Box(3, 44, 23, 28), Box(77, 14, 20, 28)
)
_BELOW_ONE_LAYER = _number(
    "accessory", Box(4, 72, 26, 32), Box(29, 66, 22, 34), Box(2, 104, 19, 19), Box(81, 55, 18, 24)
)
_BELOW_TWO_LAYERS = _number(
    "accessory", Box(4, 74, 27, 32), Box(73, 64, 24, 34), Box(2, 105, 18, 18), Box(18, 105, 18, 18)
)
_BELOW_THREE_LAYERS = _number(
    "accessory", Box(4, 74, 27, 32), Box(73, 80, 23, 22), Box(2, 105, 18, 18), Box(18, 105, 18, 18)
)


def _lay_out(core: str) -> dict[str, Layout]:
    main = _CORES[core]
    beside = _move(main, right=_ROOM_FOR_ONE_LAYER)
    # Trousers reach the foot of the frame, so shoes stand beside them and under anything shorter.
    reaches_foot = core.startswith("separates")
    shoes_alone = Box(65, 96, 32, 25, BOTTOM) if reaches_foot else Box(42, 100, 35, 21)
    shoes_left = Box(20, 101, 32, 20, BOTTOM) if reaches_foot else Box(51, 100, 34, 21)
    shoes_right = Box(66, 101, 31, 20, BOTTOM) if reaches_foot else Box(46, 101, 33, 20)
    return {
        f"{core}-0": {**main, "shoes": shoes_alone, **_AROUND},
        f"{core}-1": {**_ONE_LAYER, **beside, "shoes": shoes_left, **_BELOW_ONE_LAYER},
        f"{core}-2": {**_TWO_LAYERS, **main, "shoes": shoes_right, **_BELOW_TWO_LAYERS},
        f"{core}-3": {**_THREE_LAYERS, **main, "shoes": shoes_right, **_BELOW_THREE_LAYERS},
    }


def _lay_out_grid(*, columns: int, rows: int) -> Layout:
    margin = 4
    width, height = (FRAME_WIDTH - 2 * margin) / columns, (FRAME_HEIGHT - 2 * margin) / rows
    cells = (
        Box(margin + column * width, margin + row * height, width, height).shrink(scale=0.94)
        for row in range(rows)
        for column in range(columns)
    )
    return _number("piece", *cells)


# For pieces that do not make one outfit, such as a lone coat or a day with a change of clothes.
LOOSE_LAYOUTS: Mapping[str, Layout] = {
    "loose-1": _number("piece", Box(10, 12, 80, 101)),
    "loose-2": _number("piece", Box(5, 8, 62, 78), Box(50, 66, 45, 55)),
    "loose-3": _number("piece", Box(3, 5, 54, 72), Box(52, 20, 45, 96), Box(10, 80, 40, 38)),
    "loose-4": _lay_out_grid(columns=2, rows=2),
    "loose-6": _lay_out_grid(columns=2, rows=3),
    "loose-9": _lay_out_grid(columns=3, rows=3),
    "loose-12": _lay_out_grid(columns=3, rows=4),
    "loose-20": _lay_out_grid(columns=4, rows=5),
}

# Each layout lists its places from the back to the front.
LAYOUTS: Mapping[str, Layout] = {
    **{name: layout for core in _CORES for name, layout in _lay_out(core).items()},
    **LOOSE_LAYOUTS,
}
