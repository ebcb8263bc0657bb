from tests.transfer.files import BACKUP, list_names, list_stated, pack, unpack
from tests.wardrobe.photos.pictures import as_file


def choose(pages, content, name="closet.csv"):
    return pages.post("/imports/", {"file": as_file(content, name)}, follow=True)


def test_a_sheet_is_previewed_corrected_imported_and_undone(closet, pages):
    preview = choose(pages, b"Name,Label,Bought\nRed shirt,Zara,03/04/2024\nThing,,")
    address = preview.request["PATH_INFO"]
    assert "Is the day or the month first?" in preview.text
    assert "Row 3" in preview.text

    form = {"header_row": 1, "column_1": "name", "column_2": "notes", "column_3": "purchased_on"}
    form["date_order"] = "day_first"
    assert "3 Apr 2024" in pages.post(address, form, follow=True).text
    assert list_names(closet) == []

    assert "1 piece added" in pages.post(address, form | {"commit": ""}, follow=True).text
    assert [(each["brand"], each["notes"]) for each in list_stated(closet)] == [("", "Zara")]
    pages.post(f"{address}undo/")
    assert list_names(closet) == []


def test_a_preview_counts_everything_that_a_file_holds(pages):
    preview = choose(pages, BACKUP.encode(), "backup.json").text
    assert "4 pieces to add" in preview
    assert "Also 3 wear counts, 1 wish, 1 store." in preview


def test_a_refused_file_is_explained_beside_the_button(pages):
    assert "unsafe path" in choose(pages, pack({"../a.png": "x"}), "a.zip").text


def test_the_export_downloads_under_a_dated_name(closet, pages):
    answer = pages.get("/export/")
    assert f"wearly-{closet.profile.today}.zip" in answer["Content-Disposition"]
    assert unpack(b"".join(answer.streaming_content))["wearly.json"]["version"] == 1
