"""The promises about a day, checked after each step of a seeded life."""

import os
import re
from collections import Counter
from datetime import timedelta

import pytest

from offline.queries.outlook import load_outlook
from styling.agenda.trips import PackingEntry
from styling.engine.review import is_sound
from styling.planning.queries.journal import list_entries
from styling.planning.queries.trip_plans import review_plan
from styling.planning.queries.week import load_week
from styling.today.queries.dressing import Ask, dress, dress_the_day
from styling.today.queries.outfits import Dresser
from tests.offline.dressing.device import ask_device, pull
from tests.styling.planning.days.life import Life
from wardrobe.models import Item
from wardrobe.queries.wears import find_return_day

DAYS_BACK, DAYS_AHEAD = 2, 6
SEED = int(os.environ.get("LIFE_SEED", "1"))
AWAY = {"in the laundry": "in_laundry", "on loan": "loaned_out"}


class Survey:
    """Every settled outfit around today, as the week shows it, and the closet as it is stored."""

    def __init__(self, life):
        self.closet, self.today = life.closet, life.today
        start = self.today - timedelta(days=DAYS_BACK)
        self.week = load_week(self.closet, start=start, length=DAYS_BACK + 1 + DAYS_AHEAD)
        self.shown = {(e.on, e.key): self.week.show(e) for e in self.week.outfits if e.item_ids}
        self.items = {str(item.uid): item for item in Item.objects.of(self.closet)}
        self.binned = {id for id, item in self.items.items() if item.binned_at}
        self.wears = {
            each.wear.uid: (each.wear.date, set(each.wear.items.all()))
            for day in self.week.days
            for each in day.wears
        }

    def name(self, ids):
        return {self.items[id].name for id in ids}

    def is_away(self, id, on):
        """By the stored rows alone."""
        item, trip = self.items[id], self.week.dresser.find_day(on).trip
        if trip:
            entry = PackingEntry.objects.filter(trip=trip, item=item, is_left_out=False).first()
            return bool(item.binned_at or not entry or item.availability == "loaned_out")
        is_washed = item.availability == "in_laundry" and on >= find_return_day(self.closet.profile)
        return bool(item.binned_at) or not (item.availability == "available" or is_washed)


def check_nothing_is_lost(before, after, *, meant):
    """What the person chose, locked or wore, and any past day, changes only by their own hand."""
    for (on, key), was in before.shown.items():
        if on < after.week.start or {(on, key), (on, None)} & set(meant):
            continue
        if worn := was.outfit.wear:
            assert after.wears[worn.uid] == before.wears[worn.uid]
            assert any(e.outfit.wear == worn for e in after.shown.values()), (on, key)
        elif was.outfit.is_kept:
            now = after.shown[on, key].outfit
            assert now.is_kept
            assert set(now.item_ids) - after.binned == set(was.outfit.item_ids) - after.binned
            assert now.is_locked >= was.outfit.is_locked
            assert set(after.shown[on, key].item_ids) == set(now.item_ids) - after.binned
        elif on < after.today:
            binned = before.binned | after.binned
            assert set(after.shown[on, key].item_ids) - binned == set(was.item_ids) - binned


def check_plans_are_right(survey, seen):
    for (on, _key), each in survey.shown.items():
        settled, shown = set(each.outfit.item_ids), set(each.item_ids)
        if on < survey.today or each.outfit.state != "planned":
            continue
        # The day's outfit stays on into the evening, though wearing it has filled the basket.
        worn = {id for e in survey.week.dresser.find_day(on).wears for id in e.item_ids}
        assert not [id for id in shown - worn if survey.is_away(id, on)]
        if is_sound(each.request, each.outfit.item_ids):
            assert (shown, each.notes) == (settled, [])
        elif shown != settled:
            seen["mended"] += 1
            assert len(each.notes) > 1, each.notes
            assert each.notes[-1].startswith("Wearly has")
            assert set(each.planned_ids) == settled or settled & survey.binned


def check_notes_are_true(survey, seen):
    for (on, _key), each in survey.shown.items():
        settled, shown = set(each.outfit.item_ids), set(each.item_ids)
        if each.is_past or each.outfit.worn:
            assert each.notes == []
            continue
        by_name = {survey.items[id].name: id for id in settled}
        for note in each.notes:
            head, _colon, rest = note.removesuffix(".").partition(": ")
            head = "The day calls for" if head.startswith("The day calls for") else head
            seen[rest if rest in AWAY else head if head not in by_name else "unsuited"] += 1
            if rest in AWAY:
                assert survey.items[by_name[head]].availability == AWAY[rest]
                assert survey.is_away(by_name[head], on)
            elif "list" in rest:
                assert survey.is_away(by_name[head], on)
            elif "deleted" in head:
                assert by_name[rest] in survey.binned
            elif head == "Wearly has brought in":
                assert set(re.split(", | and ", rest)) == survey.name(shown - settled)
            elif head == "Wearly has left out":
                assert shown < settled
            else:
                cured = ["The day calls for"] if each.review.mended else []
                assert head in (*by_name, "Missing", *cured) or each.outfit.is_former, note
        worn = {id for e in survey.week.dresser.find_day(on).wears for id in e.item_ids}
        for name in survey.name(id for id in settled - worn if survey.is_away(id, on)):
            assert any(name in note for note in each.notes), (name, each.notes)


