import pytest
from django.db import transaction

from accounts.services.profile import update_profile
from styling.today.queries.request import load_stock
from tests.clothes import add
from wardrobe.models import KindRow
from wardrobe.services.bin import bin_item, destroy_items, restore_item
from wardrobe.services.items import update_item
from wardrobe.services.vocabulary import curate_row


@pytest.fixture
def load(closet, django_capture_on_commit_callbacks):
    def load_and_commit():
        with django_capture_on_commit_callbacks(execute=True):
            return {piece.name: piece for piece in load_stock(closet).by_id.values()}

    return load_and_commit


def test_only_what_changed_is_built_again(closet, load):
    add(closet, "White shirt")
    jeans = add(closet, "Blue jeans")
    before = load()
    update_item(item=jeans, changes={"availability": "stored"})
    after = load()
    assert after["White shirt"] is before["White shirt"]
    assert after["Blue jeans"].availability == "stored"


def test_binning_restoring_and_destroying_all_show(closet, load):
    shirt = add(closet, "White shirt")
    load()
    bin_item(item=shirt)
    assert load() == {}
    restore_item(item=shirt)
    assert list(load()) == ["White shirt"]
    destroy_items(closet=closet, items=[shirt])
    add(closet, "Blue jeans")
    assert list(load()) == ["Blue jeans"]


def test_the_dress_code_and_curation_reach_pieces_that_did_not_change(closet, load):
    add(closet, "Blue jeans")
    assert "work" not in load()["Blue jeans"].tags
    update_profile(closet=closet, changes={"dress_code": "casual"})
    assert "work" in load()["Blue jeans"].tags
    row = KindRow.objects.get(name="jeans")
    row.warmth = 5
    curate_row(row)
    assert load()["Blue jeans"].warmth == 5


def test_an_edit_that_was_rolled_back_is_not_kept(closet, load, django_capture_on_commit_callbacks):
    jeans = add(closet, "Blue jeans")
    with django_capture_on_commit_callbacks(execute=True), transaction.atomic():
        update_item(item=jeans, changes={"name": "Never saved"})
        load_stock(closet)
        transaction.set_rollback(True)
    update_item(item=jeans, changes={"name": "Black jeans"})
    assert list(load()) == ["Black jeans"]
