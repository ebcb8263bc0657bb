"""What is made of the parser's answer. The people here are blocks, 40 wide and 120 tall."""

from dataclasses import replace

import numpy as np
import pytest

from wardrobe.vision.color import SIGNATURE_SIZE
from wardrobe.vision.heads import load_head
from wardrobe.vision.pictures.renditions import Box
from wardrobe.vision.recognition import pack_embedding, scale_to_unit
from wardrobe.vision.wearer import choosing
from wardrobe.vision.wearer.garments import find_garments
from wardrobe.vision.wearer.hems import measure_hem
from wardrobe.vision.wearer.matching import LIKELY_MATCH, SURE_MATCH, Look, rate_matches
from wardrobe.vision.wearer.parsing import Parse, Part

SIZE = (80, 128)
HEAD = [(Part.HAIR, 4, 10, 32, 48), (Part.SKIN, 10, 22, 32, 48)]
TOP, TROUSERS = (Part.TOP, 22, 60), (Part.BOTTOM, 60, 116)
SHOES = (Part.SHOES, 116, 124)


def parse(*blocks, same_thread=(), wall=255):
    """Each block is a part, its top and bottom, and perhaps its left and right."""
    named = np.zeros(SIZE[::-1], int)
    for part, top, bottom, *sides in blocks:
        named[top:bottom, slice(*sides or (20, 60))] = part
    threads = np.eye(16)[[same_thread[0] if n in same_thread else n for n in Part]]
    return Parse(
        box=Box(0, 0, *SIZE),
        features=None,
        pixels=np.broadcast_to(wall, (*SIZE[::-1], 3)).astype(np.uint8),
        chances=np.eye(len(Part), dtype=np.float32)[named],
        threads=threads[named[::2, ::2]].astype(np.float32),
        person=named > 0,
    )


def undress(*blocks, **options):
    return {each.part: each for each in find_garments(parse(*blocks, **options))}


def is_doubtful(part, garments):
    return choosing.is_doubtful(garments[part], among=list(garments.values()))


def test_each_garment_is_found_largest_first_with_no_skin_or_hair():
    garments = undress(*HEAD, TOP, (Part.SKIN, 40, 60, 20, 28), TROUSERS, SHOES)
    assert list(garments) == [Part.BOTTOM, Part.TOP, Part.SHOES]
    mask = garments[Part.TOP].draw_mask(size=SIZE)
    assert mask[24:58, 30:58].min() == 255
    assert mask[:21].max() == mask[42:58, 20:27].max() == mask[62:].max() == 0


def test_one_garment_under_two_names_is_one_piece():
    garments = undress(*HEAD, TOP, (Part.DRESS, 60, 110), same_thread=(Part.TOP, Part.DRESS))
    assert [(part, each.area) for part, each in garments.items()] == [(Part.DRESS, 40 * 88)]


def test_a_belt_does_not_cut_a_dress_in_two():
    garments = undress(*HEAD, (Part.DRESS, 22, 100), (Part.BELT, 56, 60))
    assert garments[Part.DRESS].draw_mask(size=SIZE)[56:60, 30:50].min() == 255


def test_what_a_coat_half_hides_is_doubtful():
    open_coat = [(Part.OUTERWEAR, 22, 92), (Part.TOP, 22, 60, 35, 45)]
    garments = undress(*HEAD, TROUSERS, *open_coat, SHOES)
    assert {part for part in garments if is_doubtful(part, garments)} == {Part.TOP, Part.BOTTOM}


def test_a_plain_outfit_raises_no_doubt_and_no_piece_stands_out():
    garments = undress(*HEAD, TOP, TROUSERS, SHOES)
    assert not any(is_doubtful(part, garments) for part in garments)
    assert not choosing.find_foremost(list(garments.values()))[1]


@pytest.mark.parametrize(
    ("blocks", "sold"),
    [
        ([*HEAD, (Part.TOP, 22, 80), (Part.BOTTOM, 80, 128)], Part.TOP),
        ([(Part.TOP, 0, 40), (Part.BOTTOM, 40, 116), SHOES], Part.BOTTOM),
    ],
)
def test_a_shop_sells_what_it_frames_whole(blocks, sold):
    foremost, leads = choosing.find_foremost(list(undress(*blocks).values()))
    assert (foremost.part, leads) == (sold, True)


def test_only_a_pale_smooth_backdrop_is_a_studio():
    grain = np.random.default_rng(0).integers(200, 255, (*SIZE[::-1], 1))
    answers = [choosing.is_in_studio(parse(TOP, wall=wall)) for wall in (250, 90, grain)]
    assert answers == [True, False, False]


@pytest.mark.parametrize(
    ("kind", "parts"),
    [
        ("loafers", {Part.SHOES}),
        ("cardigan", {Part.TOP}),
        ("dress", {Part.TOP, Part.BOTTOM}),
        ("watch", None),
        ("bag", None),
    ],
)
def test_a_product_s_name_picks_its_garment(vocabulary, kind, parts):
    garments = list(undress(*HEAD, TOP, TROUSERS, SHOES).values())
    found = choosing.find_named(garments, kind=vocabulary.find_kind(kind))
    assert (found and set(found.parts)) == parts


@pytest.mark.parametrize(("end", "hem"), [(72, "mini"), (90, "knee"), (102, "midi"), (115, "full")])
def test_a_hem_is_where_the_garment_ends_on_its_wearer(end, hem):
    garments = undress(*HEAD, (Part.SKIN, 60, 116), (Part.DRESS, 22, end), SHOES)
    assert measure_hem(garments[Part.DRESS], among=list(garments.values())).value == hem
    assert measure_hem(garments[Part.DRESS], among=[]) is None


@pytest.fixture
def look(vocabulary):
    def make(kind, color, *, seed=None, is_worn=True):
        embedding, swatch = b"", vocabulary.find_color(color)
        if seed is not None:
            chance, size = np.random.default_rng(seed), len(load_head("space").layers[-1][1])
            point, signature = (
                scale_to_unit(chance.normal(size=n)) for n in (size, SIGNATURE_SIZE)
            )
            embedding = pack_embedding(point=point, signature=signature)
        colors = [{"basic": swatch.basic, "hex": swatch.hex}]
        kind = vocabulary.find_kind(kind)
        return Look.of(kind=kind, colors=colors, embedding=embedding, is_worn=is_worn)

    return make


def test_a_match_goes_by_looks_colour_and_place(look):
    worn = look("shirt", "red", seed=1)
    closet = {
        "same": worn,
        "typed red": look("shirt", "red", is_worn=False),
        "typed navy": look("shirt", "navy", is_worn=False),
        "another navy": look("shirt", "navy", seed=2),
        "shoes": replace(worn, kind=look("boots", "red").kind),
    }
    odds = rate_matches(worn, closet.items())
    assert odds["same"] > max(SURE_MATCH, odds["typed red"])
    assert odds["typed red"] > LIKELY_MATCH > odds["typed navy"]
    assert odds["another navy"] < LIKELY_MATCH
    assert "shoes" not in odds
