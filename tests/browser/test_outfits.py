"""The canvas of an outfit, and Today's first screen."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.axe import list_faults

pytestmark = pytest.mark.browser

SHIRT, JEANS = "White poplin shirt", "Straight jeans"


def tap(page, name):
    page.get_by_role("button", name=name).first.click()


def read_layout(page):
    return json.loads(page.locator("[name=layout]").input_value())


def find_centre(piece):
    box = piece.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def pinch(page, *, at, gaps):
    touch = page.context.new_cdp_session(page)
    for type, gap in zip(("touchStart", "touchMove", "touchEnd"), (*gaps, None), strict=True):
        fingers = [{"id": n, "x": at[0] + n * gap, "y": at[1]} for n in (0, 1) if gap]
        touch.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": fingers})


@pytest.fixture
def canvas(page):
    tap(page, "Try the demo wardrobe")
    page.goto("/outfits/new/")
    for name in (JEANS, SHIRT):
        page.get_by_role("checkbox", name=name).check()
    expect(page.locator("#canvas img")).to_have_count(2)
    page.locator("#canvas img").evaluate_all("all => Promise.all(all.map(e => e.decode()))")
    page.evaluate("scrollTo(0, 0)")
    return page.locator("#canvas")


def test_a_piece_is_arranged_in_every_way_and_stays_where_it_was_put(page, canvas):
    shirt = canvas.get_by_role("button", name=SHIRT)
    x, y = find_centre(shirt)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 20, y + 90, steps=3)
    page.mouse.up()
    assert find_centre(shirt) == pytest.approx((x + 20, y + 90), abs=4)

    dragged = read_layout(page)[-1]
    pinch(page, at=find_centre(shirt), gaps=(80, 40))
    assert read_layout(page)[-1]["size"] == pytest.approx(dragged["size"] / 2, abs=0.02)
    tap(page, "Undo")
    assert read_layout(page)[-1] == dragged

    for name in ("Smaller", "Move left"):
        tap(page, name)
    shirt.press("ArrowDown")
    shirt.press("[")
    steps = {"size": -0.03, "x": -0.03, "y": 0.03}
    lowest = read_layout(page)[0]
    assert {name: lowest[name] - dragged[name] for name in steps} == pytest.approx(steps)
    expect(page.locator("[data-place-said]")).to_contain_text("layer 1 of 2")
    assert list_faults(page) == []

    tap(page, "Save outfit")
    saved = page.locator(".flatlay [data-layer='0']")
    expect(saved.get_by_alt_text(SHIRT)).to_be_visible()
    frame, (x, y) = page.locator(".flatlay").bounding_box(), find_centre(saved)
    shares = ((x - frame["x"]) / frame["width"], (y - frame["y"]) / frame["height"])
    assert shares == pytest.approx((lowest["x"], lowest["y"]), abs=0.005)


def test_a_shuffle_keeps_what_is_held_and_can_be_undone(page, canvas):
    tap(page, "Hold")
    tap(page, "Shuffle")
    expect(page.get_by_role("checkbox", name=JEANS)).not_to_be_checked()
    expect(canvas.get_by_role("button", name=SHIRT)).to_contain_text("Held", use_inner_text=True)
    tap(page, "Undo")
    expect(canvas.get_by_alt_text(JEANS)).to_be_visible()
    expect(canvas.locator("img")).to_have_count(2)


def test_today_fits_a_phone_s_first_screen_online_and_offline(phone, server):
    page = phone.page

    def check():
        bar = page.locator(".nav").bounding_box()["y"]
        parts = (".first-screen .flatlay", ".wear .primary", "#sentence")
        outfit, wear, sentence = (page.locator(each).bounding_box() for each in parts)
        assert outfit["height"] > 300
        assert outfit["y"] + outfit["height"] < wear["y"] < sentence["y"] < bar - sentence["height"]

    phone.sign_up(demo=True)
    page.goto("/?occasion=work")
    check()
    phone.sync()
    with server.stopped():
        phone.open("/?occasion=work")
        check()
