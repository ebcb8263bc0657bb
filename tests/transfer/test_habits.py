"""Sheets as people keep them: nothing silently wrong, no row lost to a cell, nothing doubled."""

import json
from datetime import date

import pytest

from shopping.models import Wish
from tests.transfer.files import (
    CLEAN_SHEET,
    export,
    list_names,
    pack,
    say,
    unpack,
    write_workbook,
)
from tests.transfer.test_pages import choose
from tests.transfer.test_sheets import list_uploads
from tests.wardrobe.photos.pictures import GREEN, RED, draw_photo
from transfer.models import Import
from wardrobe.models import Item, Wash, Wear
from wardrobe.services.items import update_item


def show(*fields):
    return list(Item.objects.order_by("pk").values_list(*fields, flat=len(fields) == 1))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *[("Sukně dlouhá červená", "cp1250"), ("Żółta spódnica", "cp1250")],
        *[("Kırmızı gömlek", "cp1254"), ("Žalia suknelė", "cp1257"), ("白いシャツ", "cp932")],
        *[("Красное платье", "cp1251"), ("Hermès", "cp1252")],
        *[("Sézane", "mac_roman"), ("Sézane München", "cp850")],
    ],
)
def test_a_doubtful_encoding_is_asked_about(closet, send, api, name, encoding):
    job = send(f"Name;Type\n{name};top".encode(encoding))
    assert (job["status"], list(job["preview"]["questions"])) == ("needs_input", ["encoding"])
    address = f"/api/v1/imports/{job['id']}/"
    assert "is not Unicode (UTF-8)" in say(api.patch(address, {"encoding": "utf_8"}).json())
    api.post(f"{address}commit/", {"encoding": encoding})
    assert list_names(closet) == [name]


def test_unicode_is_believed_however_odd_it_looks(send):
    send("Name,Notes\nCap," + "★✓→§" * 40)
    assert show("notes") == ["★✓→§" * 40]


def test_the_page_shows_the_encoding_and_takes_another(closet, pages):
    preview = choose(pages, "Name;Type\nŻółta spódnica;skirt".encode("cp1250"))
    assert '<option value="cp1252" selected>' in preview.text
    form = {"header_row": 1, "encoding": "cp1250", "column_1": "name", "column_2": "type"}
    address = preview.request["PATH_INFO"]
    assert "Żółta spódnica" in pages.post(address, form, follow=True).text
    pages.post(address, form | {"commit": ""})
    assert list_names(closet) == ["Żółta spódnica"]


TABS = {
    "Closet": [["Name", "Brand"], ["Oxford shirt", "Maren"]],
    "Wishlist": [["Item", "Price", "Size", "Shop"], ["Something warm", 90, "M", "Halden"]],
    "Sold 2024": [["Name", "Brand"], ["Leather jacket", "Rivet"]],
    "Shoes": [["Name", "Brand"], ["Old favourites"]],
    "Diary": [["Date", "Item"], ["2024-03-25", "Blue jeans"]],
}


def test_a_tabs_title_says_what_its_rows_are(send):
    job = send(write_workbook(**TABS))
    assert show("type", "availability") == [
        *[("top", "available"), ("outerwear", "retired"), ("shoes", "available")]
    ]
    assert list(Wish.objects.values_list("name", "price", "notes")) == [
        ("Something warm", 90, "Size: M")
    ]
    uses = [tab["use"] for tab in job["preview"]["tabs"]]
    assert uses == ["closet", "wishlist", "retired", "closet", None]
    assert "“Diary” was left out" in say(job)
    assert send(write_workbook(**TABS))["created"] == 0


def test_tabs_can_be_chosen_and_any_tabs_columns_corrected(send):
    tabs = {"Closet": None, "Sold 2024": None, "Shoes": None, "Diary": "closet"}
    send(write_workbook(**TABS), tabs=json.dumps(tabs), columns='{"Shop": "brand"}')
    assert (show("name"), Wish.objects.get().brand) == (["Blue jeans"], "Halden")
    assert "no tab “Hats”" in say(send(write_workbook(**TABS), tabs='{"Hats": null}'))


