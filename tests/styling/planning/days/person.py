"""Someone who uses the API, with a home, a sky that tests can change, and somewhere to go."""

from datetime import timedelta

from django.utils import timezone

from styling.agenda.models import StoredForecast
from tests.forecasts import write_forecast
from wardrobe.models import Item

HOME = {"name": "Leeds", "latitude": 53.8, "longitude": -1.5}
SINGAPORE = {"name": "Singapore", "latitude": 1.3, "longitude": 103.8}


class Person:
    def __init__(self, api, closet):
        self.api, self.closet = api, closet

    def send(self, path, method="post", **body):
        answer = getattr(self.api, method)(f"/api/v1/{path}", body)
        assert answer.status_code < 300, answer.content
        return answer.json() if answer.content else None

    def read(self, path, **query):
        return self.send(path, "get", **query)

    def today(self, **query):
        """With `item_ids`, as the week has them."""
        answer = self.read("today/", **query)
        return answer | {"item_ids": [item["id"] for item in answer["recommendation"]]}

    def day(self, on):
        return self.read("plan/", start=on)["days"][0]

    def outfits(self, on):
        return self.day(on)["outfits"]

    def outfit(self, on):
        (only,) = self.outfits(on)
        return only

    def add_event(self, title, on, time=None, end=None, **more):
        return "events/{id}/".format(
            **self.send("events/", title=title, date=on, time=time, end=end, **more)
        )

    def name(self, ids):
        return set(Item.objects.of(self.closet).filter(uid__in=ids).values_list("name", flat=True))

    def find(self, ids, type):
        items = Item.objects.of(self.closet).filter(uid__in=ids, type=type).order_by("name")
        return [str(item.uid) for item in items]

    def forecast(self, celsius, *, place=HOME, **columns):
        """As if it had just been fetched, for 16 days from yesterday."""
        start = timezone.now().date() - timedelta(days=1)
        answer = write_forecast(start, days=16, apparent_temperature=celsius, **columns)
        fresh = {"answer": answer, "fetched_at": timezone.now() + timedelta(days=1), "failure": ""}
        fresh["wanted_at"] = timezone.now()
        where = {name: place[name] for name in ("latitude", "longitude")}
        StoredForecast.objects.update_or_create(**where, defaults=fresh)
