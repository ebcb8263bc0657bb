"""A browser that resists fingerprinting lies about what a canvas holds."""

import pytest

from tests.browser.test_intake import choose, draw_grain, fetch_picture, wait_for_photos
from tests.wardrobe.photos.pictures import RED, encode

pytestmark = pytest.mark.browser

GIVE_STRIPES = """const toBlob = HTMLCanvasElement.prototype.toBlob;
HTMLCanvasElement.prototype.toBlob = function (...values) {
  const { width, height } = this;
  const stripes = Object.assign(document.createElement("canvas"), { width, height });
  for (let x = 0; x < width; x += 8) stripes.getContext("2d").fillRect(x, 0, 4, height);
  toBlob.apply(stripes, values);
};"""


def test_a_large_photo_goes_whole_rather_than_as_stripes(page):
    photo = draw_grain((3000, 1000))
    photo.paste(RED, (0, 0, 300, 1000))
    page.add_init_script(GIVE_STRIPES)
    page.goto("/closet/add/")
    choose(page, jpeg=encode(photo, "JPEG", quality=98))
    stored = fetch_picture(page, wait_for_photos(page, 1)[0]["image_url"])
    assert stored.getpixel((30, 100)) == pytest.approx(RED, abs=8)
