import pytest
from playwright.sync_api import expect

from tests.transfer.files import unpack

pytestmark = pytest.mark.browser

SHEET = "Item;Shop;Bought\nNavy blazer;Arket;03/04/2024\nBlue jeans;Levi's;\nThing;;"


def test_a_sheet_is_previewed_corrected_imported_exported_and_undone(page):
    page.goto("/closet/add/")
    page.get_by_role("link", name="Import a closet").click()
    page.wait_for_load_state()
    file = {"name": "closet.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    page.get_by_label("Choose a file").set_input_files(file)

    expect(page.get_by_text("It has no type")).to_be_visible()
    page.get_by_label("03/04 is March 4").check()
    expect(page.get_by_text("4 Mar 2024")).to_be_visible()
    page.get_by_label("Shop").select_option("Brand")
    expect(page.locator(".import-samples")).to_contain_text("Arket")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("heading", name="2 pieces added")).to_be_visible()

    page.get_by_role("link", name="Choose another file").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download everything").click()
    items = unpack(download.value.path().read_bytes())["data/items.json"]
    assert [item["brand"] for item in items] == ["Arket", "Levi's"]

    page.get_by_role("link", name="closet.csv").click()
    page.get_by_text("Undo this import").click()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("The import was undone.")).to_be_visible()