def test_the_page_takes_another_use_for_a_tab(pages):
    preview = choose(pages, write_workbook(Sold=TABS["Closet"]), "closet.xlsx")
    form = {"header_row": 1, "tab_0": "closet", "column_1": "name", "commit": ""}
    pages.post(preview.request["PATH_INFO"], form)
    assert show("availability") == ["available"]


def test_a_tab_of_two_categories_leaves_the_type_to_the_name(send):
    send(write_workbook(**{"Shoes and bags": [["Name"], ["Stan Smiths"], ["Tote"]]}))
    assert show("type") == ["shoes", "accessory"]


def test_a_hidden_tab_is_named_and_left_out(send):
    def hide(tab):
        tab.sheet_state = "hidden"

    job = send(write_workbook(TABS["Closet"], Old=TABS["Sold 2024"], change=hide))
    assert (show("name"), "“Old” was left out" in say(job)) == (["Oxford shirt"], True)


def test_a_wish_keeps_its_picture(send):
    send(write_workbook(Wishlist=[["Name"], ["Red shirt"]], pictures=[("B2", draw_photo())]))
    assert Wish.objects.get().picture


@pytest.mark.parametrize(
    ("sheet", "pieces"),
    [
        (
            "Name,Colour\nTOPS\nOld one,red\nCOATS\nNew one,tan\nJeans\nSOLD\nCap,red",
            [
                ("Old one", "top"),
                ("New one", "outerwear"),
                ("Jeans", "bottom"),
                ("Cap", "accessory"),
            ],
        ),
        (
            "Name,Colour\nTops,\nOld one,red\nJeans,\n501,blue",
            [("Old one", "top"), ("501", "bottom")],
        ),
        (
            "Name,Colour\nJeans,\nShirt,red\nShoes,",
            [("Jeans", "bottom"), ("Shirt", "top"), ("Shoes", "shoes")],
        ),
        (
            "Tops,Shoes\nOld one,Red ones\n,Vans",
            [("Old one", "top"), ("Red ones", "shoes"), ("Vans", "shoes")],
        ),
        (
            "Name\nHats\nShoes\nJeans",
            [("Hats", "accessory"), ("Shoes", "shoes"), ("Jeans", "bottom")],
        ),
        ("Name\nTops\nOld one\nCoats\nNew one", [("Old one", "top"), ("New one", "outerwear")]),
        ("Name,Type,Colour\n,t-shirt,white", [("White T-shirt", "top")]),
        (
            "Name,Size\n# 1 Dad T-shirt,L\n# kept by Ana\n#2 cap",
            [("# 1 Dad T-shirt", "top"), ("#2 cap", "accessory")],
        ),
        (
            "Ref,Group,Thing\n1,Clothes,Wool coat\n2,Other,Cap",
            [("Wool coat", "outerwear"), ("Cap", "accessory")],
        ),
        (
            "A,B,C\n1,Clothes,Wool coat\n2,Other,Cap",
            [("Wool coat", "outerwear"), ("Cap", "accessory")],
        ),
        ("X.place,X.name\nHall,Cap", [("Cap", "accessory")]),
        (f"{'Spare,' * 200}Name\n{'x,' * 200}Cap", [("Cap", "accessory")]),
        ('{"items": [{"category": "T_SHIRT", "colors": ["WHITE"]}]}', [("White T-shirt", "top")]),
        ('[{"name": null, "type": "jeans"}]', [("Jeans", "bottom")]),
    ],
    ids=range(14),
)
def test_a_layout_gives_its_pieces(send, sheet, pieces):
    job = send(sheet)
    assert (show("name", "type"), job["refused"]) == (pieces, 0)


def test_titles_of_sections_are_shown_and_can_be_pieces(send):
    job = send("Name,Colour\nJEANS,\nShirt,red", preview=True)
    assert job["preview"]["sections"] == ["JEANS"]
    send("Name,Colour\nJEANS,\nShirt,red", sections=False)
    assert show("kind") == ["jeans", "shirt"]


