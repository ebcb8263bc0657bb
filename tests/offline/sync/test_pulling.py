import re
from datetime import time, timedelta
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.services.profile import update_profile
from offline.queries.pulling import TABLES
from styling.agenda.models import TypedEvent
from tests.clothes import add
from tests.forecasts import write_forecast
from tests.offline.sync.backstage import back_up, restore
from tests.offline.sync.devices import SYNC, Device
from tests.people import connect
from tests.servers import serve
from tests.transfer.lives import live_in
from wardrobe.details import DETAILS
from wardrobe.models import Item
from wardrobe.services.bin import destroy_items
from wardrobe.services.items import update_item
from wardrobe.services.wears import record_wear

TYPES = Path(__file__).parents[3] / "static/offline/sync/records.d.ts"
ON_THE_DEVICE_ONLY = {"is_waiting", "has_waiting_photo"}


def list_declared(name):
    pattern = rf"interface {name}(?: extends ([\w, ]+))? {{\n(.*?)\n  }}"
    bases, body = re.search(pattern, TYPES.read_text(), re.DOTALL).groups()
    inherited = [list_declared(base) for base in bases.split(", ")] if bases else []
    return set(re.findall(r"^    (\w+)\??:", body, re.MULTILINE)).union(*inherited)


def test_each_record_has_the_fields_that_the_client_declares(closet, api):
    live_in(closet)
    records = {each.pop("table"): each for each in Device(api).records.values()}
    assert set(records) == {table.name for table in TABLES}
    for table in TABLES:
        # A detail needs a type only once the client reads it by name, which `tsc` then asks for.
        declared = list_declared(table.model.__name__).union(
            DETAILS if table.name == "items" else ()
        )
        assert set(records[table.name]) == declared - ON_THE_DEVICE_ONLY, table.name
        assert "" not in records[table.name].values()


def test_small_pages_give_what_one_large_page_does(closet, api):
    device = Device(api)
    live_in(closet)
    destroy_items(closet=closet, items=[add(closet, "Old shirt")])
    pages = device.pull(limit=3)
    assert max(len(page["records"]) + len(page["deletions"]) for page in pages) == 3
    assert device.records == Device(api).records
    assert [(page["records"], page["deletions"]) for page in device.pull()] == [([], [])]


def test_a_row_that_changes_between_two_pages_is_not_missed(closet, api):
    device = Device(api)
    shirts = [add(closet, f"{color} shirt") for color in ("Red", "Blue", "Green")]
    first = api.get(f"{SYNC}changes/", {"cursor": device.cursor, "limit": 1}).json()
    device.cursor = first["cursor"]
    for shirt in shirts[:2]:
        update_item(item=shirt, changes={"size": "M"})
    device.pull(limit=1)
    assert [device.records[str(each.uid)]["size"] for each in shirts] == ["M", "M", None]


def test_an_id_that_an_import_brings_back_outranks_its_tombstone(closet, api):
    shirt = add(closet, "White shirt")
    destroy_items(closet=closet, items=[shirt])
    Item(closet=closet, uid=shirt.uid, name="Back", type="top").save()
    assert Device(api).records[str(shirt.uid)]["name"] == "Back"


def test_items_come_again_when_their_defaults_change(closet, api):
    shirt, device = add(closet, "White t-shirt"), Device(api)
    before = device.records[str(shirt.uid)]["tags"]
    update_profile(closet=closet, changes={"dress_code": "casual"})
    assert not device.pull()[0]["reset"]
    assert "work" in set(device.records[str(shirt.uid)]["tags"]) - set(before)


@pytest.mark.parametrize("later_writes", [0, 5])
def test_a_cursor_from_before_a_restore_starts_afresh(closet, api, later_writes):
    kept, backup = add(closet, "White shirt"), back_up(closet)
    add(closet, "Blue shirt")
    device = Device(api)
    restore(closet, backup)
    for _ in range(later_writes):
        add(closet, "Red shirt")

    assert device.post().json()["code"] == "reset"
    (page,) = device.pull()
    assert page["reset"]
    assert str(kept.uid) in {each["id"] for each in page["records"]}


def test_another_account_s_cursor_gives_one_s_own_closet_from_the_start(closet, api, stranger):
    add(closet, "White shirt")
    asked = {"cursor": Device(api).cursor}
    page = connect(stranger, read_only=True).get(f"{SYNC}changes/", asked).json()
    assert (page["account"]["email"], page["reset"]) == (stranger.owner.email, True)
    assert [each["table"] for each in page["records"]] == ["profile"]


@pytest.mark.parametrize("query", [{"cursor": "12"}, {"cursor": "\0"}, {"limit": 501}])
def test_a_bad_query_is_named(api, query):
    answer = api.get(f"{SYNC}changes/", query)
    assert (answer.status_code, list(answer.json())) == (400, list(query))


def test_a_page_takes_as_many_queries_however_full_it_is(closet, api):
    counts = []
    for size in (1, 10):
        for _ in range(size):
            record_wear(closet=closet, items=[add(closet, "White shirt")])
        with CaptureQueriesContext(connection) as queries:
            Device(api)
        counts.append(len(queries))
    assert counts[1] <= counts[0]


def test_the_outlook_has_the_forecast_its_age_and_each_engagement(closet, api, settings):
    today = closet.profile.today
    update_profile(closet=closet, changes={"latitude": 53.8, "longitude": -1.5})
    TypedEvent(closet=closet, date=today + timedelta(days=1), title="Gym", time=time(19)).save()
    with serve() as server:
        settings.WEATHER_URL = server.url
        server.answer("/v1/forecast", write_forecast(today, days=3))
        outlook = api.get(f"{SYNC}outlook/").json()

    tomorrow, last = outlook["days"][1], outlook["days"][13]
    gym, usual = tomorrow["engagements"]
    assert outlook["forecast_at"]
    assert (gym["occasion"], gym["event"]["time"], usual["event"]) == ("gym", "19:00", None)
    assert (gym["weather"]["source"], last["weather"]["source"]) == ("forecast", "seasonal")
    for shape, name in ((tomorrow, "Day"), (gym, "Engagement"), (gym["weather"], "Weather")):
        assert set(shape) == list_declared(name)


def test_what_goes_with_a_deleted_item_goes_from_devices_too(closet, api):
    live_in(closet)
    device = Device(api)
    destroy_items(closet=closet, items=Item.objects.of(closet))
    device.pull()
    assert set(device.records) == set(Device(api).records)
