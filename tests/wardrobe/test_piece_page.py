import re
from datetime import timedelta
from decimal import Decimal
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.clothes import add
from wardrobe.details import KEEPING
from wardrobe.models import MAX_NOTES, Item, Wash
from wardrobe.services.bin import bin_item
from wardrobe.services.wears import record_wear


def send(pages, item, route="keeping", **fields):
    here = f"/closet/{item.uid}/"
    return pages.post(f"{here}{route}/", {"next": here, **fields}, follow=True)


def undo(pages, page):
    pages.post(unescape(re.search(r'class="toast".*?action="([^"]+)"', page.text, re.DOTALL)[1]))


def read_keeping():
    return Item.objects.values("availability", "notes", *(each.name for each in KEEPING)).get()


def wear(closet, item, *days_ago):
    for days in days_ago:
        record_wear(closet=closet, items=[item], on=closet.profile.today - timedelta(days=days))


def test_the_page_tells_of_the_piece_and_leads_to_its_form(pages, closet):
    details = {"place": "Hall", "care": "Dry flat", "quantity": 3, "currency": "EUR"}
    item = add(closet, "Blue jeans", price=Decimal(100), **details)
    wear(closet, item, 0, 1, 40)
    text = pages.get(f"/closet/{item.uid}/").text
    assert all(each in text for each in ("33.33 EUR a wear", "Hall", "Dry flat", "<dd>3</dd>"))
    assert f"/journal/{closet.profile.today - timedelta(days=40)}/" in text
    assert f'href="/closet/{item.uid}/edit/"' in text
    assert 'name="shown"' not in text


def test_a_gift_costs_nothing_a_wear_and_an_unworn_piece_has_no_such_cost(pages, closet):
    gift = add(closet, "Red hat", price=Decimal(0), currency="EUR")
    assert "a wear" not in pages.get(f"/closet/{gift.uid}/").text
    wear(closet, gift, 1)
    assert "0.00 EUR a wear" in pages.get(f"/closet/{gift.uid}/").text


def test_the_edit_form_is_still_taken_at_the_pieces_own_address(pages, closet):
    url = f"/closet/{add(closet, 'Blue jeans').uid}/"
    assert "is not a price" in pages.post(url, {"price": "sixty"}).text
    pages.post(url, {"size": "32"})
    assert Item.objects.get().size == "32"


@pytest.mark.parametrize(
    ("state", "asked"),
    [
        ("available", set()),
        ("loaned_out", {"lent_to", "lent_on"}),
        ("stored", {"place"}),
        ("retired", {"parted_as", "parted_on", "sold_for"}),
    ],
)
def test_each_state_asks_only_for_what_it_needs(pages, closet, state, asked):
    page = send(pages, add(closet, "Blue jeans"), "availability", availability=state)
    names = set(re.findall(r'<input [^>]*name="(\w+)"', page.text))
    assert names & {each.name for each in KEEPING} == asked | {"favorite"}


def test_storing_offers_the_places_in_use_the_fullest_first(pages, closet, stranger):
    add(stranger, "Red dress", place="Cellar")
    add(closet, "Old coat", place="Shed", availability="retired")
    bin_item(item=add(closet, "Old hat", place="Garage"))
    for place in ("Attic", "Loft", "Loft"):
        item = add(closet, "Red shorts", place=place, availability="stored")
    text = pages.get(f"/closet/{item.uid}/").text
    assert re.findall(r'<button class="chip" name="place" value="(\w+)"', text) == ["Loft", "Attic"]


@pytest.mark.parametrize(
    ("before", "sent", "told"),
    [
        ({}, {"lent_to": "Ana & Bo"}, "lent to Ana &amp; Bo"),
        ({"place": "Hall"}, {"availability": "stored", "place": "Loft"}, "stored (Loft)"),
        ({"place": "Hall"}, {"availability": "stored"}, "stored (Hall)"),
        ({"lent_to": "Ana"}, {"parted_as": "sold", "sold_for": "12.50"}, "sold"),
        ({"parted_as": "sold", "sold_for": Decimal(0)}, {"availability": "available"}, "available"),
        ({"availability": "retired"}, {"availability": "stored"}, "stored"),
        ({}, {"availability": "in_laundry"}, "in laundry"),
        ({"availability": "in_laundry"}, {"availability": "available"}, "available"),
    ],
)
def test_a_move_is_told_and_undone_without_a_trace(pages, closet, before, sent, told):
    item = add(closet, "Blue jeans", **before)
    former = read_keeping()
    page = send(pages, item, **sent)
    assert f"Blue jeans: {told}." in page.text
    assert read_keeping() != former
    undo(pages, page)
    assert read_keeping() == former
    assert not Wash.objects.exists()


def test_only_a_sale_has_a_price(pages, closet):
    send(pages, add(closet, "Blue jeans"), parted_as="given_away", sold_for="20")
    item = Item.objects.get()
    assert (item.availability, item.parted_on) == ("retired", closet.profile.today)
    assert item.sold_for is None


def test_a_refused_answer_keeps_what_was_typed_and_changes_nothing(pages, closet):
    page = send(pages, add(closet, "Blue jeans"), lent_to="Ana", lent_on="last spring")
    assert all(each in page.text for each in ('value="Ana"', "Enter a valid date"))
    assert Item.objects.get().availability == "available"


def test_the_heart_is_one_tap_each_way_and_touches_nothing_else(pages, closet):
    item = add(closet, "Blue jeans", place="Hall")
    former = read_keeping()
    assert 'name="favorite" value="False"' in send(pages, item, favorite="True").text
    assert read_keeping() == former | {"favorite": True}
    send(pages, item, favorite="False")
    assert read_keeping() == former


@pytest.mark.parametrize("notes", ["", "From Gran"])
def test_mending_leaves_a_dated_line_once_and_can_be_undone(pages, closet, notes):
    item = add(closet, "Blue jeans", repair="torn knee", notes=notes)
    former = read_keeping()
    page = send(pages, item, "mended")
    send(pages, item, "mended")
    line = rf"Mended on .*{closet.profile.today.year}: torn knee"
    assert re.fullmatch(f"{notes}\n{line}".strip(), read_keeping()["notes"])
    assert "Needs mending" not in page.text
    undo(pages, page)
    assert read_keeping() == former


def test_the_api_mends_unless_the_notes_are_full(api, closet):
    item = add(closet, "Blue jeans", repair="torn knee", notes="x" * MAX_NOTES)
    url = f"/api/v1/items/{item.uid}/mended/"
    assert api.post(url).status_code == 400
    Item.objects.update(notes="")
    mended = api.post(url).json()
    assert mended["repair"] is None
    assert mended["notes"].endswith(": torn knee")


def test_query_counts_stay_flat(pages, closet):
    def count_queries():
        with CaptureQueriesContext(connection) as queries:
            pages.get(f"/closet/{item.uid}/")
        return len(queries)

    wear(closet, item := add(closet, "Blue jeans"), 0)
    count_queries()
    few = count_queries()
    wear(closet, item, *range(1, 12))
    assert count_queries() == few
