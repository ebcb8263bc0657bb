import zipfile

import pytest

from tests.transfer.files import list_names, pack, post_file, say, write_ods
from tests.wardrobe.photos.pictures import RED, draw_photo
from transfer import entries
from transfer.models import Import
from wardrobe.models import Item
from wardrobe.services.uploads import add_item_from_photo


def pack_link():
    link = zipfile.ZipInfo("a.jpg")
    link.external_attr = 0o120777 << 16
    return pack({link: "../elsewhere"})


def test_a_zip_of_photos_adds_each_once_and_names_what_is_no_photo(closet, send, work):
    add_item_from_photo(closet=closet, data=draw_photo(mark=1))
    photos = {"a.png": draw_photo(), "copy/a.png": draw_photo(), "b.JPG": draw_photo(RED)}
    others = {"sent.png": draw_photo(mark=1), "cut.png": draw_photo()[:99], "list.pdf": "x"}
    data = pack(photos | others | {"__MACOSX/._a.png": "x", "Thumbs.db": "x"})
    job = send(data, "photos.zip")
    assert (job["created"], job["known"]) == (2, 2)
    assert [each["where"] for each in job["problems"]] == ["cut.png", "list.pdf"]
    work()
    assert set(Item.objects.values_list("classification_status", flat=True)) == {"done"}
    assert send(data, "photos.zip")["created"] == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pack({"a.png": draw_photo(), "../b.png": "x"}), "unsafe path"),
        (pack({"/b.png": "x"}), "unsafe path"),
        (pack({"a\\..\\..\\b.png": "x"}), "unsafe path"),
        (pack({"C:\\b.png": "x"}), "unsafe path"),
        (pack_link(), "unsafe path"),
        (pack({"a.png": "x"})[:-30], "cut short"),
        (pack({f"{n}.png": "" for n in range(21)}), "too many files: the limit is 20"),
        (pack({f"{n}{'x' * 999}": "" for n in range(9)}), "too many files"),
        (pack({"a.png": bytes(2 * entries.MEGABYTE)}), "unpacks to 2 MB"),
        (b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unsafe_or_oversized_zip_is_refused_unread(api, stored, monkeypatch, content, cause):
    monkeypatch.setattr(entries, "MAX_MEMBERS", 20)
    monkeypatch.setattr(entries, "GROWTH_ALLOWANCE", entries.MEGABYTE)
    answer = post_file(api, content, "a.zip")
    assert answer.status_code == 400
    assert cause in answer.json()["file"][0]
    assert (Import.objects.count(), stored()) == (0, set())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xd0\xcf\x11\xe0 an old workbook", "Save it as CSV"),
        (pack({"content.xml": "<a/>"}), "Save it as CSV"),
        (pack({"Index/Document.iwa": "x"}), "Save it as CSV"),
        (write_ods([["Shirt"]], repeated=99), "too many rows: the limit is 10"),
        (pack({"a.zip": pack({"../b.png": "x"})}), "unsafe path"),
        (pack({"xl/workbook.xml": "<a"}), "workbook is damaged"),
        (bytes(range(1, 200)), "cannot read this kind of file"),
        ('name\nShirt\n"Coat\nCap', "Row 3 opens a quotation mark"),
        ("name,type\n", "no rows below it"),
        ("name\n" + "Shirt\n" * 11, "too many rows: the limit is 10"),
        ('{"clothing": [\n}', "not valid JSON at line 2"),
        ("[" * 50_000, "not valid JSON"),
        ('{"recipes": []}', "not a wardrobe"),
        ('{"_format": "wearly-backup-v9"}', "wearly-backup-v9"),
    ],
    ids=range(14),
)
def test_an_unreadable_file_fails_with_its_cause(closet, send, stored, monkeypatch, content, cause):
    monkeypatch.setattr(entries, "MAX_ROWS", 10)
    job = send(content, "file")
    assert (job["status"], list_names(closet), stored()) == ("failed", [], set())
    assert cause in say(job)
