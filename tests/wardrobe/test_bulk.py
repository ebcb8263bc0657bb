from datetime import timedelta

import pytest
from django.contrib.messages import get_messages
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Plan
from accounts.services.profile import update_profile
from tests.clothes import add
from wardrobe.models import BulkChange, Item, Wash
from wardrobe.queries.items import describe_item
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.bin import bin_item
from wardrobe.services.bulk import UNDO_LIFE
from wardrobe.services.items import build_item, update_item
from wardrobe.services.wears import record_wear

BULK = "/api/v1/items/bulk/"


@pytest.fixture
def pieces(closet):
    return [add(closet, name, size="S") for name in ("White shirt", "Blue shorts", "Black parka")]


def change(api, items, **fields):
    return api.post(BULK, {"ids": [item.uid for item in items], "set": fields})


def read(*names):
    return list(Item.objects.order_by("pk").values_list(*names, flat=len(names) == 1))


def copy_items():
    rows = Item.objects.order_by("pk").values()
    return [{name: row[name] for name in row.keys() - {"change", "last_edits"}} for row in rows]


def undo(pages, answer):
    return pages.post(list(get_messages(answer.wsgi_request))[-1].extra_tags)


@pytest.mark.parametrize(
    "fields",
    [
        {"availability": "stored", "place": "Loft"},
        {"color": "navy", "tags": ["work"], "season": ["winter"], "size": None},
        {"price": "9.90", "purchased_on": "2024-03-25", "favorite": True},
        {"kind": "dirndl", "slot": "one_piece"},
        {"lent_to": "Sam"},
        {"parted_as": "sold", "sold_for": "5"},
        {"is_binned": True},
    ],
    ids=lambda fields: next(iter(fields)),
)
def test_undo_takes_back_a_change_and_all_that_followed_from_it(pieces, api, closet, fields):
    before, last = copy_items(), max(read("change"))
    answer = change(api, pieces[:2], **fields).data
    assert answer["changed"] == 2
    assert [old != new for old, new in zip(before, copy_items(), strict=True)] == [
        True,
        True,
        False,
    ]
    assert [each > last for each in read("change")] == [True, True, False]
    assert api.post(answer["undo"]).data == {"changed": 2}
    assert copy_items() == before
    assert api.post(answer["undo"]).status_code == 404


def test_undo_leaves_what_was_changed_since(pieces, api):
    answer = change(api, pieces, size="L", brand="Alder").data
    update_item(item=pieces[0], changes={"size": "XL"})
    api.post(answer["undo"])
    assert read("size", "brand") == [("XL", ""), ("S", ""), ("S", "")]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"warmth": 9}, "parka"),
        ({"colour": "red"}, "colour"),
        ({"type": "top", "kind": "boots"}, "belongs"),
    ],
)
def test_a_bad_value_changes_nothing(pieces, api, fields, words):
    before = copy_items()
    answer = change(api, pieces, size="L", **fields)
    assert (answer.status_code, copy_items()) == (400, before)
    assert words in answer.text


def test_a_piece_in_the_bin_or_in_another_closet_stops_them_all(pieces, api, stranger):
    bin_item(item=pieces[2])
    for odd in (pieces[2], add(stranger, "Red hat")):
        assert change(api, [pieces[0], odd], size="L").status_code == 400
    assert "L" not in read("size")


def test_undo_cannot_bring_back_more_than_the_plan_holds(pieces, api):
    answer = change(api, pieces, is_binned=True).data
    Plan.objects.update(items=2)
    assert api.post(answer["undo"]).status_code == 400
    assert not Item.objects.kept().exists()


def test_leaving_the_basket_is_a_wash_that_undo_forgets(pieces, api):
    change(api, pieces, availability="in_laundry")
    answer = change(api, pieces, availability="available").data
    assert Wash.objects.count() == 3
    api.post(answer["undo"])
    assert (Wash.objects.count(), set(read("availability"))) == (0, {"in_laundry"})


def test_searching_sorting_and_changing_take_as_many_queries_for_500_as_for_5(closet, api, pages):
    def count_queries(size):
        changes = {"name": "Blue shirt", "kind": "shirt"}
        vocabulary = load_vocabulary(closet)
        items = [
            build_item(closet=closet, changes=changes, vocabulary=vocabulary) for _ in range(size)
        ]
        Item.create_all(closet, items)
        with CaptureQueriesContext(connection) as queries:
            api.get("/api/v1/items/", {"q": "blue shirts", "sort": "-wears"})
            pages.get(reverse("closet"), {"q": "blue", "sort": "cost_per_wear"})
            answer = change(api, items, availability="stored", place="Loft", tags=["work"]).data
            assert answer["changed"] == api.post(answer["undo"]).data["changed"] == size
        return len(queries)

    count_queries(1)
    assert count_queries(5) == count_queries(500)


