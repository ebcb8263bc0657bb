"""An outfit laid out as it is worn, for pages and as a picture, with no Django."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from enum import StrEnum
from io import BytesIO

import resvg_py
from PIL import Image, ImageFilter, ImageOps

from wardrobe.vocabulary.terms import Slot

# Where each place lies in the frame: the one table behind the stylesheet and the picture. After
# changing it, run `scripts/write-flatlay-places`.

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
    # A suit's picture has its jacket, so the shirt shows from behind one shoulder.
    "suit": {"upper": Box(38, 2, 40, 44, TOP), "lower": Box(24, 15, 50, 106, TOP)},
    "bibbed": {"upper": Box(23, 4, 54, 54, TOP), "lower": Box(28, 6, 44, 115, TOP)},
    "long": {"lower": Box(32, 52, 36, 69, TOP), "upper": Box(25, 4, 50, 68, BOTTOM)},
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
# With more than four, everything else draws back to leave a row along the foot.
_CROWDED_SCALE = 0.84
_ALONG_THE_FOOT = {
    f"accessory-{number}": Box(left, 104, 24, 20) for number, left in ((5, 38), (6, 12), (7, 64))
}


# A few pieces in one column would leave both sides of the frame empty, so they lie larger and
# staggered. The boxes are generous both ways, since a cut-out may be wide or tall. By shape and
# number of layers, each is for: clothes alone, clothes with shoes, and up to two accessories more.
_SPREAD_NAMES = ("bare", "shod", "trimmed")
_COAT_BESIDE = {"layer-1": Box(2, 3, 57, 78, HIGH), "shoes": Box(5, 83, 42, 39)}
_COAT_ABOVE_TRIMMINGS = {
    "layer-1": Box(2, 3, 55, 66, HIGH),
    "shoes": Box(12, 96, 38, 27),
    **_number("accessory", Box(2, 66, 29, 32), Box(29, 68, 23, 28)),
}
_TOP_BESIDE_COAT = {"upper": Box(43, 3, 55, 55, BOTTOM)}
_SPREADS: Mapping[tuple[str, int], tuple[Layout, Layout, Layout]] = {
    ("separates", 0): (
        {"upper": Box(2, 3, 66, 72, HIGH), "lower": Box(45, 27, 54, 96)},
        {"upper": Box(2, 3, 68, 70), "lower": Box(44, 27, 54, 95), "shoes": Box(4, 78, 44, 43)},
        {
            "upper": Box(2, 3, 64, 60),
            "lower": Box(46, 35, 52, 87, HIGH),
            "shoes": Box(6, 91, 42, 31),
            **_number("accessory", Box(5, 61, 36, 32), Box(68, 3, 29, 31)),
        },
    ),
    ("short", 0): (
        {"upper": Box(2, 3, 76, 70, BOTTOM), "lower": Box(24, 60, 75, 63, TOP)},
        {
            "upper": Box(2, 3, 74, 66, BOTTOM),
            "lower": Box(35, 55, 64, 67, HIGH),
            "shoes": Box(2, 82, 39, 40, BOTTOM),
        },
        {
            "upper": Box(2, 3, 66, 61, BOTTOM),
            "lower": Box(36, 52, 63, 68, HIGH),
            "shoes": Box(3, 92, 39, 30),
            **_number("accessory", Box(67, 6, 31, 42), Box(4, 64, 30, 28)),
        },
    ),
    ("one-piece", 0): (
        {"one-piece": Box(5, 3, 90, 119)},
        {"one-piece": Box(2, 3, 76, 116, HIGH), "shoes": Box(59, 84, 39, 38, BOTTOM)},
        {
            "one-piece": Box(2, 3, 68, 118),
            "shoes": Box(61, 89, 37, 33, BOTTOM),
            **_number("accessory", Box(66, 45, 32, 40), Box(67, 7, 30, 34)),
        },
    ),
    ("separates", 1): (
        {"layer-1": Box(2, 54, 58, 68), "upper": Box(3, 3, 61, 58), "lower": Box(50, 16, 48, 100)},
        {**_COAT_BESIDE, **_TOP_BESIDE_COAT, "lower": Box(47, 49, 48, 74, TOP)},
        {**_COAT_ABOVE_TRIMMINGS, **_TOP_BESIDE_COAT, "lower": Box(49, 49, 46, 74, TOP)},
    ),
    ("short", 1): (
        {"layer-1": Box(2, 36, 58, 86), **_TOP_BESIDE_COAT, "lower": Box(44, 54, 55, 66, HIGH)},
        {**_COAT_BESIDE, **_TOP_BESIDE_COAT, "lower": Box(43, 53, 56, 68, HIGH)},
        {**_COAT_ABOVE_TRIMMINGS, **_TOP_BESIDE_COAT, "lower": Box(46, 52, 53, 68, HIGH)},
    ),
    ("one-piece", 1): (
        {"layer-1": Box(2, 3, 62, 90, HIGH), "one-piece": Box(36, 16, 62, 106)},
        {**_COAT_BESIDE, "one-piece": Box(38, 6, 60, 115)},
        {**_COAT_ABOVE_TRIMMINGS, "one-piece": Box(42, 5, 56, 116)},
    ),
}
# Beside a coat, these need the height that their usual layouts give them.
_TALL_CORES = frozenset({"suit", "bibbed", "long"})


def _spread(core: str) -> dict[str, Layout]:
    shape = "separates" if core in _TALL_CORES else core.removesuffix("-tucked")
    back_to_front = ("layer-1", *_CORES[core], "shoes", "accessory-1", "accessory-2")
    return {
        f"{core}-{layers}-{name}": {each: places[each] for each in back_to_front if each in places}
        for layers in ((0,) if core in _TALL_CORES else (0, 1))
        for name, places in zip(_SPREAD_NAMES, _SPREADS[shape, layers], strict=True)
    }


def _crowd(places: Layout) -> Layout:
    drawn_back = {
        name: replace(
            box,
            left=box.left * _CROWDED_SCALE + FRAME_WIDTH * (1 - _CROWDED_SCALE) / 2,
            top=box.top * _CROWDED_SCALE,
            width=box.width * _CROWDED_SCALE,
            height=box.height * _CROWDED_SCALE,
        )
        for name, box in places.items()
    }
    return drawn_back | _ALONG_THE_FOOT


def _lay_out(core: str) -> dict[str, Layout]:
    main = _CORES[core]
    beside = _move(main, right=_ROOM_FOR_ONE_LAYER)
    # Trousers reach the foot of the frame, so shoes stand beside them and under anything shorter.
    reaches_foot = not core.startswith(("short", "one-piece"))
    shoes_alone = Box(65, 96, 32, 25, BOTTOM) if reaches_foot else Box(42, 100, 35, 21)
    shoes_left = Box(20, 101, 32, 20, BOTTOM) if reaches_foot else Box(51, 100, 34, 21)
    shoes_right = Box(66, 101, 31, 20, BOTTOM) if reaches_foot else Box(46, 101, 33, 20)
    roomy = {
        f"{core}-0": {**main, "shoes": shoes_alone, **_AROUND},
        f"{core}-1": {**_ONE_LAYER, **beside, "shoes": shoes_left, **_BELOW_ONE_LAYER},
        f"{core}-2": {**_TWO_LAYERS, **main, "shoes": shoes_right, **_BELOW_TWO_LAYERS},
        f"{core}-3": {**_THREE_LAYERS, **main, "shoes": shoes_right, **_BELOW_THREE_LAYERS},
    }
    crowded = {f"{name}-crowded": _crowd(places) for name, places in roomy.items()}
    return {**_spread(core), **roomy, **crowded}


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
    "loose-1": _number("piece", Box(5, 5, 90, 115)),
    "loose-2": _number("piece", Box(2, 3, 72, 82), Box(42, 60, 56, 62)),
    "loose-3": _number("piece", Box(2, 3, 60, 74), Box(48, 20, 50, 100), Box(4, 78, 46, 44)),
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


SLOTS_IN_ORDER = (
    Slot.COAT,
    Slot.JACKET,
    Slot.MID_LAYER,
    Slot.ONE_PIECE,
    Slot.UPPER,
    Slot.LOWER,
    Slot.SHOES,
    Slot.ACCESSORY,
)
_LAYERS = frozenset({Slot.COAT, Slot.JACKET, Slot.MID_LAYER})
SHORT_LOWERS = frozenset({"shorts", "gym shorts", "skirt", "kilt"})
TUCKED_UPPERS = frozenset({"bodysuit"})
# Kinds whose shape decides how a top and a bottom lie. The first that is worn wins.
SHAPING_KINDS = (
    ("suit", "suit"),
    ("tuxedo", "suit"),
    ("dungarees", "bibbed"),
    ("pinafore", "bibbed"),
    ("ski trousers", "bibbed"),
    ("cycling shorts", "bibbed"),
    ("kurta", "long"),
)
_KINDS_BY_SIZE: Mapping[Size, tuple[str, ...]] = {
    Size.FULL: (
        *("bag", "backpack", "briefcase", "scarf", "shawl", "headscarf", "tie", "sun hat"),
        *("swimsuit", "bikini", "burkini", "wetsuit", "swim shorts"),
        *("tights", "long johns", "hi-vis vest"),
    ),
    Size.MEDIUM: (
        *("shorts", "gym shorts", "kilt", "gilet", "waistcoat"),
        *("unitard", "playsuit", "camisole"),
    ),
    Size.SMALL: (
        *(
            "sports bra",
            "crop top",
            "cycling shorts",
            "sunglasses",
            "glasses",
            "goggles",
            "necklace",
        ),
        *("skullcap", "swim cap", "bow tie", "socks"),
    ),
    Size.TINY: (
        *("watch", "earrings", "bracelet", "ring", "brooch", "cufflinks", "pocket square"),
        "wallet",
    ),
}
SIZES = {kind: size for size, kinds in _KINDS_BY_SIZE.items() for kind in kinds}


SMALLEST_SPOT = 0.05


@dataclass(frozen=True, kw_only=True)
class Spot:
    """Where a person put a piece: its centre, and how much of the frame it may span either way.

    Those are shares of the frame. `layer` counts from the lowest piece.
    """

    x: float
    y: float
    size: float
    layer: int

    @property
    def box(self) -> Box:
        width, height = self.size * FRAME_WIDTH, self.size * FRAME_HEIGHT
        left, top = self.x * FRAME_WIDTH - width / 2, self.y * FRAME_HEIGHT - height / 2
        return Box(left, top, width, height)

    @property
    def steps(self) -> dict[str, int]:
        """As the stylesheet knows it, which has a rule for each whole per cent."""
        shares = {"x": self.x, "y": self.y, "span": self.size}
        return {name: round(share * 100) for name, share in shares.items()} | {"layer": self.layer}


@dataclass(frozen=True, kw_only=True)
class Piece:
    """`slot` is where the piece is worn today: a sweater with nothing under it is the upper.

    A `spot` overrules its automatic place, and lies beneath the pieces that have none.
    """

    slot: Slot
    kind: str
    spot: Spot | None = None


@dataclass(frozen=True, kw_only=True)
class Shown(Piece):
    """An item on a page, or with `missing` a gap, which may go without a picture."""

    id: str
    name: str
    image_url: str
    href: str | None = None
    missing: bool = False
    absence: str = ""


@dataclass(frozen=True, kw_only=True)
class Placed:
    piece: Piece
    place: str
    size: Size


@dataclass(frozen=True, kw_only=True)
class Flatlay:
    layout: str
    pieces: tuple[Placed, ...]


def build_flatlay(pieces: Sequence[Piece]) -> Flatlay:
    """Give each piece its own place, keeping the given order for keyboards and screen readers.

    Any beyond the twenty that a frame holds are left out.
    """
    order = sorted(range(len(pieces)), key=lambda index: _rank(pieces[index]))
    ordered = [pieces[index] for index in order]
    layout, places = _place_as_worn(ordered) or _place_loosely(ordered)
    placed = (
        Placed(piece=pieces[index], place=place, size=_choose_size(pieces[index]))
        for index, place in sorted(zip(order, places, strict=False))
    )
    return Flatlay(layout=layout, pieces=tuple(placed))


def list_boxes(flatlay: Flatlay) -> list[tuple[Piece, Box]]:
    """Each piece with the box that its picture fits into, from the back to the front."""
    by_place = {each.place: each for each in flatlay.pieces}
    put = [(each.piece, spot) for each in flatlay.pieces if (spot := each.piece.spot)]
    return [
        *((piece, spot.box) for piece, spot in sorted(put, key=lambda each: each[1].layer)),
        *(
            (each.piece, box.shrink(scale=SCALES[each.size]))
            for place, box in LAYOUTS[flatlay.layout].items()
            if (each := by_place.get(place)) and not each.piece.spot
        ),
    ]


def _rank(piece: Piece) -> tuple[int, int]:
    return SLOTS_IN_ORDER.index(piece.slot), list(Size).index(_choose_size(piece))


def _choose_size(piece: Piece) -> Size:
    return SIZES.get(piece.kind, Size.MEDIUM if piece.slot == Slot.ACCESSORY else Size.FULL)


def _place_as_worn(pieces: Sequence[Piece]) -> tuple[str, list[str]] | None:
    slots = [piece.slot for piece in pieces]
    layers = [slot for slot in slots if slot in _LAYERS]
    if Slot.ONE_PIECE in slots:
        core = "one-piece"
    elif Slot.UPPER in slots and Slot.LOWER in slots:
        core = _choose_core({piece.kind for piece in pieces})
    else:
        return None
    places = [
        *(f"layer-{index + 1}" for index in range(len(layers))),
        *(slot.replace("_", "-") for slot in slots if slot not in _LAYERS | {Slot.ACCESSORY}),
        *(f"accessory-{index + 1}" for index in range(slots.count(Slot.ACCESSORY))),
    ]
    usual = f"{core}-{len(layers)}"
    for layout in (*(f"{usual}-{name}" for name in _SPREAD_NAMES), usual, f"{usual}-crowded"):
        if len(set(places) & set(LAYOUTS.get(layout, ()))) == len(pieces):
            return layout, places
    return None


def _choose_core(kinds: Set[str]) -> str:
    plain = "separates" if SHORT_LOWERS.isdisjoint(kinds) else "short"
    plain += "" if TUCKED_UPPERS.isdisjoint(kinds) else "-tucked"
    return next((core for kind, core in SHAPING_KINDS if kind in kinds), plain)


def _place_loosely(pieces: Sequence[Piece]) -> tuple[str, list[str]]:
    roomy = (name for name, places in LOOSE_LAYOUTS.items() if len(places) >= len(pieces))
    layout = next(roomy, list(LOOSE_LAYOUTS)[-1])
    return layout, list(LOOSE_LAYOUTS[layout])


PICTURE_WIDTH = 800
GROUND = "#f3eee6"
_SHADOW_COLOR = "#3c2a19"
_SHADOW_OPACITY = 0.24
# In frame units, so that the shadow grows with the picture.
_SHADOW_BLUR = 0.9
_SHADOW_DROP = 0.8


@dataclass(frozen=True, kw_only=True)
class Pictured(Piece):
    """A piece with its picture: a drawing's SVG, or a photo in any format that Pillow reads."""

    picture: bytes


