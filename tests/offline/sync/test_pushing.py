import uuid
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Plan
from offline.services.actions import ACTIONS
from tests.clothes import add
from tests.offline.sync.devices import SYNC, Device
from tests.people import connect
from tests.wardrobe.photos.pictures import as_file, draw_photo
from wardrobe.models import Item, Wash, Wear
from wardrobe.services.bin import bin_item, destroy_items
from wardrobe.services.items import update_item

HOUR, YEAR = timedelta(hours=1), timedelta(days=365)
SHIRT = {"name": "Shirt", "type": "top"}


@pytest.fixture
def shirt(closet):
    return add(closet, "White shirt")


@pytest.fixture
def phone(api, shirt):
    return Device(api)


@pytest.fixture
def laptop(api, shirt):
    return Device(api)


def reread(item):
    return Item.objects.get(pk=item.pk)


def send_photo(device, *, item_id, **values):
    sent = {"account": device.account, "id": uuid.uuid4(), "item_id": item_id, **values}
    return device.api.post(f"{SYNC}photos/", sent | {"photo": as_file(draw_photo())}, "multipart")


def test_edits_of_different_fields_both_survive(shirt, phone, laptop):
    assert {laptop.edit(shirt, size="M"), phone.edit(shirt, color="navy", ago=HOUR)} == {"applied"}
    assert (reread(shirt).color, reread(shirt).size) == ("navy", "M")


@pytest.mark.parametrize("skew", [timedelta(), 50 * YEAR, -50 * YEAR])
def test_the_later_edit_of_a_field_stands_whatever_a_clock_says(api, shirt, laptop, skew):
    phone = Device(api, skew=skew)
    laptop.edit(shirt, size="M", ago=HOUR)
    change = phone.make(
        "edit_item", item_id=shirt.uid, fields={"size": "S", "brand": "Alder"}, ago=2 * HOUR
    )
    (result,) = phone.push(change)
    assert (result["outcome"], list(result["errors"])) == ("overtaken", ["size"])
    assert (reread(shirt).size, reread(shirt).brand) == ("M", "Alder")

    assert (phone.edit(shirt, size="L"), reread(shirt).size) == ("applied", "L")
    assert (laptop.edit(shirt, size="XL"), reread(shirt).size) == ("applied", "XL")


def test_an_edit_from_the_future_yields_to_the_very_next(shirt, phone, laptop):
    phone.edit(shirt, size="S", ago=-YEAR)
    phone.do("edit_item", item_id=shirt.uid, fields={"brand": "A"}, edited_at=timezone.now() + YEAR)
    assert laptop.edit(shirt, size="M", brand="B") == "applied"


def test_a_clock_cannot_undo_the_order_that_a_device_knew(shirt, phone, laptop):
    phone.edit(shirt, size="S")
    assert phone.edit(shirt, size="M", ago=YEAR) == "applied"
    laptop.pull()
    assert (laptop.edit(shirt, size="L", ago=YEAR), reread(shirt).size) == ("applied", "L")


def test_an_old_edit_yields_to_a_page_and_a_kind_keeps_its_type(shirt, phone):
    update_item(item=shirt, changes={"kind": "blouse"})
    assert phone.edit(shirt, type="shoes", ago=HOUR) == "overtaken"
    assert (reread(shirt).type, reread(shirt).kind) == ("top", "blouse")


def test_an_edit_that_meets_a_deletion_waits_in_the_bin(api, shirt, phone):
    bin_item(item=shirt)
    Item.objects.update(binned_at=timezone.now() - timedelta(days=29))
    assert phone.edit(shirt, notes="Mended", ago=HOUR) == "in_bin"
    assert reread(shirt).binned_at > timezone.now() - HOUR
    assert api.post(f"/api/v1/items/{shirt.uid}/restore/").json()["notes"] == "Mended"


def test_an_old_deletion_yields_to_a_later_restoring(shirt, phone, laptop):
    laptop.do("delete_item", item_id=shirt.uid)
    laptop.do("restore_item", item_id=shirt.uid)
    assert phone.do("delete_item", item_id=shirt.uid, ago=HOUR) == "overtaken"
    assert reread(shirt).binned_at is None


def test_nothing_comes_back_from_the_dead(closet, shirt, phone):
    wear = {"wear_id": uuid.uuid4(), "item_ids": [shirt.uid], "date": closet.profile.today}
    phone.do("delete_wear", wear_id=wear["wear_id"])
    phone.do("record_wear", **wear)
    assert not Wear.objects.exists()

    destroy_items(closet=closet, items=[shirt])
    assert phone.edit(shirt, size="M") == "refused"
    assert phone.do("add_item", item_id=shirt.uid, fields=SHIRT) == "refused"
    assert send_photo(phone, item_id=shirt.uid).json()["results"][0]["outcome"] == "refused"
    assert not Item.objects.exists()


def test_a_change_that_is_sent_again_gets_its_first_answer_and_does_nothing(shirt, phone):
    changes = [
        phone.make("edit_item", item_id=shirt.uid, fields=fields)
        for fields in ({"size": "S"}, {"warmth": 9})
    ]
    first = phone.push(*changes)
    phone.edit(shirt, size="M")
    assert (phone.push(*changes), reread(shirt).size) == (first, "M")


