"""The flat-lay as a PNG."""

from io import BytesIO

import pytest
from PIL import Image, ImageColor

from styling.today.flatlay import GROUND, Pictured, render_flatlay_png
from wardrobe.drawings.drawing import draw_garment
from wardrobe.vocabulary.terms import Slot

RED, BLUE = "#bb2630", "#3a6fb7"


def paint(*pieces: Pictured) -> Image.Image:
    return Image.open(BytesIO(render_flatlay_png(pieces, width=100)))


def photograph(*, color: str, size: tuple[int, int]) -> bytes:
    photo = BytesIO()
    Image.new("RGB", size, color).save(photo, "WEBP", lossless=True)
    return photo.getvalue()


def test_drawings_and_photos_share_a_picture() -> None:
    shirt = draw_garment(kind="t-shirt", slot=Slot.UPPER, color=RED).encode()
    picture = paint(
        Pictured(slot=Slot.UPPER, kind="t-shirt", picture=shirt),
        Pictured(slot=Slot.LOWER, kind="jeans", picture=photograph(color=BLUE, size=(20, 50))),
    )

    assert picture.getpixel((38, 35)) == pytest.approx(ImageColor.getrgb(RED), abs=20)
    assert picture.getpixel((70, 90)) == ImageColor.getrgb(BLUE)
    assert picture.getpixel((5, 120)) == ImageColor.getrgb(GROUND)


def test_a_top_meets_its_trousers_even_when_both_photos_are_wide() -> None:
    picture = paint(
        Pictured(slot=Slot.UPPER, kind="shirt", picture=photograph(color=RED, size=(60, 30))),
        Pictured(slot=Slot.LOWER, kind="jeans", picture=photograph(color=BLUE, size=(40, 40))),
    )

    assert ImageColor.getrgb(GROUND) not in [picture.getpixel((50, y)) for y in range(25, 95)]


def test_no_pieces_make_an_empty_frame() -> None:
    picture = paint()

    assert (picture.format, picture.size) == ("PNG", (100, 125))
    assert picture.getcolors() == [(100 * 125, ImageColor.getrgb(GROUND))]
