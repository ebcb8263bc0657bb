"""A sheet's columns about where a piece is kept, who has it and how it left."""

import pytest

from styling.today.models import SavedOutfit
from tests.transfer.files import say, write_workbook
from transfer.models import Import
from wardrobe.models import Capsule, Item


def show(*fields):
    return ["|".join(map(str, row)) for row in Item.objects.order_by("pk").values_list(*fields)]


@pytest.mark.parametrize(
    ("heading", "text", "fields", "outcome"),
    [
        ("Qty", "2 pairs", "quantity", "2"),
        ("Anzahl", "x99", "quantity", "99"),
        ("Qty", "1", "quantity", "1"),
        ("Stored in", "Loft", "place availability", "Loft|available"),
        ("Item location", "Hall", "place", "Hall"),
        ("Favourite", "★", "favorite", "True"),
        ("Fav", "Favourite", "favorite", "True"),
        ("Favorite?", "no", "favorite", "False"),
        ("Washing instructions", "Hand wash", "care", "Hand wash"),
        ("Needs mending", "Loose button", "repair", "Loose button"),
        ("Needs repair", "No", "repair", ""),
        ("Borrowed by", "Sam", "lent_to availability", "Sam|loaned_out"),
        ("Lent to", "no", "lent_to availability", "|available"),
        ("Date lent", "25.03.24", "lent_on", "2024-03-25"),
        ("Sold for", "12,50 €", "sold_for currency parted_as", "12.50|EUR|sold"),
        ("Sold for", "0", "sold_for availability", "None|available"),
        ("Date sold", "25 March 2024", "parted_on availability", "2024-03-25|retired"),
        ("Status", "Sold", "parted_as availability parted_on", "sold|retired|None"),
        ("Status", "donated", "parted_as availability", "given_away|retired"),
        ("Status", "Thrown away", "parted_as availability", "thrown_out|retired"),
        ("Status", "gone", "parted_as availability", "|retired"),
    ],
)
def test_a_column_is_read_in_peoples_own_words_and_only_once(send, heading, text, fields, outcome):
    sheet = f"Name;{heading}\nWool coat;{text}"
    assert say(send(sheet)) == ""
    assert show(*fields.split(), "notes") == [f"{outcome}|"]
    again = send(sheet)
    assert (again["created"], again["preview"]["changes"]) == (0, [])


def test_a_sale_does_not_take_the_columns_of_the_purchase(send):
    send("Name,Sold price,Date sold,Price,Date\nCoat,40,2024-05-01,90,2021-02-03")
    assert show("price", "purchased_on", "sold_for", "parted_on") == [
        "90.00|2021-02-03|40.00|2024-05-01"
    ]


def test_a_sale_in_another_currency_than_the_price_is_kept_in_the_notes(send):
    assert "currency" in say(send("Name,Price,Sold for\nCoat,90 EUR,£40"))
    assert show("currency", "sold_for", "notes") == ["EUR|None|Sold for: £40"]


def test_a_doubtful_date_or_amount_of_a_sale_is_asked_about(send):
    job = send("Name,Sold on,Sold for\nCoat,03/04/2024,1.299")
    assert set(job["preview"]["questions"]) == {"date_order", "decimal_mark"}


def test_a_tabs_title_says_how_its_pieces_left_if_it_names_one_way(send):
    titles = ("Closet", "Sold 2024", "Given away", "Sold or donated")
    send(write_workbook(**{each: [["Name", "Brand"], ["Coat", each]] for each in titles}))
    assert show("availability", "parted_as") == [
        *("available|", "retired|sold", "retired|given_away", "retired|"),
    ]


def test_undo_leaves_a_piece_that_has_since_joined_a_capsule(send, api, closet):
    job = send("Name,Brand\nCoat,Halden\nCap,Rivet")
    Capsule.objects.create(closet=closet, name="Winter").items.add(Item.objects.get(name="Coat"))
    api.post(f"/api/v1/imports/{job['id']}/undo/")
    assert show("name") == ["Coat"]


@pytest.mark.parametrize("touch", ["rename", "collect"])
def test_undo_leaves_an_outfit_that_was_made_one_s_own_with_its_pieces(send, api, closet, touch):
    job = send("Name,Kind\nShirt,shirt\nJeans,jeans\nCap,cap")
    outfit = SavedOutfit.objects.create(closet=closet)
    outfit.items.set(Item.objects.exclude(name="Cap"))
    Import.objects.get().traces.create(table=outfit._meta.label_lower, uid=outfit.uid)
    if touch == "rename":
        api.patch(f"/api/v1/outfits/{outfit.uid}/", {"name": "Friday"})
    else:
        api.post("/api/v1/lookbooks/", {"name": "Work", "outfit_ids": [outfit.uid]})
    api.post(f"/api/v1/imports/{job['id']}/undo/")
    assert sorted(SavedOutfit.objects.values_list("items__name", flat=True)) == ["Jeans", "Shirt"]
    assert show("name") == ["Shirt", "Jeans"]
