"""What happens on the server without a device: accounts, pages, backups and failures."""

import base64
import random
import uuid

from django.apps import apps
from django.core import serializers
from django.db import transaction

from accounts.models import Closet, Plan, User
from accounts.services.profile import update_profile
from offline.models import Receipt
from styling.agenda.trips import PackingEntry, Trip
from styling.today.models import PickedWeather
from tests.people import open_closet, sign_in
from tests.wardrobe.photos.pictures import draw_photo
from wardrobe.models import Item, Wear
from wardrobe.services.bin import bin_item, destroy_items
from wardrobe.services.items import add_item, update_item
from wardrobe.services.laundry import configure_laundry


class ServerCrashError(Exception):
    pass


def back_up(closet):
    tables = [
        table
        for table in apps.get_models()
        if any(field.related_model is Closet for field in table._meta.concrete_fields)
    ]
    rows = [row for table in tables for row in table._default_manager.filter(closet=closet)]
    return tables, serializers.serialize("python", [Closet.objects.get(pk=closet.pk), *rows])


@transaction.atomic
def restore(closet, backup):
    tables, rows = backup
    for table in tables:
        table._default_manager.filter(closet=closet).delete()
    for row in serializers.deserialize("python", rows):
        row.save()


class Backstage:
    def __init__(self, monkeypatch):
        self.has_finished, self._monkeypatch, self._backups = False, monkeypatch, {}

    def finish(self):
        self.has_finished = True

    def sign_up(self, *, tracks_laundry=False):
        closet = open_closet(f"{uuid.uuid4().hex}@example.com")
        configure_laundry(closet=closet, tracks_laundry=tracks_laundry)
        client = sign_in(closet)
        return {"email": closet.owner.email, "session": client.cookies["sessionid"].value}

    def change_password(self, *, email):
        """Return a new sign-in."""
        closet = _find_closet(email)
        closet.owner.set_password("another password")
        closet.owner.save()
        return {"email": email, "session": sign_in(closet).cookies["sessionid"].value}

    def add(self, *, email, **changes):
        return add_item(closet=_find_closet(email), changes=changes)[0].uid

    def edit(self, *, email, id, **changes):
        update_item(item=Item.objects.find(_find_closet(email), id), changes=changes)

    def bin(self, *, email, id):
        bin_item(item=Item.objects.find(_find_closet(email), id))

    def empty_bin(self, *, email):
        closet = _find_closet(email)
        items = list(Item.objects.of(closet).binned())
        destroy_items(closet=closet, items=items)
        return [item.uid for item in items]

    def set_profile(self, *, email, **changes):
        update_profile(closet=_find_closet(email), changes=changes)

    def limit(self, *, email, **limits):
        plan, _ = Plan.objects.update_or_create(name=email, defaults=limits)
        User.objects.filter(email=email).update(plan=plan)

    def plan_trip(self, *, email):
        closet = _find_closet(email)
        days = dict.fromkeys(("start", "end"), closet.profile.today)
        trip = Trip(closet=closet, place_name="Leeds", latitude=53.8, longitude=-1.5, **days)
        trip.save()
        PackingEntry(closet=closet, trip=trip, text="Passport").save()

    def draw_photo(self, *, mark):
        return base64.b64encode(draw_photo(mark=mark)).decode()

    def back_up(self, *, email):
        self._backups[email] = back_up(_find_closet(email))

    def restore(self, *, email):
        restore(_find_closet(email), self._backups[email])

    def crash_often(self, *, share, seed=0):
        """Fail between applying a change and writing its receipt, the worst moment."""
        chance = random.Random(seed)

        def save(receipt, **options):
            if chance.random() < share:
                raise ServerCrashError
            super(Receipt, receipt).save(**options)

        self._monkeypatch.setattr(Receipt, "save", save)

    def inspect(self, *, email):
        """The closet as the database has it, read with none of the code under test."""
        closet = _find_closet(email)
        return {
            "items": {
                str(row["uid"]): row
                | {"photos": Item.objects.get(pk=row["id"]).photos.count(), "id": row["uid"]}
                for row in Item.objects.of(closet).values()
            },
            "wears": {
                str(wear.uid): sorted(str(item.uid) for item in wear.items.all())
                for wear in Wear.objects.of(closet)
            },
            "picks": {str(row.date): row.pick for row in PickedWeather.objects.of(closet)},
        }


def _find_closet(email):
    return User.objects.get(email=email).closet