def render_flatlay_png(pieces: Sequence[Pictured], *, width: int = PICTURE_WIDTH) -> bytes:
    unit = width / FRAME_WIDTH
    canvas = Image.new("RGB", (width, round(FRAME_HEIGHT * unit)), GROUND)
    for piece, box in list_boxes(build_flatlay(pieces)):
        if isinstance(piece, Pictured):
            _lay_down(canvas=canvas, picture=piece.picture, box=box, unit=unit)
    png = BytesIO()
    canvas.save(png, "PNG")
    return png.getvalue()


def _lay_down(*, canvas: Image.Image, picture: bytes, box: Box, unit: float) -> None:
    width, height = max(1, round(box.width * unit)), max(1, round(box.height * unit))
    garment = _decode_to_fit(picture=picture, width=width, height=height)
    left = round(box.left * unit + (width - garment.width) / 2)
    top = round(box.top * unit + (height - garment.height) * box.rest)
    shadow = Image.new("L", canvas.size)
    shadow.paste(round(255 * _SHADOW_OPACITY), (left, top + round(_SHADOW_DROP * unit)), garment)
    canvas.paste(_SHADOW_COLOR, mask=shadow.filter(ImageFilter.GaussianBlur(_SHADOW_BLUR * unit)))
    canvas.paste(garment, (left, top), garment)


def _decode_to_fit(*, picture: bytes, width: int, height: int) -> Image.Image:
    if picture.lstrip().startswith(b"<"):
        # Drawings hold no text, and loading the system's fonts would be most of the work.
        picture = bytes(
            resvg_py.svg_to_bytes(svg_string=picture.decode(), width=width, skip_system_fonts=True)
        )
    with Image.open(BytesIO(picture)) as decoded:
        return ImageOps.contain(decoded.convert("RGBA"), (width, height), Image.Resampling.LANCZOS)
