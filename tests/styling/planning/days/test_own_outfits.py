"""What the person chose, locked or wore is never changed or lost."""

from datetime import timedelta

import pytest

from styling.today.models import Choice
from tests.days import FRIDAY, MONDAY, TUESDAY, WEDNESDAY, move_to
from tests.offline.sync.devices import Device
from tests.styling.outfits import undo
from wardrobe.models import Item
from wardrobe.services.bin import destroy_items

CHANGES = {
    "renamed": lambda me, event: me.send(event, "patch", title="Catch-up with Priya"),
    "moved": lambda me, event: me.send(event, "patch", time="15:00"),
    "put off": lambda me, event: me.send(event, "patch", date=FRIDAY),
    "retyped": lambda me, event: me.send(event, "patch", type="dinner", time="19:00"),
    "deleted": lambda me, event: me.send(event, "delete"),
    "joined": lambda me, event: me.add_event("Board meeting", TUESDAY, "14:00"),
    "a day off": lambda me, event: (me.send(event, "delete"), me.add_event("Day off", TUESDAY)),
}


def list_wears(me):
    return [set(each["item_ids"]) for each in me.read("wears/")["results"]]


@pytest.mark.parametrize("change", CHANGES)
def test_a_locked_outfit_outlasts_any_change_to_the_calendar(me, change):
    event = me.add_event("Team meeting", TUESDAY, "10:00")
    me.send("plan/")
    me.send("plan/lock/", date=TUESDAY, is_locked=True)
    before = me.outfit(TUESDAY)
    CHANGES[change](me, event)
    me.send("plan/", again=True)
    (after,) = (each for each in me.outfits(TUESDAY) if each["key"] == before["key"])
    assert (after["state"], after["item_ids"]) == ("locked", before["item_ids"])
    assert me.today(date=TUESDAY, event=after["key"])["item_ids"] == before["item_ids"]


def test_a_locked_outfit_that_falls_short_has_a_mend_and_an_undo(me, pages):
    me.send("plan/")
    me.send("plan/lock/", date=TUESDAY, is_locked=True)
    before = me.outfit(TUESDAY)["item_ids"]
    me.add_event("Funeral", TUESDAY, "11:00")
    noted = me.outfit(TUESDAY)
    assert noted["notes"]
    page = pages.post(f"/plan/{TUESDAY}/mend/", follow=True)
    mended = me.outfit(TUESDAY)
    assert (mended["state"], mended["notes"]) == ("locked", [])
    assert set(mended["item_ids"]) == set(noted["mend_ids"]) != set(before)
    undo(pages, page)
    assert (me.outfit(TUESDAY)["state"], me.outfit(TUESDAY)["item_ids"]) == ("locked", before)


def test_an_outfit_whose_part_has_gone_stays_until_it_is_removed(me, pages):
    event = me.add_event("Gym", TUESDAY, "18:00")
    chosen = me.send(f"today/choose/?date={TUESDAY}", item_ids=me.today(date=TUESDAY)["item_ids"])
    me.send(event, "delete")
    work, gym = me.outfits(TUESDAY)
    assert (work["title"], gym["title"], gym["key"]) == ("Work", "Gym", chosen["key"])
    assert gym["notes"] == ["This day’s plans have changed since you settled on this outfit."]
    page = pages.post(f"/plan/{TUESDAY}/lock/", {"unlock": "", "key": gym["key"]}, follow=True)
    assert ("removed" in page.text, len(me.outfits(TUESDAY))) == (True, 1)
    undo(pages, page)
    assert me.outfits(TUESDAY)[1]["item_ids"] == gym["item_ids"]


@pytest.mark.parametrize("occasion", ["gym", "dinner", "casual"])
@pytest.mark.parametrize("is_saved", [False, True])
def test_an_outfit_for_another_occasion_joins_the_workday(me, pages, occasion, is_saved):
    me.send("plan/")
    work, ids = (
        me.outfit(TUESDAY)["item_ids"],
        me.today(date=TUESDAY, occasion=occasion)["item_ids"],
    )
    if is_saved:
        saved = me.send("outfits/", item_ids=ids, occasion=occasion)
        page = pages.post(f"/outfits/{saved['id']}/plan/", {"date": TUESDAY}, follow=True)
    else:
        page = pages.post(
            f"/plan/{TUESDAY}/lock/", {"item": ids, "occasion": occasion}, follow=True
        )
    found = [
        (e["occasion"], e["state"], set(e["item_ids"]), e["notes"]) for e in me.outfits(TUESDAY)
    ]
    assert found == [("work", "locked", set(work), []), (occasion, "locked", set(ids), [])]
    undo(pages, page)
    assert (me.outfit(TUESDAY)["state"], me.outfit(TUESDAY)["item_ids"]) == ("planned", work)


