"""Sheets, backups, calendars and product pages: spoilt ones are read, or refused with a reason."""

import csv
import json
from datetime import timedelta
from io import BytesIO, StringIO
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pytest
from django.core.exceptions import ValidationError

from shopping.reading.reader import read_product
from styling.agenda.feeds import CalendarError, open_feed, read_contents
from tests.days import MONDAY
from tests.feeds import write_event, write_feed
from tests.parsers.damage import read_each, spoil_bytes, spoil_json, spoil_texts
from tests.shopping.things import write_product_page
from transfer.entries import FileError
from transfer.reading.files import read_import
from transfer.reading.sheets.delimited import read_delimited
from transfer.reading.text import decode_text

SAMPLES = Path(__file__).parents[1] / "transfer" / "samples"
SHEET = (SAMPLES / "closet.csv").read_text(encoding="utf-8")
EVENTS = (
    ("DTSTART;TZID=Europe/Paris:20260504T090000", "DURATION:PT1H", "SEQUENCE:2"),
    ("DTSTART;VALUE=DATE:20260504", "DTEND;VALUE=DATE:20260506", "STATUS:CONFIRMED"),
    ("DTSTART:20260427T180000Z", "RRULE:FREQ=WEEKLY;INTERVAL=2;COUNT=9", "EXDATE:20260511T180000Z"),
)
SHOP_PAGE = (
    '<meta charset="utf-8"><title>Navy wool coat | Alder</title><h1>Navy wool coat</h1>'
    '<meta property="og:image" content="//alder.example/a.jpg"><img srcset="/a.jpg 600w" width=600>'
    '<del>£1,299.00</del><p class="price">£89<sup>90</sup></p>&#163;<button>Add to bag</button>'
)


@pytest.fixture
def read_file(closet):
    return lambda data: read_import(BytesIO(data), name="closet", closet=closet, options={})


def test_a_sheet_is_read_back_whatever_its_separator_and_encoding():
    chance, words = Random(0), ["coat", "Sézane", "a,b", "a;b", 'the "good" one', "two\nlines", "9"]
    for _ in range(150):
        rows = [["name", "brand", "notes"]]
        rows += [chance.choices(words, k=3) for _ in range(chance.randint(1, 5))]
        text, ending = StringIO(), chance.choice(["\n", "\r\n"])
        csv.writer(text, delimiter=chance.choice(",;\t"), lineterminator=ending).writerows(rows)
        data = text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
        assert [row.cells for row in read_delimited(decode_text(data).text).rows] == rows, data


def test_a_spoilt_sheet_loses_few_rows(read_file):
    files = [each.encode() for each in spoil_texts([SHEET], count=150)]
    readings = read_each(read_file, files, refusal=(FileError, ValidationError))
    assert sum(len(each.entries) >= 5 for _, each in readings) > 0.9 * len(files)


def test_a_spoilt_backup_is_read_or_refused(read_file):
    backup = json.loads((SAMPLES / "prototype-backup.json").read_bytes())
    files = [json.dumps(each).encode() for each in spoil_json(backup, count=200)]
    assert len(read_each(read_file, files, refusal=FileError)) > len(files) / 2


def test_a_spoilt_zip_is_read_or_refused(read_file):
    with ZipFile(file := BytesIO(), "w") as package:
        # A ZipInfo has a fixed date, so the bytes are the same on every run.
        package.writestr(ZipInfo("closet.csv"), SHEET, ZIP_DEFLATED)
    files = spoil_bytes(file.getvalue(), count=300)
    read_each(read_file, files, refusal=(FileError, ValidationError))


def test_a_spoilt_event_costs_only_itself():
    def read(lines):
        good = write_event("Lunch", "DTSTART:20260504T120000Z")
        feed = open_feed(write_feed(good, write_event("Spoilt", lines)))
        return read_contents(feed, since=MONDAY, until=MONDAY + timedelta(days=30))

    for lines, contents in read_each(read, spoil_texts(map("\r\n".join, EVENTS), count=500)):
        assert "Lunch" in [each.title for each in contents.singles], lines


def test_a_spoilt_calendar_is_read_or_refused():
    feed = write_feed(*(write_event(f"Event {n}", *lines) for n, lines in enumerate(EVENTS)))
    read_each(
        lambda data: read_contents(open_feed(data), since=MONDAY, until=MONDAY),
        spoil_bytes(feed, count=150),
        refusal=CalendarError,
    )


def test_a_spoilt_product_page_gives_values_that_can_be_stored():
    pages = spoil_texts([SHOP_PAGE, write_product_page()], count=400)
    url = "https://alder.example/coat"
    for page, found in read_each(lambda page: read_product(page.encode(), url=url), pages):
        assert len(found.name) <= 200, page
        assert "\0" not in found.name + found.brand + found.color + found.image_url, page
        assert found.price is None or 0 < found.price.amount < 10**10, page
