"""What is typed on an item's edit page outlasts the page's other buttons."""

import pytest
from playwright.sync_api import expect

from tests.shopping.things import draw_picture

pytestmark = pytest.mark.browser

TYPE_BEFORE_SCRIPTS_ARRIVE = """document.addEventListener("readystatechange", () => {
  const size = document.querySelector("[name=size]");
  if (size && !sessionStorage.hasTyped) size.value = sessionStorage.hasTyped = "XL";
})"""


def test_typing_survives_a_picture_and_a_refusal_until_it_is_saved(page):
    page.goto("/closet/add/by-hand/")
    page.get_by_label("Kind", exact=True).select_option("shirt")
    page.get_by_label("Name").press("Enter")
    page.add_init_script(TYPE_BEFORE_SCRIPTS_ARRIVE)
    page.locator(".tile a").click()
    edit = page.get_by_role("link", name="Edit", exact=True)
    edit.click()
    name, price = page.get_by_label("Name"), page.get_by_label("Price")
    unsaved = page.get_by_text("is not saved yet")

    name.fill("Gran’s shirt")
    page.get_by_text("Brand, price and notes").click()
    price.fill("sixty")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("is not a price")).to_be_visible()

    picture = {"name": "shirt.jpg", "mimeType": "image/jpeg", "buffer": draw_picture()}
    page.get_by_label("Add a picture").set_input_files(picture)
    expect(page.get_by_role("link", name="Picture 1")).to_be_visible()
    expect(unsaved).to_be_visible()
    expect(name).to_have_value("Gran’s shirt")
    expect(price).to_have_value("sixty")

    price.fill("€60")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Gran’s shirt")
    edit.click()
    expect(unsaved).to_be_hidden()
    expect(price).to_have_value("60.00")
    expect(page.get_by_label("Size")).to_have_value("XL")
    expect(page.get_by_label("Currency")).to_have_value("EUR")

    name.fill("A slip of the thumb")
    page.reload()
    page.get_by_role("link", name="Discard").click()
    expect(name).to_have_value("Gran’s shirt")
