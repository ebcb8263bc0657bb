"""A closet with a row in every personal table."""

import uuid
from datetime import timedelta

from django.apps import apps

from accounts.models import OwnedRow
from shopping.queries.catalogs import Access
from styling.agenda.models import Calendar
from styling.assistant.models import Scouting
from styling.assistant.queries import report_scouting
from styling.assistant.services.calls import switch_on
from styling.assistant.services.wording import ask_for_wording
from styling.planning.models import MorningEmail
from styling.planning.services.selfies import add_selfie
from styling.today.models import Lookbook, SavedOutfit
from tests.clothes import add
from tests.days import MONDAY
from tests.feeds import add_feed, write_event
from tests.people import connect
from tests.shopping.things import draw_picture, favor, wish_for
from tests.wardrobe.photos.pictures import as_file
from transfer.models import Import
from wardrobe.models import BulkChange, Capsule
from wardrobe.services import worker
from wardrobe.services.uploads import add_photo_to_item

# An id is unique only within its table, so this one can name a row for any route.
ID = uuid.UUID("0a1b2c3d-0000-4000-8000-00000000abcd")
# A wording shares its table with a proposal, and so needs an id of its own.
WORDING_ID = uuid.UUID("0a1b2c3d-0000-4000-8000-00000000abce")
# It is in every name, so it gives away an answer that shows any of them.
SECRET = "Zanzibar"
NTFY_TOPIC = {"channel": "ntfy", "endpoint": "https://127.0.0.1:1/topic"}


def furnish(closet, *, id=ID, secret=SECRET):
    shirt = add(closet, f"{secret} shirt")
    type(shirt).objects.filter(pk=shirt.pk).update(uid=id)
    shirt.refresh_from_db()
    *_, jeans, trainers = (
        add(closet, f"{secret} {kind}", tags=["work", "casual", "dinner"])
        for kind in ("t-shirt", "spare shirt", "jeans", "trainers")
    )
    spare = add(closet, f"{secret} scarf")
    add_photo_to_item(item=shirt, data=draw_picture())
    worker.work_on_next_photo()
    add_feed(closet, write_event(f"{secret} meeting", f"DTSTART:{MONDAY:%Y%m%d}T090000Z"))
    Calendar.objects.of(closet).update(url=f"http://127.0.0.1:1/{secret}.ics")
    wish_for(closet, f"{secret} coat", picture=draw_picture())
    favor(closet, secret, url="http://127.0.0.1:1")
    MorningEmail.objects.create(closet=closet)
    Scouting.objects.create(closet=closet, kind="coat", shelves={str(id): _stock_shelf(secret)})
    switch_on(closet=closet)
    Import.objects.create(closet=closet, name=f"{secret}.csv")

    api, pieces = connect(closet), {"item_ids": [id]}
    tomorrow = MONDAY + timedelta(days=1)
    place = {"name": secret, "latitude": 38.7, "longitude": -9.1}
    for route, body in {
        "wears": pieces
        | {"event": secret, "note": secret, "rating": "loved", "date": MONDAY - timedelta(days=3)},
        "outfits": pieces | {"name": secret},
        "events": {"title": f"{secret} dinner", "date": MONDAY},
        "routine": {"title": f"{secret} gym", "weekdays": [2]},
        "trips": {"id": id, "place": place, "start": tomorrow, "end": tomorrow},
        "today/reject": {"item_id": spare.uid, "reason": secret, "is_permanent": True},
        "today/choose": {"item_ids": [id, jeans.uid, trainers.uid]},
        "suggestions": {},
        "notifications/subscriptions": NTFY_TOPIC | {"name": secret},
        "assistant/proposals": {"sentence": f"{secret} picnic"},
    }.items():
        answer = api.post(f"/api/v1/{route}/", body)
        assert answer.status_code < 300, answer.json()
    tempting = {"name": secret, "kind": "coat", "photo": as_file(draw_picture())}
    assert api.post("/api/v1/appraisals/", tempting, "multipart").status_code == 201

    Capsule.objects.create(closet=closet, name=secret).items.set([shirt, jeans, trainers])
    Lookbook.objects.create(closet=closet, name=secret).outfits.set(SavedOutfit.objects.of(closet))
    BulkChange.objects.create(closet=closet, before={})
    _take_selfie(closet, candidates=[str(id), str(jeans.uid)])

    for table in list_personal_tables():
        rows = table.objects.filter(closet=closet)
        if not rows.filter(uid=id).exists():
            rows.filter(pk__in=list(rows.values_list("pk", flat=True)[:1])).update(uid=id)
    wording = ask_for_wording(closet=closet, question="What have I not worn?")
    type(wording).objects.filter(pk=wording.pk).update(uid=WORDING_ID)


def _take_selfie(closet, *, candidates):
    selfie = add_selfie(closet=closet, data=draw_picture(), on=MONDAY - timedelta(days=3))
    piece = {"type": "top", "kind": "shirt", "colors": [], "embedding": "AAAAAA==", "item_id": None}
    selfie.pieces = [piece | {"candidates": candidates, "is_likely": True}]
    selfie.status, selfie.shows_person = "done", True
    selfie.save()


def _stock_shelf(secret):
    coat = {"name": f"{secret} wool coat", "url": f"http://127.0.0.1:1/{secret}", "image_url": ""}
    more = {"price": ["90.00", "EUR"], "labels": [], "colors": ["navy"]}
    return {"access": Access.SEARCHED, "products": [coat | more]}


def find_scouted_id(closet):
    """A find is no row, so its id cannot be chosen."""
    return report_scouting(Scouting.objects.of(closet).get()).finds[0].piece.id


def list_personal_tables():
    return [table for table in apps.get_models() if issubclass(table, OwnedRow)]


def copy_rows(closet):
    return {
        table._meta.label: list(table.objects.filter(closet=closet).order_by("pk").values())
        for table in list_personal_tables()
    }
