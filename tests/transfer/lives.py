"""Fills a closet with some of everything that an export holds."""

from datetime import time, timedelta
from decimal import Decimal

from django.core.files.base import ContentFile
from django.utils import timezone

from shopping.services.stores import add_store
from shopping.services.wishes import add_wish
from styling.agenda.models import Calendar, RoutineEvent, TypedEvent
from styling.agenda.services.calendars import add_file
from styling.agenda.trips import PackingEntry, Trip
from styling.notices.models import TopicChoice
from styling.planning.models import MorningEmail
from styling.planning.services.selfies import add_selfie
from styling.today.models import Lookbook, PickedWeather, Rejection, SavedOutfit
from styling.today.services.choices import settle_outfit
from styling.today.services.profile import update_style_profile
from tests.clothes import add
from tests.wardrobe.photos.pictures import RED, draw_photo
from wardrobe.models import BasketEntry, Capsule, Wash
from wardrobe.services.bin import bin_item
from wardrobe.services.items import link_as_suit
from wardrobe.services.uploads import add_item_from_photo
from wardrobe.services.wears import annotate_wear, record_wear

FEED = """BEGIN:VCALENDAR
BEGIN:VEVENT
UID:gala
SUMMARY:Gala
DESCRIPTION:Dress code: black tie
DTSTART:20240301T190000Z
END:VEVENT
BEGIN:VEVENT
UID:review
SUMMARY:Review
DTSTART:20240304T090000Z
RRULE:FREQ=MONTHLY
END:VEVENT
END:VCALENDAR
"""


def live_in(closet):
    profile = {"name": "Inês", "timezone": "Europe/Lisbon", "skin_tone": "warm olive"}
    profile |= {"latitude": 38.72, "longitude": -9.14, "workdays": [], "preferred_fit": "relaxed"}
    profile["customs"] = [
        {"name": "funeral", "wishes": "white, no black"},
        {"name": "Choir", "like": "church", "phrases": ["evensong"], "wishes": "all black"},
    ]
    update_style_profile(closet=closet, changes=profile | {"palette": {"best": ["navy"]}})
    blazer = add(closet, "Navy blazer", price=Decimal("189.50"), currency="EUR", tags=[])
    trousers = add(closet, "Grey trousers", availability="in_laundry", earlier_wears=4)
    link_as_suit(item=blazer, partner=trousers)
    add(
        closet,
        "Festival happi",
        type="outerwear",
        kind="happi",
        color="white/sparkly",
        traits="loud",
    )
    bin_item(item=add(closet, "Old shirt", notes="Two lines\nof 日本語"))
    add_item_from_photo(closet=closet, data=draw_photo(RED, mark=77))
    wear, _ = record_wear(
        closet=closet, items=[blazer, trousers], occasion="work", event="Interview"
    )
    annotate_wear(wear=wear, note="Got the job", rating="loved")
    _take_selfie(closet, item=blazer)
    Wash(closet=closet, item=blazer, date=closet.profile.today).save()
    BasketEntry(closet=closet, item=trousers).save()
    add_store(closet=closet, changes={"name": "Arket", "search_url": "a.example/?q=shirt"})
    add_wish(closet=closet, changes={"name": "Camel coat"}, picture=draw_photo(mark=78))
    _plan(closet, pieces=[blazer, trousers])


def _take_selfie(closet, *, item):
    selfie, id = add_selfie(closet=closet, data=draw_photo(mark=79)), str(item.uid)
    seen = {"type": "outerwear", "kind": "blazer", "colors": [], "embedding": "ADgAOA=="}
    selfie.pieces = [seen | {"candidates": [id], "is_likely": True, "item_id": id}]
    selfie.status, selfie.shows_person, selfie.is_confirmed = "done", True, True
    selfie.save()


def _plan(closet, *, pieces):
    today, ids = closet.profile.today, [str(piece.uid) for piece in pieces]
    calendar, _ = add_file(closet=closet, file=ContentFile(FEED.encode(), name="work.ics"))
    Calendar.objects.filter(pk=calendar.pk).update(url="http://127.0.0.1:1/secret.ics")
    TypedEvent(closet=closet, title="Dinner", date=today, time=time(19, 30)).save()
    RoutineEvent(closet=closet, title="Gym", weekdays=[1, 3], type="gym").save()
    MorningEmail(closet=closet, send_at=time(6, 45), chosen_at=timezone.now()).save()
    TopicChoice(closet=closet, topic="evening", is_on=True, send_at=time(21, 15)).save()
    PickedWeather(closet=closet, date=today, pick="rainy").save()
    choice = settle_outfit(closet=closet, on=today, key="work", item_ids=ids)
    Rejection(closet=closet, item=pieces[0], choice=choice, date=today, reason="Hot").save()
    outfit = SavedOutfit(closet=closet, name="Interviews")
    outfit.save()
    outfit.items.set(pieces)
    SavedOutfit.objects.filter(pk=outfit.pk).update(
        layout=[{"item_id": ids[0], "x": 0.5, "y": 0.25, "size": 0.4}]
    )
    Lookbook.objects.create(closet=closet, name="Work").outfits.set([outfit])
    capsule = Capsule.objects.create(closet=closet, name="Spring")
    capsule.items.set(pieces)
    trip = Trip(closet=closet, place_name="Porto", latitude=41.1, longitude=-8.6)
    trip.capsule = capsule
    trip.start = trip.end = today + timedelta(days=30)
    trip.activities = [["casual", "hike"]]
    trip.outfits = [{"date": str(trip.start), "occasion": "casual", "item_ids": ids, "felt_f": 59}]
    trip.save()
    PackingEntry(closet=closet, trip=trip, item=pieces[0], is_packed=True).save()
    PackingEntry(closet=closet, trip=trip, text="Passport", is_own=True).save()