def check_readers_agree(survey, life):
    closet, today = life.closet, survey.today
    week = {key: (e.outfit.state, set(e.item_ids), e.notes) for key, e in survey.shown.items()}

    def compare(dressed):
        found = dressed.outfit.state, set(dressed.item_ids), dressed.notes
        assert week.get((dressed.outfit.on, dressed.outfit.key), found) == found

    for on, key in life.chance.sample(sorted(week), min(len(week), 2)):
        compare(asked := dress(closet, ask=Ask(on=on, event_id=key)))
        assert asked.key == key
    morning = dress_the_day(Dresser(closet), on=today)
    assert {each.key for each in morning} == {e.key for e in survey.week.outfits if e.on == today}
    for trip in {day.trip for day in survey.week.days if day.trip}:
        morning += review_plan(trip).outfits
    for dressed in morning:
        compare(dressed)
    entries = list_entries(closet, since=today, until=today)
    worn = {
        e.outfit.wear for (on, _key), e in survey.shown.items() if on == today and e.outfit.wear
    }
    assert {each.wear for each in entries} == worn


def check_the_api_agrees(survey, life):
    for day in life.me.read("plan/")["days"]:
        for each in day["outfits"]:
            if shown := next(
                (
                    e
                    for (on, key), e in survey.shown.items()
                    if (str(on), key) == (day["date"], each["key"])
                ),
                None,
            ):
                assert (each["state"], each["item_ids"]) == (shown.outfit.state, [*shown.item_ids])
    keys = [
        (day["date"], e["key"])
        for day in load_outlook(life.closet)["days"]
        for e in day["engagements"]
    ]
    assert len(keys) == len(set(keys))


def ask_a_device(survey, life):
    """The questions for a device that has just synced, each with the server's answer."""
    records = pull(life.me.api)
    for outfit in (each for each in survey.week.outfits if 0 <= (each.on - survey.today).days < 3):
        dressed = survey.week.dresser.dress(outfit)
        case = {
            "records": records,
            "today": survey.today,
            "query": f"date={outfit.on}&event={outfit.key}",
        }
        yield case, (outfit.state, [*dressed.item_ids], [e.text for e in dressed.review.notes])


def live(me, monkeypatch, *, days, steps_a_day):
    life, seen, questions = Life(me, monkeypatch, seed=SEED), Counter(), []
    before, steps = Survey(life), []
    for day in range(days):
        for step in range(steps_a_day + 1):
            name, meant = life.take_step() if step < steps_a_day else ("sleep", life.sleep())
            after, steps = Survey(life), [*steps[-9:], f"{life.today} {name}"]
            try:
                check_nothing_is_lost(before, after, meant=meant)
                check_plans_are_right(after, seen)
                check_notes_are_true(after, seen)
                check_readers_agree(after, life)
            except (AssertionError, KeyError) as error:
                error.add_note(f"LIFE_SEED={SEED}, after: {', '.join(steps)}")
                raise
            seen.update(each.outfit.state for each in after.shown.values())
            seen["away"] += any(each.trip for each in after.week.days)
            before = after
        if day % 9 == 8:
            check_the_api_agrees(before, life)
            questions += ask_a_device(before, life)
    return seen, questions


def test_the_promises_hold_for_ten_busy_days(me, monkeypatch):
    seen, _questions = live(me, monkeypatch, days=10, steps_a_day=4)
    assert all(seen[each] for each in ("planned", "chosen", "worn", "mended")), seen


@pytest.mark.slow
def test_the_promises_hold_for_a_year_and_a_device_agrees(me, monkeypatch):
    seen, questions = live(me, monkeypatch, days=365, steps_a_day=2)
    told = ("in the laundry", "on loan", "unsuited", "The day calls for", "Wearly has brought in")
    assert all(seen[e] > 10 for e in ("planned", "chosen", "locked", "worn", "away", *told)), seen
    tables = me.api.get("/api/v1/device/tables/").content.decode()
    answers = ask_device(tables, "today", [case for case, _expected in questions])
    for (case, expected), answer in zip(questions, answers, strict=True):
        ids = [each["piece"] for each in answer["result"]["outfit"]]
        assert (answer["state"], ids, answer["review"]["notes"]) == expected, case["query"]