def test_leggings_that_are_exchanged_into_the_office_get_a_note(me):
    me.add_event("Gym", WEDNESDAY, "18:00")
    me.send("plan/")
    gym = me.outfits(WEDNESDAY)[0]
    me.send("plan/exchange/", date=TUESDAY, with_date=WEDNESDAY, with_key=gym["key"])
    office = me.outfit(TUESDAY)
    assert (office["state"], set(office["item_ids"])) == ("chosen", set(gym["item_ids"]))
    assert any("out of place for work" in note for note in office["notes"])
    assert office["mend_ids"]


def test_planning_again_leaves_what_was_chosen(me):
    me.send("plan/")
    me.send(f"today/swap/?date={TUESDAY}", item_id=me.outfit(TUESDAY)["item_ids"][0])
    before = me.outfit(TUESDAY)["item_ids"]
    assert me.send("plan/", again=True)["days"][1]["outfits"][0]["item_ids"] == before


def test_a_ban_made_on_another_day_takes_nothing_out_of_a_locked_outfit(me):
    ids = me.today(date=TUESDAY)["item_ids"]
    me.send("plan/choose/", date=TUESDAY, item_ids=ids)
    me.send("today/reject/", item_id=ids[0], is_permanent=True)
    locked = me.outfit(TUESDAY)
    assert locked["item_ids"] == ids
    assert locked["notes"] == [f"{me.name(ids[:1]).pop()}: turned down by you."]


@pytest.mark.parametrize("step", ["swap", "reject"])
def test_a_change_after_wearing_corrects_the_one_wear_and_the_basket(me, step):
    me.send("profile/", "patch", tracks_laundry=True)
    before = me.today()["item_ids"]
    top = me.find(before, "top")[0]
    me.send("today/wear/")
    me.send(f"today/{step}/", item_id=top)
    me.send("today/wear/")
    after = me.today()
    assert (list_wears(me), after["state"]) == ([set(after["item_ids"])], "worn")
    assert top not in after["item_ids"]
    assert top not in {each["item_id"] for each in me.read("laundry/")["basket"]}


def test_undoing_that_change_puts_the_wear_back(me, pages):
    before = me.today()["item_ids"]
    me.send("today/wear/")
    page = pages.post(f"/today/{before[0]}/swap/", follow=True)
    assert "Your journal has the change too." in page.text
    undo(pages, page)
    assert (list_wears(me), me.today()["state"]) == ([set(before)], "worn")


def test_the_casual_outfit_worn_on_a_workday_is_what_today_shows(me):
    me.send("plan/")
    work = me.outfit(MONDAY)["item_ids"]
    casual = me.today(occasion="casual")["item_ids"]
    me.send("today/wear/?occasion=casual")
    assert (set(me.today()["item_ids"]), me.today()["is_worn"]) == (set(casual), True)
    assert [(e["occasion"], e["state"]) for e in me.outfits(MONDAY)] == [
        ("work", "planned"),
        ("casual", "worn"),
    ]
    me.send(f"wears/{me.outfits(MONDAY)[1]['wear_id']}/", "delete")
    assert me.today()["item_ids"] == work


def test_a_wish_that_is_worn_stands_in_for_the_plan_until_it_is_undone(me):
    me.send("plan/")
    planned = me.outfit(MONDAY)["item_ids"]
    me.send("today/wear/?sentence=work,+a+dress")
    worn = me.outfit(MONDAY)
    assert (worn["state"], bool(me.find(worn["item_ids"], "dress"))) == ("worn", True)
    me.send(f"wears/{worn['wear_id']}/", "delete")
    assert me.outfit(MONDAY)["item_ids"] == planned


def test_starting_over_says_so_and_can_be_undone(me, pages):
    first = me.today()["item_ids"]
    me.send("today/reject/", item_id=first[0])
    second = me.today()["item_ids"]
    page = pages.post("/today/start-over/", follow=True)
    assert ("forgotten" in page.text, me.today()["item_ids"]) == (True, first)
    undo(pages, page)
    assert me.today()["item_ids"] == second != first


@pytest.mark.parametrize("is_locked", [False, True])
def test_a_choice_from_before_outfits_had_states_is_the_person_s_own(me, closet, is_locked):
    ids = me.today(date=TUESDAY)["item_ids"]
    Choice(
        closet=closet, date=TUESDAY, key="work:smart_casual", item_ids=ids, is_locked=is_locked
    ).save()
    me.add_event("Board meeting", TUESDAY, "14:00")
    kept = me.outfit(TUESDAY)
    assert (kept["state"], kept["item_ids"]) == ("locked" if is_locked else "chosen", ids)


@pytest.mark.parametrize("memory", [{}, {"role": "x", "situation": "?", "time": "soon"}])
def test_a_locked_key_that_names_no_occasion_breaks_nothing(me, closet, memory):
    about = {"key": "ball:gown", "item_ids": ["x"], "is_locked": True, "memory": memory}
    Choice(closet=closet, date=TUESDAY, **about).save()
    assert me.outfit(TUESDAY)["state"] == "suggested"