def test_headings_on_two_rows_are_read_together(send):
    send("Name,Colour,Purchase,\n,,Price,Date\nShirt,white,49.50,2024-03-25")
    assert show("name", "price", "purchased_on") == [("Shirt", 49.5, date(2024, 3, 25))]


def test_a_name_says_more_than_a_broad_category(send):
    send(
        "Name,Category\nBlue jeans,Trousers\nWhite T-shirt,Shirt\nBlack pants,Jeans\n"
        "Pink top,Blouse\nLace bra,Lingerie\nFlannel shirt,Sleepwear"
    )
    assert show("kind") == ["jeans", "t-shirt", "jeans", "blouse", "bra", "pyjamas"]


@pytest.mark.parametrize(
    ("heading", "text", "line"),
    [
        *[("Price", "~30", "Price"), ("Price", "499 kr", "Price"), ("Date", "2019", "Bought on")],
        *[("Wears", "lots", "Times worn"), ("Season", "monsoon", "Seasons")],
        *[("Link", "the market", "Link"), ("Warmth", "9", "Warmth"), ("Qty", "a few", "Quantity")],
        *[("Status", "at Mum's", "Availability"), ("Type", "Favourites", "Type")],
        *[("Qty", "0", "Quantity"), ("Qty", "100", "Quantity"), ("Sold for", "a song", "Sold for")],
        *[("Size", "x" * 41, "Size"), ("Currency", "shells", "Currency")],
    ],
)
def test_an_odd_cell_is_reported_and_kept_in_the_notes(send, heading, text, line):
    job = send(f"Name,Notes,{heading}\nWool coat,Warm,{text}")
    assert show("name", "notes") == [("Wool coat", f"Warm\n{line}: {text}")]
    assert f"“{text[:40]}”" in say(job)
    assert say(job).endswith("It was kept in the notes.")


def test_what_has_no_field_is_kept_or_named(send):
    job = send("Name,Photo,Shelf,\nCap,a.jpg (https://pictures.example/a.jpg),2,old")
    assert show("notes") == ["Picture: a.jpg (https://pictures.example/a.jpg)"]
    for words in ("left out: Shelf, Column D.", "does not fetch"):
        assert words in say(job)


def test_a_workbooks_links_and_currencies_are_read(send):
    def link(tab):
        tab["B2"].hyperlink = "https://shop.example/a"
        tab["A4"].hyperlink = "https://shop.example/c"
        tab["C2"].number_format = "#,##0.00 [$€-407]"

    formula = '=HYPERLINK("https://shop.example/b","shop")'
    rows = [["Name", "Link", "Price"], ["Cap", "shop", 5], ["Hat", formula], ["Belt"]]
    send(write_workbook(rows, change=link))
    assert show("source_url") == [f"https://shop.example/{page}" for page in "abc"]
    assert show("currency")[0] == "EUR"


def test_a_workbooks_error_is_reported_like_any_odd_cell(send):
    assert "“#DIV/0!”" in say(send(write_workbook([["Name", "Price"], ["Cap", "#DIV/0!"]])))


def test_a_small_workbook_that_would_fill_the_memory_is_refused(send):
    book = write_workbook([["Name"], ["Cap"]], change=lambda tab: tab.cell(1_000_000, 90, "x"))
    assert "too large to open" in say(send(book))


def test_a_picture_placed_in_a_cell_goes_to_its_piece(closet, send):
    parts, red = unpack(write_workbook([["Name", "Photo"], ["Cap", "#VALUE!"]])), draw_photo(RED)
    tab = "xl/worksheets/sheet2.xml"
    relation = 'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
    key = '<k n="_rvRel:LocalImageIdentifier"/>'
    parts |= {
        tab: parts[tab].replace(b'r="B2"', b'r="B2" vm="1"'),
        "xl/metadata.xml": '<a><rvb i="0"/><valueMetadata><bk><rc v="0"/></bk></valueMetadata></a>',
        "xl/richData/rdrichvalue.xml": '<a><rv s="0"><v>0</v></rv></a>',
        "xl/richData/rdrichvaluestructure.xml": f"<a><s>{key}</s></a>",
        "xl/richData/richValueRel.xml": f'<a {relation}><rel r:id="x"/></a>',
        "xl/richData/_rels/richValueRel.xml.rels": '<a><b Id="x" Target="../media/a.png"/></a>',
        "xl/media/a.png": red,
    }
    assert (send(pack(parts))["problems"], list_uploads(closet)) == ([], {"Cap": red})


