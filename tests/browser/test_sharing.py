"""What a phone's share sheet posts to the installed app."""

import pytest
from playwright.sync_api import expect

from tests.wardrobe.photos.pictures import draw_photo

pytestmark = pytest.mark.browser

_FORM = """<form id="sheet" method="post" enctype="multipart/form-data" action="/closet/shared/">
    <input type="file" name="photos" multiple></form>"""


def share(page, *pictures):
    page.evaluate("form => document.body.insertAdjacentHTML('beforeend', form)", _FORM)
    files = [{"name": "shared.png", "mimeType": "image/png", "buffer": each} for each in pictures]
    page.locator("#sheet input").set_input_files(files)
    with page.expect_navigation():
        page.evaluate("document.querySelector('form#sheet').submit()")


def test_shared_pictures_wait_for_a_tap_and_are_offered_once(phone):
    phone.sign_up()
    share(phone.page, draw_photo(mark=1), draw_photo(mark=2))
    phone.see("2 pictures were shared with Wearly.")
    assert phone.list_names() == []
    phone.page.locator("[data-takes-shared]").click()
    phone.see("2 of 2 sent.")
    assert len(phone.list_names()) == 2
    phone.page.reload()
    expect(phone.page.locator("[data-shared]")).to_be_hidden()