def test_a_device_corrects_only_a_wear_that_it_had_seen(me, api, monkeypatch):
    device, shown = Device(api), me.today()
    other = me.today(occasion="dinner")["item_ids"]
    me.send("today/wear/")
    about = {"date": MONDAY, "key": shown["key"], "item_ids": other, "role": "day"}
    move_to(monkeypatch, MONDAY, hour=9)
    assert device.do("settle_outfit", **about) == "applied"
    assert list_wears(me) == [set(shown["item_ids"])]
    device.do("settle_outfit", **about, wear_id=me.read("wears/")["results"][0]["id"])
    assert list_wears(me) == [set(other)]


def test_wearly_s_plan_does_not_overtake_an_earlier_choice_on_a_device(me, api):
    device, ids = Device(api), me.today(occasion="dinner")["item_ids"]
    key = me.today(date=TUESDAY)["key"]
    change = device.make("settle_outfit", date=TUESDAY, key=key, item_ids=ids, ago=timedelta(1))
    me.add_event("Board meeting", TUESDAY, "14:00")
    me.send("plan/")
    device.push(change)
    chosen = [each["item_ids"] for each in me.outfits(TUESDAY) if each["state"] == "chosen"]
    assert list(map(set, chosen)) == [set(ids)]


def test_turning_down_a_worn_piece_changes_that_piece_alone_and_says_so(me, pages):
    ids = me.today()["item_ids"]
    me.send("today/wear/")
    me.forecast(0)
    (shoes,) = me.find(ids, "shoes")
    page = pages.post(f"/today/{shoes}/reject/", follow=True)
    (worn,) = list_wears(me)
    assert worn - set(me.find(worn, "shoes")) == set(ids) - {shoes}
    assert "Your journal has the change too." in page.text
    undo(pages, page)
    assert list_wears(me) == [set(ids)]


def test_an_outfit_stays_worn_when_one_of_its_pieces_is_destroyed(me):
    ids = me.today()["item_ids"]
    me.send("today/swap/", item_id=ids[0])
    me.send("today/wear/")
    me.send(f"items/{ids[1]}/", "delete")
    destroy_items(closet=me.closet, items=Item.objects.filter(uid=ids[1]))
    assert me.outfit(MONDAY)["state"] == "worn"


def test_unlocking_a_day_leaves_an_added_outfit_until_it_is_removed(me, pages):
    ids = me.today(occasion="dinner")["item_ids"]
    me.send("plan/choose/", date=TUESDAY, item_ids=ids, occasion="dinner")
    me.send("plan/lock/", date=TUESDAY, is_locked=False)
    _work, dinner = me.outfits(TUESDAY)
    assert (dinner["state"], set(dinner["item_ids"])) == ("chosen", set(ids))
    page = pages.post(f"/plan/{TUESDAY}/lock/", {"unlock": "", "key": dinner["key"]}, follow=True)
    assert me.outfit(TUESDAY)["title"] == "Work"
    undo(pages, page)
    assert me.outfits(TUESDAY)[1] == dinner


def test_a_day_can_be_unlocked_when_all_of_its_pieces_are_in_the_bin(me):
    me.send("plan/")
    me.send("plan/lock/", date=TUESDAY, is_locked=True)
    for id in me.outfit(TUESDAY)["item_ids"]:
        me.send(f"items/{id}/", "delete")
    me.send("plan/lock/", date=TUESDAY, is_locked=False)
    assert me.outfit(TUESDAY)["state"] == "planned"


def test_planning_a_saved_outfit_says_when_it_replaces_one(me, pages):
    saved = me.send("outfits/", item_ids=me.today()["item_ids"], occasion="work")
    me.send("plan/")
    pages_seen = (
        pages.post(f"/outfits/{saved['id']}/plan/", {"date": TUESDAY}, follow=True).text
        for _time in range(2)
    )
    assert ["This replaces the outfit" in each for each in pages_seen] == [True, False]


def test_an_old_undo_leaves_a_later_step_alone(me, pages):
    ids = me.today(date=TUESDAY)["item_ids"]
    page = pages.post(f"/today/{ids[0]}/swap/?date={TUESDAY}", follow=True)
    me.send("plan/lock/", date=TUESDAY, is_locked=True)
    assert "nothing was undone" in undo(pages, page).text
    assert me.outfit(TUESDAY)["state"] == "locked"


def test_an_unknown_occasion_is_refused_by_name(me, pages):
    sent = {"item": me.today()["item_ids"], "occasion": "gym", "situation": "zzz"}
    page = pages.post(f"/plan/{TUESDAY}/lock/", sent, follow=True)
    assert "Wearly does not know that occasion." in page.text
