"""What the drawings look like once coloured in and rendered."""

import re
from io import BytesIO

import pytest
import resvg_py
from PIL import Image, ImageChops, ImageColor, ImageStat

from wardrobe.drawings.drawing import draw_garment, list_drawings
from wardrobe.vocabulary.terms import Pattern, Slot

RED, GREEN = "#bb2630", "#3b8748"
DRAWINGS = sorted(list_drawings())


def draw(
    kind: str, *, color: str = RED, accent: str | None = None, pattern: Pattern | None = None
) -> str:
    return draw_garment(kind=kind, slot=Slot.UPPER, color=color, accent=accent, pattern=pattern)


def render(svg: str, *, width: int = 48) -> Image.Image:
    png = resvg_py.svg_to_bytes(svg_string=svg, width=width, skip_system_fonts=True)
    return Image.open(BytesIO(bytes(png))).convert("RGBA")


def measure_color(picture: Image.Image) -> list[float]:
    return ImageStat.Stat(picture.convert("RGB"), picture.getchannel("A")).mean


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_drawing_fills_its_frame_so_that_pieces_meet_in_a_flat_lay(name: str) -> None:
    picture = render(draw(name))

    assert picture.getbbox() == pytest.approx((0, 0, *picture.size), abs=2)


def test_drawings_refer_only_to_parts_of_themselves() -> None:
    for name in DRAWINGS:
        svg = draw(name, pattern=Pattern.FLORAL)
        ids = re.findall(r' id="([^"]+)"', svg)
        references = set(re.findall(r'(?:href="|url\()([^")]+)', svg))

        assert len(ids) == len(set(ids)), name
        assert references <= {f"#{each}" for each in ids}, name


def test_drawings_need_nothing_that_the_content_policy_forbids() -> None:
    assert [name for name in DRAWINGS if re.search(r"style|script| on\w+=", draw(name))] == []


def test_a_garment_comes_out_in_its_colour() -> None:
    assert measure_color(render(draw("t-shirt"))) == pytest.approx(ImageColor.getrgb(RED), abs=20)


@pytest.mark.parametrize("pattern", [each for each in Pattern if each != Pattern.SOLID])
@pytest.mark.parametrize("kind", ["shirt", "skirt"])
def test_every_pattern_renders_in_the_accent_colour(kind: str, pattern: Pattern) -> None:
    plain = measure_color(render(draw(kind)))
    printed = measure_color(render(draw(kind, accent=GREEN, pattern=pattern)))

    assert printed[1] > plain[1] + 3


def test_solid_cloth_is_drawn_like_cloth_with_no_pattern() -> None:
    assert draw("shirt", pattern=Pattern.SOLID) == draw("shirt")


@pytest.mark.parametrize(("kind", "lengthways"), [("dress shirt", True), ("t-shirt", False)])
def test_stripes_run_down_shirting_and_across_jersey(kind: str, lengthways: bool) -> None:
    svg = draw(kind, color="#ffffff", pattern=Pattern.STRIPED)
    cloth = render(svg, width=190).convert("L").crop((56, 110, 80, 134))
    change_across, change_down = (
        ImageStat.Stat(ImageChops.difference(cloth, ImageChops.offset(cloth, *step))).mean[0]
        for step in [(2, 0), (0, 2)]
    )

    assert (change_across > change_down) == lengthways


@pytest.mark.parametrize("bad", ["red", "#fff", "#bb2630\n", '#bb2630" onload="', ""])
def test_anything_but_a_hex_colour_is_refused(bad: str) -> None:
    with pytest.raises(ValueError, match="not a colour"):
        draw("shirt", color=bad)
    with pytest.raises(ValueError, match="not a colour"):
        draw("shirt", accent=bad)
