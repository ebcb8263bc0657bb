"""The flat-lay as markup and stylesheet."""

import re
import runpy
from dataclasses import replace
from pathlib import Path

from django.template.loader import render_to_string

from styling.today.flatlay import Shown, build_flatlay
from wardrobe.vocabulary.terms import Slot

SCRIPT = runpy.run_path(str(Path(__file__).parents[4] / "scripts/write-flatlay-places"))
STYLESHEET, write_stylesheet = SCRIPT["STYLESHEET"], SCRIPT["write_stylesheet"]
SHIRT = Shown(id="1", name="Blue shirt", slot=Slot.UPPER, kind="shirt", image_url="/shirt.svg")
JEANS = Shown(id="2", name="Old jeans", slot=Slot.LOWER, kind="jeans", image_url="/jeans.svg")


def render(*pieces: Shown) -> str:
    return render_to_string("styling/today/_flatlay.html", {"flatlay": build_flatlay(pieces)})


def test_the_served_stylesheet_is_up_to_date_with_the_geometry() -> None:
    assert STYLESHEET.read_text("utf-8") == write_stylesheet()


def test_the_stylesheet_places_each_piece_without_inline_style() -> None:
    html = render(SHIRT, JEANS)
    (layout,) = re.findall(r'data-layout="[^"]+"', html)
    upper, lower = re.findall(r'data-place="[^"]+"', html)

    assert "style=" not in html
    assert f"[{layout}] > [{upper}]" in write_stylesheet()
    assert f"[{layout}] > [{lower}]" in write_stylesheet()


def test_pieces_are_read_out_by_name_in_the_given_order() -> None:
    assert re.findall(r'alt="([^"]*)"', render(JEANS, SHIRT)) == ["Old jeans", "Blue shirt"]


def test_only_a_piece_with_an_address_is_a_link() -> None:
    html = render(replace(SHIRT, href="/items/1/"), JEANS)

    assert re.findall(r'<a href="([^"]*)"', html) == ["/items/1/"]


def test_gaps_are_captioned_once_and_never_pass_for_items() -> None:
    html = render(
        replace(SHIRT, id="", name="A shirt", missing=True),
        replace(JEANS, id="", name="Some jeans", missing=True, image_url=""),
    )

    assert (html.count("A shirt"), html.count("Some jeans"), html.count("<img")) == (1, 1, 1)
    assert "data-item-id" not in html