def test_all_that_match_but_one_are_stored_with_one_undo(pieces, pages, closet):
    add(closet, "Blue jeans"), add(closet, "Blue hat", availability="retired")
    sent = {"matching": "q=blue", "ids": pieces[1].uid, "action": "stored", "place": "Loft"}
    answer = pages.post(reverse("change_many"), sent)
    assert read("place") == ["", "", "", "Loft", ""]
    undo(pages, answer)
    assert read("availability") == [*["available"] * 4, "retired"]


def test_the_form_sets_what_is_filled_in_and_nothing_else(pieces, pages, closet):
    update_profile(closet=closet, changes={"currency": "EUR"})
    ids = {"ids": " ".join(str(item.uid) for item in pieces[:2])}
    form = pages.post(reverse("change_many"), ids | {"action": "edit"}).context["form"]
    blank = {name: "" for name in form.fields if form[name].widget_type in ("text", "select")}
    sent = blank | ids | {"action": "save", "shown": "{}", "brand": "Alder", "emptied": "size"}
    pages.post(reverse("change_many"), sent)
    assert read("brand", "size", "currency", "kind") == [
        ("Alder", "", "", "shirt"),
        ("Alder", "", "", "shorts"),
        ("", "S", "", "parka"),
    ]


@pytest.mark.parametrize(
    ("sent", "tags"),
    [({"other_tags": "linen"}, ["work", "linen"]), ({"tags": ["formal"]}, ["gift", "formal"])],
)
def test_the_form_keeps_the_half_of_the_tags_that_is_left_blank(pages, closet, sent, tags):
    shirt = add(closet, "White shirt", tags=["work", "gift"])
    blank = {"ids": shirt.uid, "action": "save", "shown": "{}", "other_tags": ""}
    pages.post(reverse("change_many"), blank | sent)
    assert read("tags") == [tags]


def test_washing_all_that_match_leaves_what_is_not_to_hand(pieces, pages):
    update_item(item=pieces[0], changes={"lent_to": "Sam"})
    update_item(item=pieces[1], changes={"availability": "stored", "place": "Loft"})
    answer = pages.post(reverse("change_many"), {"matching": "", "action": "in_laundry"})
    assert read("availability") == ["loaned_out", "stored", "in_laundry"]
    [toast] = get_messages(answer.wsgi_request)
    assert toast.message == "Changed 1 piece. Left 2 that are not to hand."


def test_a_value_that_a_piece_has_already_is_no_change(pieces, api):
    assert change(api, pieces, availability="available").data["changed"] == 0


def test_undo_takes_back_a_price_without_its_cents(pieces, api):
    api.post(change(api, pieces, price="9").data["undo"])
    assert read("price") == [None] * 3


def test_undo_ends_after_a_day(pieces, api):
    answer = change(api, pieces, size="M").data
    BulkChange.objects.update(created_at=F("created_at") - UNDO_LIFE)
    assert api.post(answer["undo"]).status_code == 400
    assert read("size") == ["M"] * 3


def test_a_seasonal_swap_puts_away_and_brings_out_together(pieces, pages, api, closet):
    _shirt, shorts, parka = pieces
    sandals = add(closet, "Tan sandals")
    record_wear(closet=closet, items=[sandals], on=closet.profile.today - timedelta(days=3))
    update_item(item=parka, changes={"availability": "stored", "place": "Cellar"})
    swap = api.get("/api/v1/items/swap/", {"season": "winter"}).data
    assert (swap["put_away"], swap["bring_out"]) == ([str(shorts.uid)], [str(parka.uid)])
    sent = {"away": swap["put_away"], "out": swap["bring_out"], "place": "Loft"}
    answer = pages.post(reverse("seasonal_swap"), sent)
    assert read("availability", "place")[1:3] == [("stored", "Loft"), ("available", "")]
    undo(pages, answer)
    assert read("availability", "place")[1:3] == [("available", ""), ("stored", "Cellar")]


def test_the_season_ahead_follows_the_hemisphere(api, closet):
    seasons = []
    for latitude in (50, -35):
        update_profile(closet=closet, changes={"latitude": latitude, "longitude": 0})
        seasons.append(api.get("/api/v1/items/swap/").data["season"])
    assert sorted(seasons) == ["summer", "winter"]


def test_lending_and_parting_follow_availability_both_ways(pieces, closet):
    def edit(**changes):
        item = update_item(item=pieces[0], changes=changes)
        return item.availability, item.lent_to, item.lent_on, item.parted_as, item.parted_on

    today = closet.profile.today
    assert edit(lent_to="Sam") == ("loaned_out", "Sam", today, "", None)
    assert edit(parted_as="given_away") == ("retired", "", None, "given_away", today)
    assert edit(availability="available") == ("available", "", None, "", None)


def test_identical_pieces_last_that_many_times_longer_between_washes(closet):
    update_profile(closet=closet, changes={"tracks_laundry": True})
    tees = add(closet, "White T-shirt", quantity=3)
    assert describe_item(tees).wash_limit == 3
    record_wear(closet=closet, items=[tees])
    assert read("availability") == ["available"]
