"""Workbooks and archives, spoilt inside a sound ZIP so that the damage reaches their readers."""

import csv
import json
from io import BytesIO, StringIO
from pathlib import Path

import pytest
from django.core.exceptions import ValidationError
from django.db import transaction

from tests.parsers.damage import read_each, spoil_json, spoil_texts
from tests.transfer.files import CLEAN_SHEET, export, pack, send_file, unpack, write_workbook
from tests.wardrobe.photos.conftest import nudges, store
from tests.wardrobe.photos.pictures import draw_photo
from transfer.entries import FileError
from transfer.reading.files import read_import

__all__ = ["nudges", "store"]

ARCHIVE = Path(__file__).parents[1] / "stored" / "2-offline" / "archive.zip"


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "path",
    [
        "xl/workbook.xml",
        "xl/_rels/workbook.xml.rels",
        "xl/worksheets/sheet2.xml",
        "xl/drawings/drawing1.xml",
        "xl/styles.xml",
    ],
)
def test_a_spoilt_workbook_is_read_or_refused(closet, path):
    rows = csv.reader(StringIO(CLEAN_SHEET))
    parts = unpack(write_workbook(rows, pictures=[("M2", draw_photo())]))

    def read(text):
        file = BytesIO(pack(parts | {path: text}))
        return read_import(file, name="closet.xlsx", closet=closet, options={})

    texts = spoil_texts([parts[path].decode()], count=60)
    read_each(read, texts, refusal=(FileError, ValidationError))


def test_a_spoilt_archive_leaves_a_closet_that_dresses_and_exports(closet, api, pages):
    members = unpack(ARCHIVE.read_bytes())
    documents = {path: each for path, each in members.items() if path.endswith(".json")}

    def restore(spoilt):
        written = {path: json.dumps(each) for path, each in spoilt.items()}
        with transaction.atomic():
            job = send_file(api, pack(members | written), "export.zip")
            assert job["status"] == "done" or job["problems"]
            assert pages.get("/").status_code == 200
            items = unpack(export(closet))["data/items.json"]
            transaction.set_rollback(True)
        return items

    readings = read_each(restore, spoil_json(documents, count=30))
    assert sum(bool(items) for _, items in readings) > 0.8 * len(readings)
