import time

import pytest
from django.test import Client

from tests.clothes import add
from tests.people import connect, sign_in
from tests.wardrobe.photos.pictures import RED, as_file, draw_photo
from wardrobe.services.bin import bin_item
from wearly_lib import signed_links


@pytest.fixture
def item(photograph):
    return photograph()


@pytest.fixture
def link(item, api):
    return api.get(f"/api/v1/items/{item.uid}/").data["image_url"]


def test_every_page_of_a_photo_is_a_404_for_a_stranger(item, pages, stranger):
    photo, theirs = f"/photos/{item.cover.uid}", sign_in(stranger)
    views = [f"{photo}/{page}" for page in ("", "await/", "cut-out/", "boxes/")]
    views += [f"/pictures/{item.cover.uid}/{name}.webp" for name in item.cover.files]
    actions = [f"{photo}/{name}/" for name in ("split", "turn", "retry", "cover", "twin", "remove")]
    actions += [
        f"/closet/{item.uid}/{name}/" for name in ("confirm", "reopen", "settle", "pictures")
    ]
    actions += [f"{photo}/to/{add(stranger, 'Their shirt').uid}/"]
    assert {theirs.get(url).status_code for url in views} == {404}
    assert {theirs.post(url).status_code for url in actions} == {404}
    assert {pages.get(url).status_code for url in views} == {200}


def test_every_route_of_a_photo_is_a_404_for_a_stranger(item, stranger):
    photo, theirs = f"/api/v1/photos/{item.cover.uid}", connect(stranger)
    actions = (
        "move",
        "cover",
        "turn",
        "mask",
        "plain",
        "automatic",
        "split",
        "same-garment",
        "retry",
    )
    answers = [theirs.get(f"{photo}/"), theirs.delete(f"{photo}/")]
    answers += [theirs.post(f"{photo}/{action}/") for action in actions]
    assert {answer.status_code for answer in answers} == {404}
    assert theirs.get("/api/v1/photos/").data["results"] == []


def test_a_picture_cannot_be_given_to_someone_else_s_item(item, api, stranger):
    target = {"item_id": add(stranger, "Their shirt").uid}
    moved = api.post(f"/api/v1/photos/{item.cover.uid}/move/", target)
    added = api.post(
        "/api/v1/photos/", target | {"photo": as_file(draw_photo(RED))}, format="multipart"
    )
    assert list(moved.data) == list(added.data) == ["item_id"]


def test_a_signed_link_opens_its_own_picture_only(link):
    anyone = Client()
    assert anyone.get(link).headers["Content-Type"] == "image/webp"
    assert anyone.get(link.replace("picture.webp", "mask.webp")).status_code == 404
    assert anyone.get(link.partition("?")[0]).status_code == 404


def test_a_signed_link_expires(link, monkeypatch):
    later = time.time() + signed_links.LINK_LIFE.total_seconds() + 1
    monkeypatch.setattr(signed_links.time, "time", lambda: later)
    assert Client().get(link).status_code == 404


def test_a_signed_link_stops_working_when_its_item_is_deleted(item, link):
    bin_item(item=item)
    assert Client().get(link).status_code == 404


def test_only_the_current_version_of_a_picture_may_be_cached_and_only_privately(item, pages):
    url = f"/pictures/{item.cover.uid}/thumbnail.webp?v={item.cover.version}"
    assert pages.get(url).headers["Cache-Control"] == "private, max-age=31536000"
    pages.post(f"/photos/{item.cover.uid}/turn/")
    assert pages.get(url).headers["Cache-Control"] == "private, max-age=0"
