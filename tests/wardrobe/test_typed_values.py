"""What a person types or ticks is taken as they meant it."""

from decimal import Decimal

import pytest

from accounts.services.profile import update_profile
from shopping.models import Wish
from tests.clothes import add
from tests.shopping.things import wish_for
from wardrobe.models import Item, Photo
from wardrobe.services.items import update_item


def fill(pages, path, **changes):
    """Opens the form now, and returns the way to send it later."""
    form = pages.get(path).context["form"]
    shown = {field.name: field.value() for field in form if field.value() is not None}
    return lambda: pages.post(path, shown | changes)


@pytest.mark.parametrize(
    ("typed", "price", "currency"),
    [
        ("€60", "60", "EUR"),
        ("49,90\N{NO-BREAK SPACE}€", "49.90", "EUR"),
        ("£1,299.00", "1299", "GBP"),
        ("$15", "15", "CAD"),
        ("0", "0", "CAD"),
    ],
)
def test_a_price_may_be_typed_with_its_sign(pages, closet, typed, price, currency):
    update_profile(closet=closet, changes={"currency": "CAD"})
    item, wish = add(closet, "Shirt", price=1), wish_for(closet, "Boots", price=1)
    fill(pages, f"/closet/{item.uid}/edit/", price=typed)()
    fill(pages, f"/wishlist/{wish.uid}/", price=typed)()
    fill(pages, "/closet/add/by-hand/", kind="jeans", price=typed)()
    fill(pages, "/wishlist/add/", name="Hat", price=typed)()
    rows = [*Item.objects.all(), *Wish.objects.all()]
    assert [(row.price, row.currency) for row in rows] == [(Decimal(price), currency)] * 4


@pytest.mark.parametrize("typed", ["cheap", "-5", "€60 or so", "9" * 11, "9999999999.999", "NaN"])
def test_what_is_no_price_is_refused_and_kept_in_the_form(pages, typed):
    page = pages.post("/closet/add/by-hand/", {"kind": "jeans", "price": typed})
    assert list(page.context["form"].errors) == ["price"]
    assert f'value="{typed}"' in page.text


def test_clearing_the_colour_goes_back_to_the_photos(pages, closet):
    item = add(closet, "Shirt", color="red")
    seen = [{"name": "navy", "basic": "blue", "hex": "#1f2a44", "weight": 1.0}]
    item.cover = Photo.objects.create(closet=closet, item=item, colors=seen)
    item.save()
    fill(pages, f"/closet/{item.uid}/edit/", color="")()
    item.refresh_from_db()
    assert (item.colors, "color" in item.set_by_person) == (seen, False)


def test_a_form_keeps_the_tags_that_were_added_after_it_opened(pages, closet):
    item = add(closet, "Shirt", tags=["work"])
    send = fill(pages, f"/closet/{item.uid}/edit/", tags=["dinner"])
    update_item(item=item, changes={"tags": ["work", "holiday"]})
    send()
    assert Item.objects.get().tags == ["holiday", "dinner"]


def test_basics_says_what_is_owned_and_replaces_what_is_retired(pages):
    path = "/closet/add/basics/"
    owned, retired = (each.item.name for each in pages.get(path).context["basics"][:2])
    pages.post(path, {"basic": [owned, retired]})
    update_item(item=Item.objects.get(name=retired), changes={"availability": "retired"})
    assert pages.get(path).text.count("In your closet") == 1
    page = pages.post(path, {"basic": [owned, retired]}, follow=True)
    assert f"Added 1 piece. Already in your closet: {owned}." in page.text