def test_notions_parts_are_read_as_one(closet, send):
    red, green = draw_photo(RED), draw_photo(GREEN)
    sheet = "Name,Photo\nRed cap,C/Red%20cap/image.png\nGreen cap,"
    first = {"C.csv": "Name\nRed cap", "C_all.csv": sheet, "C/Red cap.md": "# Red cap"}
    second = {"C/Red cap/image.png": red, f"C/Green cap {'0' * 32}/image.png": green}
    job = send(pack({"Part-1.zip": pack(first), "Part-2.zip": pack(second)}))
    assert (job["problems"], list_uploads(closet)) == ([], {"Red cap": red, "Green cap": green})


def test_a_correction_is_remembered_after_its_import_is_forgotten(send):
    sheet = "Title,Mine,Shop\nShirt,Old shirt,Zara\nThing,Thing,Cos"
    assert send(sheet, columns='{"Mine": "name", "Shop": "brand"}')["created"] == 1
    Import.objects.all().delete()
    send(sheet.replace("Thing", "Cap"))
    assert show("name", "brand") == [("Old shirt", "Zara"), ("Cap", "Cos")]


def test_a_row_that_gains_or_loses_a_cell_is_still_its_piece(send):
    send("Name,Brand,Date\nShirt,Zara,2019\nShirt,Cos,2019")
    job = send("Name,Date,Size\nShirt,2019-05-01,M\nShirt,,", update=True)
    assert (job["created"], job["updated"], job["known"]) == (0, 1, 1)
    assert show("brand", "purchased_on") == [("Zara", date(2019, 5, 1)), ("Cos", None)]
    assert send("Name,Brand\nShirt,Arket")["created"] == 1


def test_an_edited_export_changes_only_what_was_edited_and_is_undone(closet, send, api):
    send(CLEAN_SHEET)
    blazer = update_item(item=Item.objects.earliest("pk"), changes={"availability": "in_laundry"})
    Wear.objects.create(closet=closet, date=date(2024, 5, 1)).items.add(blazer)
    sheet = unpack(export(closet))["items.csv"].decode()
    before = list(
        Item.objects.order_by("pk").values("name", "price", "set_by_person", "last_edits")
    )
    assert send(sheet)["preview"]["changes"] == []

    edited = sheet.replace("189.00", "99").replace("in_laundry", "available")
    offer = send(edited)
    said = "Price: 189.00 → 99.00; Availability: in_laundry → available"
    assert (offer["updated"], [each["message"] for each in offer["preview"]["changes"]]) == (
        0,
        [said],
    )
    address = f"/api/v1/imports/{send(edited, update=True, preview=True)['id']}/"
    job = api.post(f"{address}commit/", format="multipart").json()
    assert (job["updated"], job["known"], show("price")[0]) == (1, 5, 99)
    api.post(f"/api/v1/imports/{job['id']}/undo/")
    assert list(Item.objects.order_by("pk").values(*before[0])) == before
    assert not Wash.objects.exists()


def test_a_piece_in_the_bin_is_said_to_be_there_and_left_alone(send, api, pages):
    send("Name,Price\nCap,5")
    api.delete(f"/api/v1/items/{Item.objects.get().uid}/")
    assert "in the bin" in choose(pages, b"Name,Price\nCap,6").text
    assert (send("Name,Price\nCap,6", update=True)["updated"], show("price")) == (0, [5])


def test_undo_spares_a_piece_that_has_been_edited(send, api):
    job = send("Name\nCap\nHat")
    update_item(item=Item.objects.get(name="Hat"), changes={"notes": "From Gran"})
    api.post(f"/api/v1/imports/{job['id']}/undo/")
    assert show("name") == ["Hat"]
