import json

import pytest

from shopping.models import Wish
from styling.today.services.profile import update_style_profile
from tests.clothes import add
from tests.people import connect
from tests.transfer.files import SAMPLES, export, list_names, pack, say, send_file, unpack
from tests.wardrobe.photos.pictures import draw_photo
from wardrobe.models import Item, Photo, Wear
from wardrobe.services.uploads import add_item_from_photo

ID = "11111111-1111-4111-8111-111111111111"
SHIRT = {"id": ID, "name": "Shirt", "type": "top"}


def write_archive(*, version=1, members=(), **tables):
    manifest = {"format": "wearly-archive", "version": version, "tables": list(tables)}
    documents = {f"data/{name}.json": records for name, records in tables.items()}
    return pack({"wearly.json": manifest, **documents, **dict(members)})


def test_an_archive_of_version_1_still_restores_whole(closet, send):
    tables = json.loads((SAMPLES / "archive-version-1.json").read_text("utf-8"))
    assert send(write_archive(**tables), "wearly.zip")["problems"] == []
    content = unpack(export(closet))
    for name, records in tables.items():
        for then, now in zip(records, content[f"data/{name}.json"], strict=True):
            assert then.items() <= now.items()


def test_an_archive_from_a_newer_wearly_is_refused_with_what_to_do(closet, send):
    job = send(write_archive(version=2, items=[SHIRT]), "wearly.zip")
    assert (job["status"], list_names(closet)) == ("failed", [])
    assert "Upgrade the site" in say(job)


def test_tables_and_fields_that_came_later_are_named_and_passed_over(closet, send):
    job = send(write_archive(items=[SHIRT | {"aura": 1}], hats=[]), "wearly.zip")
    assert list_names(closet) == ["Shirt"]
    assert "hats, items.aura" in say(job)


def test_an_export_that_was_unpacked_and_zipped_again_restores(closet, stranger, photograph):
    photograph()
    content = unpack(export(closet))
    again = {f"wearly/{path}": each for path, each in content.items()} | {"__MACOSX/._x": b"x"}
    send_file(connect(stranger), pack(again), "wearly.zip")
    assert unpack(export(stranger)) == content


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("formality", "black belt"),
        ("colors", [{"name": "red", "basic": "red", "hex": "red;x", "weight": 1}]),
        ("colors", [{"name": "red", "basic": "red", "hex": "#ff0000", "weight": float("nan")}]),
        ("source_url", "javascript:alert(1)"),
        ("notes", "a\0b"),
        ("tags", {"a": 1}),
        ("price", "1e400"),
        ("binned_at", "9999-12-31T23:59:59-12:00"),
        ("earlier_wears", 10**30),
    ],
)
def test_a_bad_value_is_reported_and_never_stored(closet, send, field, value):
    job = send(write_archive(items=[SHIRT | {field: value}]), "wearly.zip")
    assert f"“{field}” was left out" in say(job)
    assert getattr(Item.objects.of(closet).get(), field) == getattr(Item(), field)


def test_a_bad_profile_cannot_break_today(closet, send, pages):
    profile = {"timezone": "Mars/Olympus", "skin_tone": "teal", "latitude": 10, "name": "Ana"}
    job = send(write_archive(profile=[profile | {"comfort_needs": ["x"]}]), "wearly.zip")
    closet.profile.refresh_from_db()
    assert (len(job["problems"]), closet.profile.name, closet.profile.latitude) == (3, "Ana", None)
    assert pages.get("/").status_code == 200


def test_a_closet_in_use_keeps_its_own_profile_and_gains_what_it_lacked(closet, send):
    add(closet, "Own shirt")
    update_style_profile(closet=closet, changes={"name": "Bea"})
    send(write_archive(profile=[{"name": "Ana", "currency": "EUR"}]), "wearly.zip")
    closet.profile.refresh_from_db()
    assert (closet.profile.name, closet.profile.currency) == ("Bea", "EUR")


def test_a_record_reaches_neither_another_closet_nor_the_picture_store(closet, stranger, send):
    theirs, _ = add_item_from_photo(closet=stranger, data=draw_photo())
    key = theirs.cover.upload
    wear = {"id": ID, "date": "2024-01-01", "items": [str(theirs.uid)]}
    wish = {"id": ID, "name": "Coat", "added_on": "2024-01-01", "item": str(theirs.uid)}
    wish |= {"picture": key, "files": {"picture": key}, "closet": stranger.pk}
    job = send(write_archive(wears=[wear], wishes=[wish]), "wearly.zip")
    restored = Wish.objects.get()
    assert (restored.closet, restored.item, restored.picture) == (closet, None, "")
    assert (job["refused"], Wear.objects.count()) == (1, 0)


@pytest.mark.parametrize("content", [b"<script>", draw_photo()], ids=["text", "png"])
def test_a_bad_picture_is_refused_and_its_item_does_not_wait_for_it(closet, send, stored, content):
    photo = {"id": ID, "item": ID, "sha256": "a" * 64, "files": {"picture": "a.webp"}}
    item = SHIRT | {"classification_status": "pending"}
    job = send(write_archive(items=[item], photos=[photo], members={"a.webp": content}), "a.zip")
    assert (job["refused"], Photo.objects.count(), stored()) == (1, 0, set())
    assert Item.objects.of(closet).get().classification_status == "done"
