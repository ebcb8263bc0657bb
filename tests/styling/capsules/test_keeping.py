"""Adding, changing, using and deleting capsules, by the API and on the pages."""

import uuid
from datetime import timedelta

import pytest
from django.contrib.messages import get_messages
from django.db import connection
from django.test.utils import CaptureQueriesContext

from styling.agenda.trips import Trip
from styling.capsules.services import add_capsule
from tests.days import THURSDAY
from tests.offline.sync.devices import Device
from wardrobe.models import Capsule

API = "/api/v1/capsules/"


def list_in_use(api):
    return [each["name"] for each in api.get(API).json()["results"] if each["is_in_use"]]


def undo(pages, answer):
    return pages.post([*get_messages(answer.wsgi_request)][-1].extra_tags)


def test_using_one_capsule_stops_the_other_and_a_retry_adds_nothing(api, ids, use):
    use()
    body = {"id": uuid.uuid4(), "name": "Two", "item_ids": [*ids.values()], "is_in_use": True}
    assert [api.post(API, body).status_code for _ in range(2)] == [201, 200]
    use(False)
    assert list_in_use(api) == ["Two"]
    assert Capsule.objects.filter(is_in_use=True).count() == 1


def test_of_two_from_an_archive_one_counts_and_stopping_ends_both(api, pages, closet, ids, capsule):
    add_capsule(closet=closet, name="Two", item_ids=[*ids.values()])
    Capsule.objects.update(is_in_use=True)
    assert len(list_in_use(api)) == 1
    pages.post("/capsules/stop/")
    assert list_in_use(api) == []


@pytest.mark.parametrize(
    "bad", [{"name": " "}, {"name": "x" * 81}, {"item_ids": []}, {"item_ids": [uuid.UUID(int=9)]}]
)
def test_a_bad_change_names_its_field_and_changes_nothing(api, capsule, bad):
    answer = api.patch(f"{API}{capsule['id']}/", {"is_in_use": True} | bad)
    assert (answer.status_code, next(iter(bad)) in answer.content.decode()) == (400, True)
    assert api.get(f"{API}{capsule['id']}/").json() == capsule


def test_a_binned_piece_is_hidden_and_comes_back_even_after_an_edit(api, pages, ids, capsule):
    url, shirt = f"{API}{capsule['id']}/", ids["white shirt"]
    api.delete(f"/api/v1/items/{shirt}/")
    assert shirt not in api.get(url).json()["item_ids"]
    assert shirt not in pages.get(f"/capsules/{capsule['id']}/edit/").content.decode()
    pages.post(f"/capsules/{capsule['id']}/edit/", {"name": "New", "item": ids["pink shirt"]})
    api.post(f"/api/v1/items/{shirt}/restore/")
    assert {*api.get(url).json()["item_ids"]} == {shirt, ids["pink shirt"]}


def test_a_refused_form_keeps_what_was_ticked(pages, ids):
    page = pages.post("/capsules/new/", {"name": "", "item": [ids["pink shirt"], "odd"]})
    assert f'value="{ids["pink shirt"]}" checked' in page.content.decode()
    assert not Capsule.objects.exists()


def test_today_and_the_week_name_the_capsule_and_stopping_can_be_undone(api, pages, use):
    use()
    for path in ("/", "/plan/"):
        assert "Few &lt;b&gt;" in pages.get(path).content.decode()
    stopped = pages.post("/capsules/stop/", {"next": "/plan/"})
    assert (stopped.url, list_in_use(api)) == ("/plan/", [])
    undo(pages, stopped)
    assert list_in_use(api) == ["Few <b>"]


def test_undoing_a_deletion_brings_back_its_pieces_its_use_and_its_trip(api, pages, capsule, use):
    use()
    place = {"name": "Rome", "latitude": 41.9, "longitude": 12.5}
    trip = {"place": place, "start": THURSDAY, "end": THURSDAY, "capsule_id": capsule["id"]}
    edit = f"/trips/{api.post('/api/v1/trips/', trip).json()['id']}/edit/"
    deleted = pages.post(f"/capsules/{capsule['id']}/delete/")
    assert (Capsule.objects.count(), Trip.objects.get().capsule) == (0, None)
    undo(pages, deleted)
    assert api.get(f"{API}{capsule['id']}/").json() == capsule | {"is_in_use": True}
    assert f'value="{capsule["id"]}" selected' in pages.get(edit).content.decode()


def test_a_device_s_stop_stands_unless_a_capsule_was_chosen_later(api, use):
    use()
    phone = Device(api)
    assert phone.do("use_capsule", capsule_id=None, ago=timedelta(hours=1)) == "overtaken"
    assert list_in_use(api) == ["Few <b>"]
    assert phone.do("use_capsule", capsule_id=None) == "applied"
    assert list_in_use(api) == []


def test_more_capsules_take_no_more_queries(pages, closet, ids, capsule):
    def count():
        with CaptureQueriesContext(connection) as queries:
            pages.get("/capsules/")
        return len(queries)

    few = [count(), count()][1]
    for number in range(5):
        add_capsule(closet=closet, name=f"{number}", item_ids=[*ids.values()])
    assert count() == few
