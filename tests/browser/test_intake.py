"""What only a browser can show of photo intake: sending, shrinking and the two editors."""

import os

import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from tests.running import wait_for
from tests.wardrobe.photos.pictures import NAVY, RED, decode, draw_photo, encode

pytestmark = pytest.mark.browser


def choose(page, **files):
    page.get_by_label("Choose photos").set_input_files(
        [
            {"name": name, "mimeType": decode(data).get_format_mimetype(), "buffer": data}
            for name, data in files.items()
        ]
    )


def list_photos(page):
    return page.request.get("/api/v1/photos/").json()["results"]


def wait_for_photos(page, count):
    def find_all_read():
        photos = list_photos(page)
        return len(photos) == count and all(each["image_url"] for each in photos) and photos

    return sorted(wait_for(find_all_read), key=lambda each: each["width"])


def fetch_picture(page, url):
    return decode(page.request.get(url).body())


def locate(element, across, down):
    box = element.bounding_box()
    return {"x": box["x"] + box["width"] * across, "y": box["y"] + box["height"] * down}


def touch(page, *moments):
    """Each moment is where the fingers are. Playwright itself can only tap."""
    session = page.context.new_cdp_session(page)
    kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
    for kind, fingers in zip(kinds, [*moments, []], strict=True):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def draw_grain(size):
    """It hardly compresses, so its file is as large as a real photo's."""
    return Image.frombytes("RGB", size, os.urandom(size[0] * size[1] * 3))


@pytest.fixture
def photo(page):
    page.goto("/closet/add/")
    choose(page, shirt=draw_photo())
    return wait_for_photos(page, 1)[0]


def test_a_batch_outlasts_a_bad_file_and_a_dropped_connection(page):
    page.goto("/closet/add/")
    page.route("**/api/v1/items/", lambda route: route.abort(), times=1)
    choose(page, navy=draw_photo(NAVY), half=draw_photo()[:-40], red=draw_photo(RED))
    expect(page.get_by_text("2 of 3 sent. 1 could not be added.")).to_be_visible()
    expect(page.get_by_text("cut short")).to_be_visible()
    expect(page.locator("[data-item-id] img")).to_have_count(2)


def test_large_photos_are_shrunk_unharmed_and_still_count_once(page):
    on_its_side, exif = draw_grain((3000, 1000)), Image.Exif()
    on_its_side.paste(RED, (0, 0, 300, 1000))
    exif[ExifTags.Base.Orientation] = 6
    jpeg = encode(on_its_side, "JPEG", quality=98, exif=exif)
    cut_out = draw_grain((2600, 800)).convert("RGBA")
    cut_out.paste((0, 0, 0, 0), (0, 0, 600, 800))
    page.add_init_script(
        """const append = FormData.prototype.append;
        window.sent = [];
        FormData.prototype.append = function (name, ...rest) {
          window.sent.push(name);
          append.call(this, name, ...rest);
        };"""
    )
    page.goto("/closet/add/")
    choose(page, jpeg=jpeg, png=encode(cut_out, compress_level=0))
    upright, clear = (fetch_picture(page, each["image_url"]) for each in wait_for_photos(page, 2))
    assert page.evaluate("() => window.sent").count("original_sha256") == 2
    assert upright.height > upright.width
    assert upright.getpixel((100, 30)) == pytest.approx(RED, abs=8)
    assert clear.getpixel((20, 20))[3] == 0
    again = page.request.post(
        "/api/v1/items/",
        multipart={"photo": {"name": "original", "mimeType": "image/jpeg", "buffer": jpeg}},
        headers={"X-CSRFToken": page.locator("body").get_attribute("data-csrf")},
    )
    assert again.status == 200


def test_a_cut_out_is_mended_by_touch(page, photo):
    page.goto(f"/photos/{photo['id']}/cut-out/")
    page.wait_for_selector("[data-ready]")
    canvas = page.locator("canvas")
    page.get_by_role("button", name="Keep plain photo").tap()
    touch(page, [locate(canvas, 0.1, 0.2)], [locate(canvas, 0.9, 0.2)])
    touch(page, [locate(canvas, 0.1, 0.8)], [locate(canvas, 0.9, 0.8)])
    page.get_by_role("button", name="Undo").tap()
    width = canvas.bounding_box()["width"]
    touch(page, *([locate(canvas, 0.5 + way * gap, 0.5) for way in (-1, 1)] for gap in (0.1, 0.2)))
    page.wait_for_function("(w) => kept.getBoundingClientRect().width > w * 1.5", arg=width)
    page.get_by_label("Restore").check()
    page.get_by_role("button", name="Zoom out").click(click_count=3)
    touch(page, [locate(canvas, 0.75, 0.2)])
    page.get_by_role("button", name="Save").tap()
    page.wait_for_url("/closet/*/edit/")
    mask = fetch_picture(page, list_photos(page)[0]["mask_url"]).convert("L")
    assert [mask.getpixel(at) for at in ((40, 32), (90, 32), (60, 80), (60, 128))] == [
        0,
        255,
        255,
        255,
    ]


def test_a_canvas_that_reads_back_as_stripes_is_not_saved_over_the_cut_out(page, photo):
    page.add_init_script(
        """CanvasRenderingContext2D.prototype.getImageData = (left, top, width, height) => {
            const pixels = new ImageData(width, height);
            pixels.data.set(pixels.data.map((_, at) => (at % 32) * 8));
            return pixels;
        };"""
    )
    page.goto(f"/photos/{photo['id']}/cut-out/")
    expect(page.locator("#stage[data-ready]")).to_be_visible()
    frame = page.locator("#frame")
    touch(page, [locate(frame, 0.4, 0.4)], [locate(frame, 0.6, 0.6)])
    expect(page.get_by_text("the brush is off")).to_be_visible()
    expect(page.get_by_role("button", name="Save")).to_be_disabled()
    page.get_by_role("button", name="Keep plain photo").tap()
    page.wait_for_url("/closet/*/edit/")
    assert list_photos(page)[0]["mask_url"] is None


def test_boxes_are_drawn_moved_and_resized_by_touch_and_by_keys(page, photo):
    page.goto(f"/photos/{photo['id']}/boxes/")
    frame = page.locator("#frame")
    for _ in range(len(photo["proposed_boxes"])):
        page.get_by_role("button", name="Remove box").tap()
    touch(page, [locate(frame, 0.1, 0.1)], [locate(frame, 0.4, 0.4)])
    touch(page, [locate(frame, 0.4, 0.4)], [locate(frame, 0.9, 0.5)])
    page.touchscreen.tap(**locate(frame, 0.1, 0.7))
    page.touchscreen.tap(**locate(frame, 0.5, 0.9))
    expect(page.get_by_label("Box 2")).to_be_focused()
    for key in ("ArrowRight", "Shift+ArrowRight", "a", "Delete"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Save").tap()
    page.wait_for_url("/closet/*/edit/")
    sizes = [(each["width"], each["height"]) for each in wait_for_photos(page, 3)]
    assert sizes == [(60, 32), (96, 64), (120, 160)]
