"""A change that was made long ago and arrives now undoes nothing that happened in between."""

import uuid
from datetime import timedelta

import pytest

from styling.agenda.trips import PackingEntry, Trip
from styling.planning.services.trips import tick_entry
from styling.planning.services.week import lock_day, plan_week
from styling.today.models import Choice, PickedWeather, Rejection
from styling.today.services import choices
from tests.clothes import add
from tests.offline.sync.devices import Device
from tests.offline.sync.test_pushing import HOUR, reread, send_photo
from wardrobe.models import Item, Wash
from wardrobe.queries.wears import list_washables
from wardrobe.services import laundry
from wardrobe.services.items import update_item
from wardrobe.services.wears import record_wear

KEY = "work:smart_casual"


@pytest.fixture
def shirt(closet):
    laundry.configure_laundry(closet=closet, tracks_laundry=True)
    return add(closet, "White shirt", tags=["work", "gift"], wears_between_washes=1)


@pytest.fixture
def jeans(closet):
    return add(closet, "Blue jeans", type="bottom")


@pytest.fixture
def phone(api, shirt, jeans):
    return Device(api)


@pytest.fixture
def laptop(api, shirt, jeans):
    return Device(api)


@pytest.fixture
def today(closet):
    return closet.profile.today


def test_a_piece_that_was_washed_since_stays_out_of_the_basket(closet, shirt, jeans, phone):
    laundry.finish_wash(closet=closet, items=[shirt])
    (result,) = phone.push(phone.make("put_in_basket", item_ids=[shirt.uid, jeans.uid], ago=HOUR))
    assert (result["outcome"], "White shirt" in result["message"]) == ("overtaken", True)
    assert (reread(shirt).availability, reread(jeans).availability) == ("available", "in_laundry")
    assert phone.edit(shirt, availability="in_laundry", ago=HOUR) == "overtaken"
    phone.do("undo_wash", item_ids=[shirt.uid], date=closet.profile.today, ago=HOUR)
    assert (reread(shirt).availability, Wash.objects.count()) == ("available", 1)
    assert phone.do("put_in_basket", item_ids=[shirt.uid]) == "applied"


def test_an_old_wash_is_recorded_and_leaves_what_was_worn_since(closet, shirt, phone, today):
    record_wear(closet=closet, items=[shirt])
    assert phone.do("take_out_of_basket", item_ids=[shirt.uid], ago=HOUR) == "overtaken"
    assert phone.do("finish_wash", item_ids=[shirt.uid], date=today, ago=HOUR) == "overtaken"
    (washable,) = list_washables(closet, [shirt])
    assert (washable.cycle.is_in_basket, washable.cycle.wears, Wash.objects.count()) == (True, 1, 1)


def test_an_old_wear_does_not_soil_what_was_washed_since(closet, shirt, phone, today):
    laundry.finish_wash(closet=closet, items=[shirt])
    phone.do("record_wear", wear_id=uuid.uuid4(), item_ids=[shirt.uid], date=today, ago=HOUR)
    (washable,) = list_washables(closet, [shirt])
    assert (washable.cycle.is_in_basket, washable.cycle.wears) == (False, 0)


def test_laundry_yields_to_an_edit_and_goes_by_when_it_was_done(shirt, jeans, phone, laptop):
    update_item(item=jeans, changes={"availability": "in_laundry"})
    assert phone.do("take_out_of_basket", item_ids=[jeans.uid], ago=HOUR) == "overtaken"
    laptop.do("put_in_basket", item_ids=[shirt.uid], ago=2 * HOUR)
    assert phone.do("take_out_of_basket", item_ids=[shirt.uid], ago=HOUR) == "applied"
    assert (reread(shirt).availability, reread(jeans).availability) == ("available", "in_laundry")


def test_an_old_loan_yields_to_a_later_move_of_the_piece(shirt, phone, laptop):
    laptop.do("put_in_basket", item_ids=[shirt.uid])
    loan = {"item_id": shirt.uid, "fields": {"lent_to": "Sam"}, "ago": HOUR}
    assert phone.do("edit_item", **loan) == "overtaken"
    assert (reread(shirt).availability, reread(shirt).lent_to) == ("in_laundry", "")


