"""Underwear and nightwear, and kinds of one's own whose word the vocabulary knows."""

import pytest

from lab.evaluation.closets import VOCABULARY
from styling import engine
from styling.engine.request import WishlistEntry
from styling.engine.result import Gap
from styling.today.queries.request import load_stock
from tests.clothes import add
from tests.styling.engine.wardrobes import ask, dress
from tests.transfer.files import send_file
from wardrobe.models import CustomKind, Item, KindRow, Photo
from wardrobe.queries.items import describe_item
from wardrobe.services.guesses import apply_guess
from wardrobe.services.items import update_item
from wardrobe.services.vocabulary import install_shipped_vocabulary
from wardrobe.vocabulary.terms import ItemType, Occasion

BY_HAND = "/closet/add/by-hand/"
SHORT_OF_A_BOTTOM = ("White shirt", "White trainers")


def upgrade():
    KindRow.objects.filter(name="underwear").delete()
    install_shipped_vocabulary()


def build(name, type, **fields):
    return engine.build_piece(
        vocabulary=VOCABULARY, id=name, name=name, type=ItemType(type), **fields
    )


def place(item):
    item.refresh_from_db()
    return describe_item(item).kind.slot


def test_the_underwear_sheet_is_kept_whole_and_only_its_clothes_are_worn(api, closet, shared):
    send_file(api, (shared / "samples/field/underwear.csv").read_bytes())
    pieces = load_stock(closet).by_id.values()
    assert [each.kind.name for each in sorted(pieces, key=lambda e: e.name) if not each.tags] == [
        *("bra", "underwear", "pyjamas", "socks", "swim shorts")
    ]
    result = dress(*pieces, occasion="casual", temp_f=95)
    assert (len(pieces), len(result.outfit)) == (10, 3)
    assert "blue jeans" in result.summary


@pytest.mark.parametrize(
    ("name", "type", "kind"),
    [
        ("Boxer shorts", "bottom", "underwear"),
        ("Pyjama pants", "bottom", "pyjamas"),
        ("Running socks", "activewear", "socks"),
        ("Black lace bra", "top", "bra"),
        ("Silk dressing gown", "dress", "dressing gown"),
        ("Sports bra", "activewear", "sports bra"),
        ("Sock boots", "shoes", "boots"),
        ("Vest top with built-in bra", "top", "tank top"),
        ("Navy with gold buttons blazer", "outerwear", "blazer"),
    ],
)
def test_a_name_tells_underwear_from_clothes(closet, name, type, kind):
    assert add(closet, name, type=type).kind == kind


@pytest.mark.parametrize("occasion", Occasion)
def test_underwear_is_not_worn_swapped_in_or_offered_whatever_its_tags(occasion):
    tagged = [
        build(name, type, tags=list(Occasion), always_worn=True)
        for name, type in [("Boxer shorts", "bottom"), ("Pyjamas", "top"), ("Socks", "accessory")]
    ]
    wish = WishlistEntry(name="Boxer shorts", category="bottom")
    result = dress(*SHORT_OF_A_BOTTOM, *tagged, occasion=occasion, wishlist=(wish,))
    assert set(result.item_ids) <= set(SHORT_OF_A_BOTTOM)
    assert Gap.BOTTOM in result.gaps
    assert not [line for line in result.trail if "Boxer" in line.text and "close" in line.text]
    request = ask("Blue jeans", "Black belt", *tagged, occasion=occasion)
    for leaving in ("Blue jeans", "Black belt"):
        assert engine.rank_swaps(request, ["Blue jeans", "Black belt"], leaving) == ()
    assert engine.explain_absence(request, [], "Socks").line.rule_id.endswith("rules#R9")


def test_pinned_underwear_takes_no_garments_place():
    closet = (*SHORT_OF_A_BOTTOM, "Blue jeans", "Boxer shorts")
    assert set(dress(*closet, occasion="casual", pinned_ids=("Boxer shorts",)).item_ids) == {
        *closet
    }


def test_a_name_beats_a_photo_that_was_taken_for_shorts(closet):
    item = add(closet, "Blue", type="bottom")
    guess = {"kind": "shorts", "type": "bottom", "probability": 0.9}
    item.cover = Photo.objects.create(closet=closet, item=item, guesses=[guess])
    apply_guess(item)
    item.save()
    assert item.kind == "shorts"
    item = update_item(item=item, changes={"name": "Blue boxer shorts"})
    assert item.kind == "underwear"
    apply_guess(item)
    assert item.kind == "underwear"


def test_an_upgrade_mends_inferred_kinds_and_leaves_chosen_ones(closet):
    add(closet, "Boxer shorts", type="bottom")
    add(closet, "Pyjama shorts", kind="shorts")
    Item.objects.update(kind="shorts")
    upgrade()
    assert list(Item.objects.order_by("pk").values_list("kind", flat=True)) == [
        *("underwear", "shorts")
    ]


@pytest.mark.parametrize("word", ["Underwear", "Boxers", "Lucky boxers"])
def test_underwear_as_a_kind_of_ones_own_is_still_underwear(pages, closet, word):
    pages.post(BY_HAND, {"new_kind": word, "slot": "lower"})
    add(closet, "Boxer shorts", type="bottom")
    assert [piece.kind.is_private for piece in load_stock(closet).by_id.values()] == [True, True]


@pytest.mark.parametrize(
    ("word", "slot"), [("Dirndl", "one_piece"), ("Waders", "lower"), ("Jumper", "one_piece")]
)
def test_a_kind_of_ones_own_keeps_its_word(pages, word, slot):
    for _ in range(2):
        pages.post(BY_HAND, {"new_kind": word, "slot": slot, "color": "green"})
    assert {(each.name, place(each)) for each in Item.objects.all()} == {
        (f"Green {word.lower()}", slot)
    }
    assert CustomKind.objects.count() == 1


def test_a_shirt_worn_as_a_jacket_leaves_other_shirts_alone(pages, closet):
    before = add(closet, "White shirt")
    pages.post(BY_HAND, {"new_kind": "Shirt", "slot": "jacket", "color": "green"})
    own, after = Item.objects.get(name="Green shirt"), add(closet, "Blue shirt")
    assert [place(each) for each in (before, own, after)] == ["upper", "jacket", "upper"]


def test_an_own_kind_moves_with_its_only_item_and_never_takes_another_along(closet):
    first = add(closet, "Red happi", slot="coat")
    assert update_item(item=first, changes={"slot": "jacket"}).kind == "happi"
    second = add(closet, "Blue happi", slot="one_piece")
    assert [place(first), place(second)] == ["jacket", "one_piece"]


def test_an_upgrade_gives_back_the_shirts_that_an_own_kind_took(closet):
    shirt, own = add(closet, "White shirt"), add(closet, "Green shirt")
    Item.objects.filter(pk=own.pk).update(type="outerwear")
    CustomKind.objects.create(closet=closet, name="shirt", type="outerwear", slot="jacket")
    upgrade()
    assert [place(shirt), place(own)] == ["upper", "jacket"]
