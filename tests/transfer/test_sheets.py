import csv
import io
from datetime import date, datetime
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError

from tests.people import connect
from tests.transfer.files import (
    CLEAN_SHEET,
    SAMPLES,
    list_names,
    list_stated,
    pack,
    say,
    send_file,
    write_ods,
    write_workbook,
)
from tests.wardrobe.photos.pictures import GREEN, RED, draw_photo
from transfer.reading.sheets.dates import read_date
from wardrobe.models import Item
from wardrobe.services.store import read_file
from wearly_lib.prices import read_price

HEADER, *ROWS = csv.reader(io.StringIO(CLEAN_SHEET))
GERMAN = "Artikel,Kategorie,Farbe,Marke,Größe,Preis,Währung,Kaufdatum,Saison,Anlass,Notizen"


def write(*, header=HEADER, rows=ROWS, above=(), **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows([*above, header, *rows])
    return file.getvalue()


def respell(column, change):
    index = HEADER.index(column)
    return [[*r[:index], r[index] and change(r[index]), *r[index + 1 :]] for r in ROWS]


def redate(pattern):
    return write(rows=respell("purchased_on", lambda day: f"{date.fromisoformat(day):{pattern}}"))


def as_typed(row):
    price, day = row[5] and float(row[5]), row[7] and datetime.fromisoformat(row[7])
    return [*row[:5], price, row[6], day, *row[8:]]


RESAVED = {
    "semicolons": write(delimiter=";", rows=respell("price", lambda p: p.replace(".", ","))),
    "separator line": "sep=|\n" + write(delimiter="|"),
    "windows-1252": write().encode("cp1252"),
    "carriage returns": write(lineterminator="\r"),
    "xls": (SAMPLES / "closet.xls").read_bytes(),
    "ods": write_ods([HEADER, *ROWS]),
    "utf-16 with tabs": write(delimiter="\t").encode("utf-16"),
    "utf-16 unmarked": write().encode("utf-16-be"),
    "title and total": write(above=[["My clothes"], []], rows=[*ROWS, ["Total", "", "6"]]),
    "empty rows": write(rows=[each for row in ROWS for each in (row, [""] * 11, [])]),
    "german headings": write(header=GERMAN.split(",")),
    "shouted and padded": write(header=[f" {each.upper()} " for each in HEADER]),
    "signs": write(rows=respell("price", lambda price: price.replace(".", ",") + "\xa0€")),
    "full width": write(rows=respell("price", lambda price: price.replace(".", "．"))),
    "day first": redate("%d/%m/%Y"),
    "month first": redate("%m/%d/%y"),
    "month names": redate("%d %B %Y"),
    "workbook": write_workbook([["Closet"], [], HEADER, *map(as_typed, ROWS)]),
    "two tabs": write_workbook([HEADER, *ROWS[:2]], [HEADER, *ROWS[2:]]),
    "zipped": pack({"closet/closet.csv": CLEAN_SHEET, "closet/.DS_Store": "x"}),
}


def test_a_clean_sheet_gives_its_values(closet, send):
    job = send(CLEAN_SHEET)
    assert (job["status"], job["created"], job["skipped"], job["problems"]) == ("done", 6, 0, [])
    coat = list_stated(closet)[3]
    assert (coat["kind"], coat["price"], coat["season"]) == ("wool coat", 1299.5, ["winter"])
    assert (coat["purchased_on"], coat["notes"]) == (date(2021, 1, 9), 'The "good" one')


@pytest.mark.parametrize("variant", RESAVED)
def test_a_resaved_sheet_reads_the_same_as_the_clean_one(closet, stranger, send, variant):
    send_file(connect(stranger), CLEAN_SHEET)
    problems = [each["message"][:13] for each in send(RESAVED[variant])["problems"]]
    assert problems == (["Only the text"] if variant in ("xls", "ods") else [])
    assert list_stated(closet) == list_stated(stranger)
    assert send(CLEAN_SHEET)["created"] == 0


def test_bad_rows_are_reported_by_number_and_go_in_once_mended(closet, send):
    sheet = "Wardrobe\nName,Price\nRed shirt,12\n\nBlue shirt,cheap\nThing,3\n,4\nCap,4,90\nHat,5"
    job = send(sheet)
    assert [each["row"] for each in job["problems"]] == [5, 6, 7, 8]
    assert "“cheap” is not a price" in say(job)
    assert list_names(closet) == ["Red shirt", "Blue shirt", "Cap", "Hat"]
    assert send(sheet.replace("Thing", "Belt").replace("4,90", '"4,90"'))["created"] == 1


def test_identical_rows_are_separate_pieces(closet, send):
    assert send("name\nWhite T-shirt\nWhite T-shirt")["created"] == 2
    assert send("name\nWhite T-shirt\nWhite T-shirt\nWhite T-shirt")["created"] == 1


@pytest.mark.parametrize(
    ("column", "text", "answer", "value"),
    [
        ("purchased_on", "03/04/2024", {"date_order": "month_first"}, date(2024, 3, 4)),
        ("price", "1.299", {"decimal_mark": "comma"}, Decimal(1299)),
    ],
)
def test_an_ambiguous_value_is_asked_about(closet, send, api, column, text, answer, value):
    job = send(f"name,{column}\nCoat,{text}")
    assert (job["status"], list_names(closet)) == ("needs_input", [])
    assert "Row 2" in say(job)
    assert f"“{text}” is ambiguous" in say(job)
    api.post(f"/api/v1/imports/{job['id']}/commit/", answer)
    assert list_stated(closet)[0][column] == value


def test_a_preview_adds_nothing_and_its_columns_can_be_corrected(closet, send, api):
    job = send("Ding,Wo,Notes\nRed shirt,Zara,Cos", preview=True)
    assert (job["status"], job["preview"]["new"]) == ("needs_input", {"items": 1})
    assert [column["field"] for column in job["preview"]["columns"]] == ["name", None, "notes"]

    address = f"/api/v1/imports/{job['id']}/"
    assert "no column" in say(api.patch(address, {"header_row": 1, "columns": {"9": None}}).json())
    job = api.patch(address, {"header_row": 1, "columns": {"Wo": "brand", "3": None}}).json()
    assert (job["preview"]["samples"][0]["brand"], list_names(closet)) == ("Zara", [])
    assert api.post(f"{address}commit/").json()["created"] == 1
    assert [(each["brand"], each["notes"]) for each in list_stated(closet)] == [("Zara", "")]


def test_categories_are_read_as_people_use_them(closet, send):
    send(
        "Item,Category,Subcategory\nLevi 501,Jeans,\nDenim jacket,Jackets,\n"
        "Old Vans,Footwear,\nBlue one,Outerwear,Happi\nPink one,Outerwear,Kimono"
    )
    kinds = [each["kind"] for each in list_stated(closet)]
    assert kinds == ["jeans", "denim jacket", "trainers", "happi", "cardigan"]


def list_uploads(closet):
    items = Item.objects.of(closet).order_by("name")
    return {item.name: item.cover and read_file(item.cover.upload) for item in items}


def test_pictures_on_a_workbooks_rows_go_to_their_pieces(closet, send):
    red, green = draw_photo(RED), draw_photo(GREEN)
    rows = [["Name"], ["Red shirt"], ["Jeans"], ["My favourite"]]
    send(write_workbook(rows, pictures=[("B4", green), ("B2", red)]), "closet.xlsx")
    assert list_uploads(closet) == {"Red shirt": red, "Jeans": None, "My favourite": green}


def test_pictures_beside_a_sheet_are_found_by_file_name_or_by_the_pieces_name(closet, send):
    red, green, other = draw_photo(RED), draw_photo(GREEN), draw_photo()
    sheet = "Name,Photo\nRed shirt,C:\\Me\\IMG_1.PNG\nGreen cap,\nJeans,lost.jpg"
    files = {"a.csv": sheet, "pics/img_1.png": red, "green-cap.png": green, "spare.png": other}
    job = send(pack(files), "closet.zip")
    expected = {"Red shirt": red, "Green cap": green, "Jeans": None, "New item": other}
    assert list_uploads(closet) == expected
    assert say(job) == "Row 4 Its picture “lost.jpg” is not in the ZIP."


@pytest.mark.parametrize(
    "text",
    [
        *("2024/3/5", "05.03.24", "5th March 2024", "Tue, Mar 5, 2024", "5. März 2024"),
        *("05-Mar-24", "20240305", "45356", "2024-03-05T23:30:00-07:00"),
    ],
)
def test_a_date_is_read_in_its_common_spellings(text):
    assert read_date(text) == date(2024, 3, 5)


@pytest.mark.parametrize(
    ("text", "amount", "currency"),
    [
        ("49,90 €", "49.90", "EUR"),
        ("$1,299.00", "1299", "USD"),
        ("1.299,5", "1299.50", ""),
        ("CHF 1'200.-", "1200", "CHF"),
        ("1 299 zł", "1299", "PLN"),
        ("gift", "0", ""),
        ("1.89E+02", "189", ""),
    ],
)
def test_a_price_is_read_in_its_common_spellings(text, amount, currency):
    assert read_price(text) == (Decimal(amount), currency)


@pytest.mark.parametrize("text", ["-5", "10-20", "12 34", "1.2.3", "2 for 30", "9" * 20])
def test_what_is_no_price_is_not_taken_for_one(text):
    with pytest.raises(ValidationError):
        read_price(text)
