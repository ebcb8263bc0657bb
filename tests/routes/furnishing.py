"""A closet with a row in every personal table."""

import uuid
from datetime import timedelta

from django.apps import apps

from styling.models import Calendar, MorningEmail
from tests.clothes import add
from tests.days import MONDAY
from tests.feeds import add_feed, write_event
from tests.people import connect
from tests.shopping.things import draw_picture, favor, wish_for
from tests.wardrobe.photos.pictures import as_file
from transfer.models import Import
from wardrobe.services import worker
from wardrobe.services.uploads import add_photo_to_item
from wearly_lib.ownership import OwnedRow

# An id is unique only within its table, so this one can name a row for any route.
ID = uuid.UUID("0a1b2c3d-0000-4000-8000-00000000abcd")
# It is in every name, so it gives away an answer that shows any of them.
SECRET = "Zanzibar"


def furnish(closet):
    shirt = add(closet, f"{SECRET} shirt")
    type(shirt).objects.filter(pk=shirt.pk).update(uid=ID)
    shirt.refresh_from_db()
    for kind in ("t-shirt", "jeans", "trainers"):
        add(closet, f"{SECRET} {kind}", tags=["work", "casual"])
    spare = add(closet, f"{SECRET} scarf")
    add_photo_to_item(item=shirt, data=draw_picture())
    worker.work_on_next_photo()
    add_feed(closet, write_event(f"{SECRET} meeting", f"DTSTART:{MONDAY:%Y%m%d}T090000Z"))
    Calendar.objects.of(closet).update(url=f"http://127.0.0.1:1/{SECRET}.ics")
    wish_for(closet, f"{SECRET} coat", picture=draw_picture())
    favor(closet, SECRET)
    MorningEmail.objects.create(closet=closet)
    Import.objects.create(closet=closet, name=f"{SECRET}.csv")

    api, pieces = connect(closet), {"item_ids": [ID]}
    place = {"name": SECRET, "latitude": 38.7, "longitude": -9.1}
    for route, body in {
        "wears": pieces | {"event": SECRET, "date": MONDAY - timedelta(days=3)},
        "outfits": pieces | {"name": SECRET},
        "events": {"title": f"{SECRET} dinner", "date": MONDAY},
        "routine": {"title": f"{SECRET} gym", "weekdays": [2]},
        "trips": {"id": ID, "place": place, "start": MONDAY, "end": MONDAY},
        "today/reject": {"item_id": spare.uid, "reason": SECRET, "is_permanent": True},
        "suggestions": {},
    }.items():
        answer = api.post(f"/api/v1/{route}/", body)
        assert answer.status_code < 300, answer.json()
    tempting = {"name": SECRET, "kind": "coat", "photo": as_file(draw_picture())}
    assert api.post("/api/v1/appraisals/", tempting, "multipart").status_code == 201

    for table in list_personal_tables():
        rows = table.objects.filter(closet=closet)
        if not rows.filter(uid=ID).exists():
            rows.filter(pk__in=list(rows.values_list("pk", flat=True)[:1])).update(uid=ID)


def list_personal_tables():
    return [table for table in apps.get_models() if issubclass(table, OwnedRow)]


def copy_rows(closet):
    return {
        table._meta.label: list(table.objects.filter(closet=closet).order_by("pk").values())
        for table in list_personal_tables()
    }
