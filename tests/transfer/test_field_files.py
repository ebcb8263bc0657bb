"""Small files made after what people and other apps really write."""

import pytest

from shopping.models import Wish
from tests.transfer.files import say
from wardrobe.models import Item
from wardrobe.queries.items import describe_items

# The fields to look at, and what each piece has in them.
OUTCOMES = {
    "tabs-wishlist-sold.xlsx": (
        "name availability parted_as",
        "Oxford shirt|available|",
        "Leather jacket|retired|sold",
    ),
    "section-rows.csv": ("type", "top", "top", "dress", "shoes", "outerwear"),
    "broad-category.csv": (
        *("kind", "jeans", "joggers", "chinos", "shorts", "t-shirt", "blazer", "raincoat"),
        *("loafers", "top", "top", "top"),
    ),
    "underwear.csv": (
        *("kind", "shirt", "t-shirt", "jeans", "loafers", "trainers", "pyjamas", "underwear"),
        *("swim shorts", "bra", "socks"),
    ),
    "tab-per-category.xlsx": ("type", "top", "top", "bottom", "bottom", "shoes"),
    "two-row-header.xlsx": ("price purchased_on", "49.90|2024-03-25", "89.00|2023-01-04"),
    "homebox.csv": (
        "name brand price purchased_on quantity place availability sold_for notes",
        "Navy wool coat|Halden|240.00|2022-10-23|1|Bedroom|available|None|Double breasted",
        "White T-shirt|Northfield|15.00|2023-05-02|3|Bedroom|available|None|",
        "Black boots|Tanner|120.00|2021-11-20|1|Hall|available|None|",
    ),
    "mixed-money.csv": (
        "price currency purchased_on notes",
        "1299.00|EUR|2024-04-23|",
        "45.00|GBP|2024-06-05|",
        "0.00||None|Price: gift\nBought on: 2019",
        "None||None|Price: ~30\nBought on: March 2021",
        "None||None|Price: $80 (sale)",
        "0.00||None|Price: free\nBought on: Mar-22",
        "None||None|Price: 499 kr\nBought on: Summer 2020",
    ),
    "unnamed-rows.csv": ("name brand", "White T-shirt|Maren", "Blue jeans|Rivet"),
    "wardrowbe-table.csv": (
        "name formality season availability earlier_wears",
        "Light-blue T-shirt|casual|['spring', 'summer']|available|4",
        "Tan chinos|smart_casual|['all']|stored|0",
    ),
    "whering.json": ("name brand price currency earlier_wears", "White T-shirt|Maren|15.00|EUR|4"),
    "quantity.csv": ("name quantity notes", "T-shirt|5|", "Jeans|2|"),
    "column-per-category.csv": ("type", *("top", "bottom", "shoes") * 2, "top"),
    "airtable.csv": (
        "notes",
        "Picture: shirt.jpg (http://127.0.0.1:8179/shirt.jpg)",
        "Picture: jeans.jpg (http://127.0.0.1:8179/jeans.jpg)",
    ),
}


@pytest.fixture
def bring(send, shared):
    folder = shared / "samples" / "field"
    return lambda name, **options: send((folder / name).read_bytes(), name, **options)


def list_items(closet):
    return Item.objects.of(closet).order_by("pk")


@pytest.mark.parametrize("name", OUTCOMES)
def test_a_file_gives_its_pieces_once(closet, bring, name):
    fields, *pieces = OUTCOMES[name]
    job = bring(name)
    assert (job["status"], job["refused"]) == ("done", 0), say(job)
    rows = list_items(closet).values_list(*fields.split())
    assert ["|".join(map(str, row)) for row in rows] == pieces
    again = bring(name)
    assert (again["created"], again["preview"]["changes"]) == (0, [])
    assert [wish.name for wish in Wish.objects.all()] == ["Trench coat"] * ("wishlist" in name)


def test_underwear_and_nightwear_have_no_occasion(closet, bring):
    bring("underwear.csv")
    worn = [bool(each.tags) for each in describe_items(closet, list_items(closet))]
    assert worn == [True] * 5 + [False] * 5


def test_czech_is_asked_about_and_then_read_as_typed(closet, bring):
    assert "encoding" in bring("czech-excel.csv")["preview"]["questions"]
    bring("czech-excel.csv", encoding="cp1250")
    assert [item.name for item in list_items(closet)] == ["Sukně dlouhá červená", "Košile bílá"]


def test_a_link_behind_a_word_is_the_pieces_link(closet, bring):
    bring("hyperlink-cell.xlsx")
    assert list_items(closet).get().source_url.startswith("http")


def test_an_edited_export_offers_to_update_its_piece(closet, api, bring):
    uid = "be72ee09-4775-5f98-9b32-713ad6bb1c9b"
    api.post("/api/v1/items/", {"id": uid, "name": "Oxford shirt", "type": "top", "price": "49.90"})
    assert "Price: 49.90 → 39.90" in bring("edited-export.csv")["preview"]["changes"][0]["message"]
    assert bring("edited-export.csv", update=True)["updated"] == 1
    assert str(list_items(closet).get().price) == "39.90"


@pytest.mark.parametrize(
    ("name", "count"),
    [("picture-in-cell.xlsx", 1), ("notion-nested.zip", 2), ("notion-same-filename.zip", 2)],
)
def test_each_row_has_its_own_picture(closet, bring, name, count):
    job = bring(name)
    assert (job["created"], job["problems"]) == (count, [])
    assert len({item.cover.sha256 for item in list_items(closet)}) == count
