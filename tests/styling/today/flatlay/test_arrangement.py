"""Where the pieces of an outfit go."""

from itertools import product

import pytest

from styling.today.flatlay import (
    FRAME_HEIGHT,
    FRAME_WIDTH,
    LAYOUTS,
    SCALES,
    SHAPING_KINDS,
    SHORT_LOWERS,
    SIZES,
    Box,
    Flatlay,
    Piece,
    build_flatlay,
)
from wardrobe.vocabulary.lookup import load_shipped_vocabulary

SLOTS = {kind.name: kind.slot for kind in load_shipped_vocabulary().kinds}
LOWERS = ("jeans", "skirt", "suit", "dungarees")


def arrange(*kinds: str) -> Flatlay:
    return build_flatlay([Piece(slot=SLOTS[kind], kind=kind) for kind in kinds])


def lay_out(*kinds: str) -> dict[str, Box]:
    """Each kind's box, from the back to the front."""
    arrangement = arrange(*kinds)
    by_place = {each.place: each for each in arrangement.pieces}
    return {
        by_place[place].piece.kind: box.shrink(scale=SCALES[by_place[place].size])
        for place, box in LAYOUTS[arrangement.layout].items()
        if place in by_place
    }


@pytest.mark.parametrize("lower", ["jeans", "skirt", "shorts"])
def test_a_top_overlaps_the_waist_and_shoes_lie_below(lower: str) -> None:
    boxes = lay_out("loafers", lower, "shirt")
    top, bottom = boxes["shirt"], boxes[lower]

    assert list(boxes) == [lower, "shirt", "loafers"]
    assert top.top < bottom.top < top.top + top.height < boxes["loafers"].top
    assert top.left + top.width / 2 == pytest.approx(bottom.left + bottom.width / 2)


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
    assert boxes["watch"].width < boxes["bag"].width / 2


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