def test_no_old_change_moves_a_day_that_was_locked_since(closet, shirt, jeans, phone, today):
    add(closet, "Brown loafers", type="shoes")
    other, on = add(closet, "Blue shirt"), today + timedelta(days=1)
    plan_week(closet=closet, start=today)
    day = {"date": on, "key": Choice.objects.get(date=on).key, "ago": HOUR}
    # The phone has the last word until the lock.
    phone.do("settle_outfit", item_ids=[shirt.uid, jeans.uid], **day | {"ago": timedelta()})
    lock_day(closet=closet, on=on, is_locked=True)
    locked = Choice.objects.filter(date=on).values().get()

    rejection = {"item_id": shirt.uid, "outfit_ids": [shirt.uid], "is_permanent": True}
    assert {
        phone.do("settle_outfit", item_ids=[other.uid, jeans.uid], **day),
        phone.do("reject_piece", **rejection, **day),
        phone.do("undo_step", **day),
        phone.do("start_over", **day),
    } == {"overtaken"}
    assert (Choice.objects.filter(date=on).values().get(), locked["is_locked"]) == (locked, True)
    assert Rejection.objects.values_list("is_permanent", "choice").get() == (True, None)


def test_an_old_outfit_does_not_come_back_after_starting_over(closet, shirt, phone, today):
    choices.settle_outfit(closet=closet, on=today, key=KEY, item_ids=[str(shirt.uid)])
    choices.start_over(closet=closet, on=today, key=KEY)
    phone.do("settle_outfit", date=today, key=KEY, item_ids=[shirt.uid], ago=HOUR)
    assert Choice.objects.get().is_blank


def test_an_undo_takes_back_only_a_step_that_its_device_knew(shirt, jeans, phone, laptop, today):
    day = {"date": today, "key": KEY}
    phone.do("settle_outfit", item_ids=[shirt.uid], **day)
    seen = Choice.objects.get().change
    laptop.do("settle_outfit", item_ids=[jeans.uid], **day)
    assert phone.do("undo_step", seen=seen, **day) == "overtaken"
    assert phone.do("undo_step", seen=Choice.objects.get().change, **day) == "applied"
    assert Choice.objects.get().item_ids == [str(shirt.uid)]


def test_old_weather_and_old_ticks_yield(closet, phone, today):
    trip = Trip(closet=closet, place_name="Leeds", latitude=54, longitude=0, start=today, end=today)
    trip.save()
    entry = PackingEntry.objects.create(closet=closet, trip=trip, text="Passport")
    tick_entry(entry=entry, is_packed=True)
    choices.pick_weather(closet=closet, on=today, pick=None)
    assert phone.do("tick_entry", entry_id=entry.uid, is_packed=False, ago=HOUR) == "overtaken"
    assert phone.do("pick_weather", date=today, pick="hot", ago=HOUR) == "overtaken"
    assert (PackingEntry.objects.get().is_packed, PickedWeather.objects.count()) == (True, 0)


@pytest.mark.parametrize("ago", [timedelta(), HOUR])
def test_tags_merge_one_by_one(shirt, phone, laptop, ago):
    laptop.edit(shirt, tags=["work", "linen"])
    assert phone.edit(shirt, tags=["casual", "gift"], ago=ago) == "applied"
    assert set(reread(shirt).tags) == {"casual", "linen"}
    phone.edit(shirt, tags=["gift"])
    assert reread(shirt).tags == ["linen"]
    phone.pull()
    phone.edit(shirt, tags=["gift"])
    assert reread(shirt).tags == ["gift"]


def test_a_bad_field_costs_only_itself(shirt, phone):
    fields = {"notes": "Mended", "source_url": "ftp://x", "kind": "boots", "type": "top"}
    (result,) = phone.push(phone.make("edit_item", item_id=shirt.uid, fields=fields))
    assert (result["outcome"], set(result["errors"])) == ("overtaken", {"source_url", "kind"})
    assert (reread(shirt).notes, reread(shirt).kind) == ("Mended", shirt.kind)


def test_a_price_is_read_as_the_form_reads_it(shirt, phone):
    assert phone.edit(shirt, price="€60,50") == "applied"
    assert phone.edit(shirt, price="a lot") == "refused"
    assert (str(reread(shirt).price), reread(shirt).currency) == ("60.50", "EUR")


def test_a_second_copy_of_a_photo_neither_bins_nor_renames_its_item(phone):
    first, copy = uuid.uuid4(), uuid.uuid4()
    send_photo(phone, item_id=first)
    item = update_item(item=Item.objects.get(uid=first), changes={"name": "Gran's coat"})
    send_photo(phone, item_id=copy)
    phone.do("edit_item", item_id=copy, fields={"name": "Coat", "size": "S"})
    phone.do("edit_item", item_id=copy, fields={"size": "M"})
    assert phone.do("delete_item", item_id=copy) == "applied"
    item = reread(item)
    assert (item.name, item.size, item.binned_at) == ("Gran's coat", "M", None)
