"""Where the pieces of an outfit go."""

from itertools import product

import pytest

from styling.today.flatlay import (
    FRAME_HEIGHT,
    FRAME_WIDTH,
    LAYOUTS,
    SHAPING_KINDS,
    SHORT_LOWERS,
    SIZES,
    Box,
    Flatlay,
    Piece,
    Spot,
    build_flatlay,
    list_boxes,
)
from wardrobe.vocabulary.lookup import load_shipped_vocabulary

SLOTS = {kind.name: kind.slot for kind in load_shipped_vocabulary().kinds}
LOWERS = ("jeans", "skirt", "suit", "dungarees")


def arrange(*kinds: str) -> Flatlay:
    return build_flatlay([Piece(slot=SLOTS[kind], kind=kind) for kind in kinds])


def lay_out(*kinds: str) -> dict[str, Box]:
    """Each kind's box, from the back to the front."""
    return {piece.kind: box for piece, box in list_boxes(arrange(*kinds))}


@pytest.mark.parametrize("lower", ["jeans", "skirt", "shorts"])
def test_a_top_overlaps_the_waist_and_shoes_lie_below(lower: str) -> None:
    boxes = lay_out("loafers", lower, "shirt")
    top, bottom = boxes["shirt"], boxes[lower]

    assert list(boxes) == [lower, "shirt", "loafers"]
    assert top.top < bottom.top < top.top + top.height < boxes["loafers"].top
    assert top.left < bottom.left < top.left + top.width


@pytest.mark.parametrize(
    "kinds",
    [
        *((top, lower) for top in ("shirt", "bodysuit") for lower in LOWERS),
        *(("shirt", lower, third) for lower in LOWERS[:2] for third in ("boots", "parka")),
        *(("dress", "boots"), ("dress", "parka"), ("dress", "parka", "boots"), ("shirt", "boots")),
    ],
)
def test_two_or_three_pieces_are_given_most_of_the_frame(kinds: tuple[str, ...]) -> None:
    boxes = lay_out(*kinds).values()
    covered = sum(
        any(0 <= x - box.left < box.width and 0 <= y - box.top < box.height for box in boxes)
        for x, y in product(range(FRAME_WIDTH), range(FRAME_HEIGHT))
    )

    assert covered > 0.65 * FRAME_WIDTH * FRAME_HEIGHT


def test_placed_pieces_lie_in_their_own_order_beneath_the_others() -> None:
    pieces = [
        Piece(slot=SLOTS["boots"], kind="boots"),
        Piece(slot=SLOTS["jeans"], kind="jeans", spot=Spot(x=0.5, y=0.5, size=1, layer=1)),
        Piece(slot=SLOTS["shirt"], kind="shirt", spot=Spot(x=0.25, y=0.25, size=0.5, layer=0)),
    ]

    assert [(piece.kind, box) for piece, box in list_boxes(build_flatlay(pieces))] == [
        ("shirt", Box(0, 0, 50, 62.5)),
        ("jeans", Box(0, 0, 100, 125)),
        ("boots", lay_out("boots", "jeans", "shirt")["boots"]),
    ]


@pytest.mark.parametrize("lower", ["jeans", "skirt"])
def test_a_bodysuit_is_tucked_in(lower: str) -> None:
    assert list(lay_out(lower, "bodysuit")) == ["bodysuit", lower]


@pytest.mark.parametrize("lower", ["suit", "dungarees", "pinafore"])
def test_a_top_lies_behind_what_is_worn_over_it(lower: str) -> None:
    boxes = lay_out(lower, "shirt")

    assert list(boxes) == ["shirt", lower]
    assert boxes["shirt"].top < boxes[lower].top


def test_many_accessories_get_a_row_below_everything_else() -> None:
    extras = ("bag", "scarf", "gloves", "beanie", "watch", "ring", "brooch")
    boxes = lay_out("shirt", "jeans", "boots", "parka", *extras)
    row = [boxes.pop(kind) for kind in extras[4:]]

    assert max(box.top + box.height for box in boxes.values()) <= min(box.top for box in row)


def test_every_kind_that_is_named_exists() -> None:
    assert {*SIZES, *SHORT_LOWERS, *dict(SHAPING_KINDS)} <= SLOTS.keys()


def test_layers_lie_behind_and_beside_a_dress() -> None:
    boxes = lay_out("dress", "cardigan", "wool coat")

    assert list(boxes) == ["wool coat", "cardigan", "dress"]
    assert boxes["wool coat"].left < boxes["dress"].left < boxes["cardigan"].left


def test_a_watch_is_smaller_than_a_bag_whichever_comes_first() -> None:
    boxes = lay_out("dress", "watch", "bag")

    assert boxes == lay_out("bag", "watch", "dress")
    assert boxes["watch"].width < boxes["bag"].width * 0.6


def test_every_wearable_outfit_is_laid_out_as_worn() -> None:
    cores = [("dress",), *product(["shirt", "bodysuit", "kurta"], LOWERS)]
    layers = ("parka", "blazer", "cardigan")
    accessories = ("bag", "scarf", "hat", "watch", "tights", "swimsuit", "ring")
    for core, layer_count, accessory_count in product(cores, range(4), range(8)):
        kinds = (*core, *layers[:layer_count], "boots", *accessories[:accessory_count])
        arrangement = arrange(*kinds)

        assert not arrangement.layout.startswith("loose"), kinds
        assert len({each.place for each in arrangement.pieces}) == len(kinds), kinds


@pytest.mark.parametrize(
    "kinds",
    [(), ("parka",), ("shirt", "boots"), ("shirt", "polo", "jeans"), ("dress", "shirt", "jeans")],
)
def test_pieces_that_make_no_outfit_are_all_still_shown(kinds: tuple[str, ...]) -> None:
    assert set(lay_out(*kinds)) == set(kinds)


def test_a_frame_holds_twenty_pieces_at_most() -> None:
    shirts = arrange(*["shirt"] * 25)

    assert len({each.place for each in shirts.pieces}) == 20


def test_no_place_leaves_the_frame() -> None:
    for name, layout in LAYOUTS.items():
        for place, box in layout.items():
            assert 0 <= box.left <= FRAME_WIDTH - box.width, (name, place)
            assert 0 <= box.top <= FRAME_HEIGHT - box.height, (name, place)
