"""A closet from before a kind was shipped gains it, and keeps all that its owner set."""

import pytest

from tests.clothes import add
from wardrobe.models import CustomKind, Item, KindRow
from wardrobe.queries.items import describe_item
from wardrobe.services.items import update_item
from wardrobe.services.vocabulary import delete_row, install_shipped_vocabulary

ARRIVING = ("hiking boots", "ski jacket", "waistcoat", "tights", "sari", "dungarees", "clutch")


@pytest.fixture
def earlier(closet):
    for row in KindRow.objects.filter(name__in=ARRIVING):
        delete_row(row)
    return closet


def upgrade(item):
    install_shipped_vocabulary()
    return describe_item(Item.objects.get(pk=item.pk))


@pytest.mark.parametrize(
    ("name", "type", "kind", "trait"),
    [
        ("Brown hiking boots", "shoes", "hiking boots", "trail"),
        ("Red ski jacket", "outerwear", "ski jacket", "ski"),
        ("Tweed waistcoat", "top", "waistcoat", "tweed"),
        ("Black tights", "bottom", "tights", "on_legs"),
    ],
)
def test_only_the_kind_changes(earlier, name, type, kind, trait):
    stated = {"formality": "business", "tags": ["work", "mine"], "season": ["winter"], "warmth": 1}
    item = add(earlier, name, type=type, color="plum", notes="From Gran", **stated)
    before = Item.objects.values().get()
    assert item.kind != kind

    described = upgrade(item)

    assert Item.objects.values().get() == before | {"kind": kind}
    assert trait in described.traits
    assert (described.formality, described.tags) == ("business", ("work", "mine"))


def test_a_kind_that_was_chosen_stays_and_the_piece_still_gains_traits(earlier):
    described = upgrade(add(earlier, "Sequin clutch", kind="bag"))
    assert (described.kind.name, "sparkly" in described.traits) == ("bag", True)


def test_a_kind_of_one_s_own_gains_what_the_shipped_one_knows(earlier):
    item = add(earlier, "Wedding one", kind="sari", slot="one_piece")
    assert "traditional" not in describe_item(item).traits
    described = upgrade(item)
    assert (described.kind.name, "traditional" in described.traits) == ("sari", True)


def test_a_kind_of_one_s_own_is_still_worn_where_its_owner_put_it(earlier):
    first = add(earlier, "Blue ones", kind="dungarees", slot="one_piece")
    second = add(earlier, "Red ones", kind="dungarees")
    second = update_item(item=second, changes={"type": "bottom"})
    assert (second.kind, CustomKind.objects.count()) == ("dungarees", 1)
    assert [upgrade(each).kind.slot for each in (first, second)] == ["one_piece"] * 2
