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


def test_an_encoding_is_corrected_and_a_piece_updated(page):
    def choose(price):
        page.goto("/imports/")
        sheet = f"Name;Type;Price\nŻółta spódnica;skirt;{price}".encode("cp1250")
        file = {"name": "closet.csv", "mimeType": "text/csv", "buffer": sheet}
        page.get_by_label("Choose a file").set_input_files(file)
        page.get_by_label("Text encoding").hover()
        page.get_by_label("Text encoding").select_option("Central European")
        expect(page.get_by_text("If “Żółta spódnica” is misspelt")).to_be_visible()

    choose(40)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("heading", name="1 piece added")).to_be_visible()
    choose(35)
    expect(page.get_by_text("Price: 40.00 → 35.00")).to_be_visible()
    page.get_by_label("Make these changes").check()
    expect(page.get_by_role("heading", name="1 piece to update")).to_be_visible()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("heading", name="1 piece updated")).to_be_visible()