def test_a_bad_change_is_refused_alone_with_its_cause(closet, shirt, phone):
    today, about, load = closet.profile.today, {"item_id": shirt.uid}, {"item_ids": [shirt.uid]}
    bad = {
        "action": phone.make("iron"),
        "colour": phone.make("edit_item", **about, fields={"colour": "red"}),
        "ab": phone.make("edit_item", **about, fields={"a\0b": 1}),
        "notes": phone.make("edit_item", **about, fields={"notes": "\0"}),
        "tags": phone.make("edit_item", **about, fields={"tags": [{}]}),
        "fields": phone.make("edit_item", **about, fields="red"),
        "linked_id": phone.make("edit_item", **about, fields={"linked_id": uuid.uuid4()}),
        "kind": phone.make("edit_item", **about, fields={"kind": "boots", "type": "top"}),
        "made_at": phone.make("delete_item", **about, made_at="yesterday"),
        "date": phone.make("finish_wash", **load, date=today + YEAR),
        "item_ids": phone.make("put_in_basket", item_ids=[uuid.uuid4()]),
        "entry_id": phone.make("tick_entry", entry_id=uuid.uuid4(), is_packed=True),
    }
    good = phone.make("edit_item", **about, fields={"size": "M"})
    *refusals, last = phone.push(*bad.values(), good)
    assert [(each["outcome"], *each["errors"]) for each in refusals] == [
        ("refused", name) for name in bad
    ]
    assert all(each["message"] for each in refusals)
    assert (last["outcome"], reread(shirt).size) == ("applied", "M")


def test_every_action_says_what_it_lacks(phone):
    results = phone.push(*(phone.make(name) for name in ACTIONS))
    assert {each["message"] for each in results} == {"This field is required."}


@pytest.mark.parametrize("changes", [[{"action": "undo_step"}], ["text"], [{}] * 201])
def test_a_push_that_cannot_be_answered_by_id_is_a_400(phone, changes):
    answer = phone.post(*changes)
    assert (answer.status_code, list(answer.json())) == (400, ["changes"])


def test_a_plan_s_limit_refuses_the_addition_and_not_the_edit(shirt, phone):
    Plan.objects.update_or_create(is_default=True, defaults={"name": "Small", "items": 1})
    assert phone.do("add_item", item_id=uuid.uuid4(), fields=SHIRT) == "refused"
    assert phone.edit(shirt, size="M") == "applied"


def test_a_push_for_another_account_changes_nothing(phone, stranger):
    phone.api = connect(stranger)
    for answer in (
        phone.post(phone.make("add_item", item_id=uuid.uuid4(), fields=SHIRT), cursor=None),
        send_photo(phone, item_id=uuid.uuid4()),
    ):
        assert (answer.status_code, answer.json()["code"]) == (409, "other_account")
    assert not Item.objects.of(stranger).exists()


def test_no_change_reaches_into_another_closet(shirt, stranger):
    outsider = Device(connect(stranger))
    assert outsider.edit(shirt, size="M") == "refused"
    outsider.do("delete_item", item_id=shirt.uid)
    assert (reread(shirt).size, reread(shirt).binned_at) == ("", None)


def test_a_session_pushes_with_the_token_that_its_pull_gave(closet):
    client = Client(enforce_csrf_checks=True)
    client.force_login(closet.owner)
    page = client.get(f"{SYNC}changes/").json()
    sent = (f"{SYNC}changes/", {"account": page["account"]["id"], "changes": []})
    answers = [
        client.post(*sent, content_type="application/json", headers=headers).status_code
        for headers in ({}, {"X-CSRFToken": page["csrf_token"]})
    ]
    assert answers == [403, 200]


def test_the_same_wear_from_two_devices_is_one_that_either_can_undo(closet, shirt, phone, laptop):
    ids, wear = [uuid.uuid4(), uuid.uuid4()], {"item_ids": [shirt.uid]}
    for device, id in zip((phone, laptop), ids, strict=True):
        device.do("record_wear", wear_id=id, date=closet.profile.today, **wear)
    assert Wear.objects.count() == 1
    laptop.do("delete_wear", wear_id=ids[1])
    assert not Wear.objects.exists()


def test_a_photo_that_is_known_passes_later_edits_to_its_item(phone):
    first, second = uuid.uuid4(), uuid.uuid4()
    for id in (first, second):
        send_photo(phone, item_id=id)
    phone.do("edit_item", item_id=second, fields={"size": "M"})
    assert Item.objects.filter(cover__isnull=False).values_list("uid", "size").get() == (first, "M")


def test_a_photo_of_a_deleted_item_joins_it_in_the_bin(shirt, phone):
    bin_item(item=shirt)
    assert send_photo(phone, item_id=shirt.uid).json()["results"][0]["outcome"] == "in_bin"
    assert (bool(reread(shirt).binned_at), shirt.photos.count()) == (True, 1)


def test_a_wash_goes_ahead_without_what_has_since_been_lent(closet, shirt, phone):
    lent = add(closet, "Blue shirt", availability="loaned_out")
    phone.do("finish_wash", item_ids=[shirt.uid, lent.uid], date=closet.profile.today)
    assert [wash.item for wash in Wash.objects.all()] == [shirt]
