"""A seeded life, in which everything that bears on a day keeps changing."""

import math
from contextlib import suppress
from datetime import date, timedelta
from random import Random

from django.core.exceptions import ValidationError

from accounts.models import Closet
from styling.agenda.models import TypedEvent
from styling.agenda.services import calendars
from styling.agenda.trips import Trip
from styling.planning.queries.week import load_week
from styling.planning.services import week as planning
from styling.planning.services.keeping import keep_plans
from styling.planning.services.packing import plan_trip
from styling.today.queries.dressing import Ask, dress
from styling.today.services import choices
from tests.days import move_to
from tests.offline.sync.devices import Device
from tests.styling.planning.days.person import SINGAPORE
from wardrobe.models import Item
from wardrobe.services import laundry
from wardrobe.services.bin import bin_item, restore_item
from wardrobe.services.items import update_item

EVENTS = [
    *(("Dentist", "08:00"), ("Lunch", "12:30"), ("Mum's birthday", None), ("Gym", "18:00")),
    *(("Board meeting", "10:00"), ("Interview", "14:00"), ("Funeral", "11:00"), ("WFH", None)),
    *(("Dinner with Sam", "19:30"), ("Gala", "19:00"), ("Day off", None), ("Hike", "09:00")),
]


class Life:
    """Each step returns the dates and keys of the outfits that the person meant to change."""

    def __init__(self, me, monkeypatch, *, seed):
        self.me, self.monkeypatch, self.chance = me, monkeypatch, Random(seed)
        self.today = me.closet.profile.today
        self.device, self.queue, self.outlook = Device(me.api), [], None
        me.send("profile/", "patch", tracks_laundry=True)

    @property
    def closet(self):
        return Closet.objects.get(pk=self.me.closet.pk)

    def list_steps(self):
        world = [self.add_event, self.move_event, self.drop_event, self.turn_the_weather]
        closet = [self.soil, self.wash, self.lend, self.bin, self.bring_back, self.change_coverage]
        person = [self.plan, self.lock, self.swap, self.reject, self.exchange, self.mend, self.wear]
        away = [self.go_away, self.plan_the_trip_again, self.use_the_device, self.reconnect]
        return [*world * 2, *closet, *person * 2, *away, self.use_the_device]

    def sleep(self):
        keep_plans(closet=self.closet)
        self.today += timedelta(days=1)
        move_to(self.monkeypatch, self.today, hour=6)
        self.turn_the_weather(swing=2)
        laundry.keep_wash_day(closet=self.closet)
        return ()

    def pick_day(self):
        return self.today + timedelta(days=self.chance.choice((0, 0, 1, 1, 2, 3, 4, 5)))

    def pick_item(self, **match):
        """Most often one that is planned."""
        items = list(Item.objects.of(self.closet).filter(**match).order_by("name"))
        planned = {
            id for each in load_week(self.closet, start=self.today).ahead for id in each.item_ids
        }
        likely = [item for item in items if str(item.uid) in planned]
        return self.chance.choice(likely or items) if items else None

    def pick_outfit(self, on=None):
        on = on or self.pick_day()
        key = self.chance.choice(load_week(self.closet, start=on, length=1).outfits).key
        return dress(self.closet, ask=Ask(on=on, event_id=key))

    def pick_event(self):
        events = TypedEvent.objects.filter(
            date__gte=self.today - timedelta(days=2), removed_at=None
        )
        return self.chance.choice([*events.order_by("pk")] or [None])

    def add_event(self):
        title, time = self.chance.choice(EVENTS)
        self.me.add_event(title, self.pick_day(), time)

    def move_event(self):
        if event := self.pick_event():
            title, time = self.chance.choice(EVENTS)
            change = self.chance.choice(
                [{"date": self.pick_day()}, {"title": title}, {"time": time}]
            )
            self.me.send(f"events/{event.uid}/", "patch", **change)

    def drop_event(self):
        if event := self.pick_event():
            calendars.remove(row=event)

    def turn_the_weather(self, swing=12):
        season = 12 - 10 * math.cos(math.tau * self.today.timetuple().tm_yday / 365)
        rain = self.chance.choice((0, 0, 0, 90))
        felt = season + self.chance.uniform(-swing, swing)
        self.me.forecast(felt, precipitation_probability=rain, weather_code=63 if rain else 0)
        self.me.forecast(self.chance.uniform(24, 33), place=SINGAPORE)

    def soil(self):
        if item := self.pick_item(availability="available", binned_at=None):
            laundry.put_in_basket(closet=self.closet, items=[item])

    def wash(self):
        self.me.api.post("/api/v1/laundry/wash/")

    def lend(self):
        if item := self.pick_item(availability="available", binned_at=None):
            update_item(item=item, changes={"availability": "loaned_out"})

    def bin(self):
        bin_item(item=self.pick_item(binned_at=None))

    def bring_back(self):
        for item in Item.objects.of(self.closet).exclude(binned_at=None):
            restore_item(item=item)
        for item in Item.objects.of(self.closet).filter(availability="loaned_out"):
            update_item(item=item, changes={"availability": "available"})

    def change_coverage(self):
        self.me.send(
            "profile/", "patch", modesty_preference=self.chance.choice((None, None, "high"))
        )

    def plan(self):
        planning.plan_week(closet=self.closet, start=self.today, again=self.chance.random() < 0.3)

    def lock(self):
        on, is_locked = self.pick_day(), self.chance.random() < 0.7
        planning.lock_day(closet=self.closet, on=on, is_locked=is_locked)
        return [(on, None)] * (not is_locked)

    def swap(self):
        if (dressed := self.pick_outfit()).item_ids:
            item_id = self.chance.choice(dressed.item_ids)
            choices.swap_piece(closet=self.closet, dressed=dressed, item_id=item_id)
        return [(dressed.ask.on, dressed.key)]

    def reject(self):
        if (dressed := self.pick_outfit()).item_ids:
            item_id = self.chance.choice(dressed.item_ids)
            choices.reject_piece(closet=self.closet, dressed=dressed, item_id=item_id, reason="")
        return [(dressed.ask.on, dressed.key)]

    def exchange(self):
        one, other = self.pick_outfit(), self.pick_outfit()
        planning.exchange_outfits(
            closet=self.closet,
            on=one.ask.on,
            key=one.key,
            with_date=other.ask.on,
            with_key=other.key,
        )
        return [(one.ask.on, one.key), (other.ask.on, other.key)]

    def mend(self):
        dressed = self.pick_outfit()
        choices.mend_outfit(closet=self.closet, dressed=dressed)
        return [(dressed.ask.on, dressed.key)]

    def wear(self):
        dressed = self.pick_outfit(self.today)
        if self.chance.random() < 0.2:
            dressed = dress(self.closet, ask=Ask(on=self.today, occasion="casual"))
        choices.wear_outfit(closet=self.closet, dressed=dressed, item_ids=dressed.item_ids)

    def go_away(self):
        if not Trip.objects.filter(end__gte=self.today - timedelta(days=7)).exists():
            start = self.pick_day()
            activities = [{"date": start + timedelta(days=1), "occasions": ["work", "dinner"]}]
            end = start + timedelta(days=3)
            self.me.send("trips/", place=SINGAPORE, start=start, end=end, activities=activities)

    def plan_the_trip_again(self):
        if trip := Trip.objects.order_by("pk").last():
            plan_trip(trip=trip)

    def use_the_device(self):
        """It has no signal, so it chooses for a day as it last knew that day."""
        self.outlook = self.outlook or self.me.read("sync/outlook/")
        if days := [each for each in self.outlook["days"][:8] if each["date"] >= str(self.today)]:
            day = self.chance.choice(days)
            part = self.chance.choice(day["engagements"])
            ids = dress(self.closet, ask=Ask(on=self.today, occasion=part["occasion"])).item_ids
            about = {"date": day["date"], "key": part["key"], "role": part["role"] or ""}
            self.queue += [self.device.make("settle_outfit", item_ids=ids, **about)] * bool(ids)

    def reconnect(self):
        sent, self.queue, self.outlook = self.queue, [], None
        self.device.pull()
        outcomes = [each["outcome"] for each in self.device.push(*sent)] if sent else []
        applied = (each for each, how in zip(sent, outcomes, strict=True) if how == "applied")
        last = {date.fromisoformat(each["date"]): each for each in applied}
        for on, change in last.items():
            outfits = load_week(self.closet, start=on, length=1).outfits
            kept = [set(each.item_ids) for each in outfits if each.is_kept]
            assert set(change["item_ids"]) in kept or not change["role"], change
        return [(on, None) for on in last]

    def take_step(self):
        """Return its name too. A refusal is a step that changes nothing."""
        step = self.chance.choice(self.list_steps())
        with suppress(ValidationError):
            return step.__name__, step() or ()
        return step.__name__, ()
