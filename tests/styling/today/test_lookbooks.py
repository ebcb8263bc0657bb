"""Lookbooks, and undoing the deletion of one or of an outfit."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Tombstone
from styling.today.models import Lookbook
from tests.clothes import add
from tests.styling.outfits import save, undo

LOOKBOOKS = "/api/v1/lookbooks/"


@pytest.fixture
def outfit(api, closet):
    ids = [str(add(closet, name).uid) for name in ("red shirt", "blue jeans")]
    return save(api, ids, layout=[{"item_id": ids[0], "x": 0.4, "y": 0.3, "size": 0.5}]).data


@pytest.fixture
def lookbook(api, outfit):
    return api.post(LOOKBOOKS, {"name": "Office", "outfit_ids": [outfit["id"]]}, format="json").data


def test_a_lookbook_is_renamed_and_emptied_and_its_outfits_stay(api, outfit, lookbook):
    url, outfit_url = f"{LOOKBOOKS}{lookbook['id']}/", f"/api/v1/outfits/{outfit['id']}/"
    assert api.patch(url, {"name": "Work"}, format="json").data == lookbook | {"name": "Work"}
    assert api.get(outfit_url).data["lookbook_ids"] == [lookbook["id"]]
    api.patch(outfit_url, {"lookbook_ids": []}, format="json")
    assert api.get(url).data["outfit_ids"] == []
    assert (api.delete(url).status_code, api.get(outfit_url).status_code) == (204, 200)


def test_an_unknown_outfit_adds_no_lookbook(api, outfit):
    answer = api.post(LOOKBOOKS, {"name": "Odd", "outfit_ids": outfit["item_ids"]}, format="json")
    assert "outfit_ids" in answer.text
    assert not Lookbook.objects.exists()


def test_the_pages_collect_an_outfit_and_take_it_out(pages, outfit):
    page = pages.post("/lookbooks/new/", {"name": "Trip", "outfit_ids": outfit["id"]}, follow=True)
    url = page.request["PATH_INFO"]
    assert "red shirt" in page.text
    pages.post(f"{url}{outfit['id']}/", {"member": "no"})
    assert "No outfits in it yet" in pages.get(url).text


def test_undo_brings_an_outfit_back_with_its_layout_and_lookbooks(api, pages, outfit, lookbook):
    url = f"/api/v1/outfits/{outfit['id']}/"
    page = pages.post(f"/outfits/{outfit['id']}/delete/", follow=True)
    undo(pages, page)
    undo(pages, page)
    back = api.get(url).data
    assert (back["layout"], back["lookbook_ids"]) == (outfit["layout"], [lookbook["id"]])
    assert not Tombstone.objects.exists()


def test_undo_brings_a_lookbook_back_with_its_outfits(api, pages, lookbook):
    page = pages.post(f"/lookbooks/{lookbook['id']}/delete/", follow=True)
    assert api.get(LOOKBOOKS).data["results"] == []
    undo(pages, page)
    assert api.get(LOOKBOOKS).data["results"] == [lookbook]


def test_undo_does_without_a_lookbook_that_has_gone_since(api, pages, outfit, lookbook):
    page = pages.post(f"/outfits/{outfit['id']}/delete/", follow=True)
    api.delete(f"{LOOKBOOKS}{lookbook['id']}/")
    undo(pages, page)
    assert api.get(f"/api/v1/outfits/{outfit['id']}/").data["lookbook_ids"] == []


def test_an_undo_from_another_session_says_that_it_cannot(pages, outfit):
    page = pages.post(f"/outfits/restore/?id={outfit['id']}", follow=True)
    assert "can no longer be undone" in page.text


def test_devices_hear_that_a_deleted_outfit_left_its_lookbook(api, outfit, lookbook):
    before = Lookbook.objects.get().change
    api.delete(f"/api/v1/outfits/{outfit['id']}/")
    assert Lookbook.objects.get().change > before


def test_more_outfits_and_lookbooks_take_no_more_queries(api, pages, outfit, lookbook):
    def count():
        with CaptureQueriesContext(connection) as queries:
            for path in ("/outfits/", f"/lookbooks/{lookbook['id']}/", "/lookbooks/new/"):
                pages.get(path)
            api.get(LOOKBOOKS)
            api.get("/api/v1/outfits/")
        return len(queries)

    count()
    few = count()
    for id in outfit["item_ids"]:
        more = save(api, [id], lookbook_ids=[lookbook["id"]]).data
        api.post(LOOKBOOKS, {"name": "More", "outfit_ids": [more["id"]]}, format="json")
    count()
    assert count() == few
