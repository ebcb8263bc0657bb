from datetime import timedelta
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.utils import timezone

from accounts.models import Tombstone
from shopping.models import Wish
from shopping.queries.wishes import add_up_prices, list_wishes
from shopping.services.rows import purge_removed, set_removed
from shopping.services.wishes import add_product, buy_wish, undo_purchase, update_wish
from tests.shopping.things import draw_picture, wish_for
from wardrobe.models import Item
from wardrobe.services.store import read_file
from wardrobe.services.uploads import add_item_from_photo


def test_a_name_is_enough_to_tell_kind_and_colour(closet):
    wish = wish_for(closet, "Navy blazer")

    assert (wish.category, wish.kind, wish.color) == ("outerwear", "blazer", "navy")
    assert (wish.priority, wish.added_on) == ("medium", closet.profile.today)


def test_a_category_may_be_given_as_a_kind(closet):
    wish = wish_for(closet, "Something for the rain", category="Boots")

    assert (wish.category, wish.kind) == ("shoes", "boots")


def test_another_category_drops_a_kind_that_no_longer_fits(closet):
    wish = update_wish(wish=wish_for(closet, "Boots"), changes={"category": "dress"})

    assert (wish.category, wish.kind) == ("dress", "")


@pytest.mark.parametrize(
    ("field", "changes"),
    [
        ("name", {"name": ""}),
        ("priority", {"priority": "urgent"}),
        ("category", {"category": "furniture"}),
        ("kind", {"kind": "boots", "category": "dress"}),
        ("source_url", {"source_url": "ftp://shop.example/boots"}),
    ],
)
def test_a_bad_value_is_refused_by_its_name(closet, field, changes):
    with pytest.raises(ValidationError) as refusal:
        update_wish(wish=wish_for(closet, "Boots"), changes=changes)

    assert list(refusal.value.message_dict) == [field]


def test_the_list_starts_with_the_highest_priority_and_keeps_currencies_apart(closet):
    wish_for(closet, "Belt", priority="low", price=Decimal(20), currency="EUR")
    wish_for(closet, "Coat", priority="high", price=Decimal(200), currency="EUR")
    wish_for(closet, "Hat", price=Decimal(30), currency="GBP")

    wishes = list_wishes(closet)

    assert [wish.name for wish in wishes] == ["Coat", "Hat", "Belt"]
    assert add_up_prices(wishes) == {"EUR": 220, "GBP": 30}


def test_buying_twice_moves_a_wish_into_the_closet_once(closet):
    wish = wish_for(closet, "Blue jeans", price=Decimal(80), currency="EUR", tags=["travel"])

    item = buy_wish(wish=wish)

    assert buy_wish(wish=wish) == item == Item.objects.get()
    assert (item.kind, item.color, item.price, item.currency) == ("jeans", "blue", 80, "EUR")
    assert item.purchased_on == closet.profile.today
    assert {"casual", "travel"} <= set(item.tags)
    assert list_wishes(closet) == []


def test_a_bought_picture_goes_through_the_photo_intake(closet):
    item = buy_wish(wish=wish_for(closet, "The one from the window", picture=draw_picture()))

    assert item.classification_status == "pending"
    assert item.cover.upload


def test_a_wish_of_no_kind_and_no_picture_cannot_be_bought(closet):
    with pytest.raises(ValidationError, match="what kind"):
        buy_wish(wish=wish_for(closet, "The one from the window"))

    assert len(list_wishes(closet)) == 1


def test_an_undone_purchase_can_be_made_again(closet):
    wish = wish_for(closet, "Boots", picture=draw_picture())
    item = buy_wish(wish=wish)

    undo_purchase(wish=wish)

    assert (list_wishes(closet), Item.objects.kept().count()) == ([wish], 0)
    assert buy_wish(wish=wish) == item == Item.objects.kept().get()


def test_an_undo_leaves_an_item_that_the_closet_already_had(closet):
    wish = wish_for(closet, "Boots", picture=draw_picture())
    with default_storage.open(wish.picture) as file:
        owned, _ = add_item_from_photo(closet=closet, data=file.read())
    buy_wish(wish=wish)

    undo_purchase(wish=wish)

    assert Item.objects.kept().get() == owned


def test_a_wish_removed_long_ago_goes_with_its_picture(closet, django_capture_on_commit_callbacks):
    old, recent = wish_for(closet, "Boots", picture=draw_picture()), wish_for(closet, "Hat")
    set_removed(recent, is_removed=True)
    Wish.objects.filter(pk=old.pk).update(removed_at=timezone.now() - timedelta(days=31))

    with django_capture_on_commit_callbacks(execute=True):
        purge_removed()

    assert Wish.objects.get() == recent
    assert Tombstone.objects.get().uid == old.uid
    assert not default_storage.exists(old.picture)


@pytest.mark.parametrize("availability", ["available", "retired"])
def test_buying_a_piece_again_adds_another_though_its_picture_is_the_same(closet, availability):
    first, second = (wish_for(closet, "Boots", picture=draw_picture()) for _ in range(2))
    old = buy_wish(wish=first, changes={"availability": availability})

    new = buy_wish(wish=second)
    linked = add_product(closet=closet, fields={"name": "Boots"}, picture=read_file(first.picture))

    assert (len({old, new, linked}), new.availability) == (3, "available")
    undo_purchase(wish=second)
    assert {*Item.objects.kept()} == {old, linked}
