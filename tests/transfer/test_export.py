import csv
import io
import zipfile

import pytest
from django.core.management import call_command

from tests.clothes import add
from tests.people import connect, sign_in
from tests.transfer.files import export, list_names, send_file, unpack
from tests.transfer.lives import live_in
from tests.wardrobe.photos.pictures import GREEN, draw_photo
from transfer.archive.exporting import stream_archive
from transfer.archive.tables import TABLES
from wardrobe.models import Item, Photo
from wardrobe.services.bin import destroy_items
from wardrobe.services.uploads import add_item_from_photo


@pytest.fixture
def archive(closet, photograph):
    photograph()
    live_in(closet)
    return export(closet)


def test_an_export_restores_whole_into_another_account_and_only_once(archive, stranger, stored):
    content, api = unpack(archive), connect(stranger)
    assert [table.name for table in TABLES if not content[table.path]] == []

    first = send_file(api, archive, "wearly.zip")
    assert (first["status"], first["problems"]) == ("done", [])
    assert unpack(export(stranger)) == content
    for path in ("/", "/closet/", "/calendars/", "/plan/", "/api/v1/items/", "/api/v1/trips/"):
        assert sign_in(stranger).get(path, follow=True).status_code == 200, path

    files = stored()
    second = send_file(api, archive, "wearly.zip")
    assert (second["created"], second["skipped"], second["problems"]) == (0, first["created"], [])
    assert (unpack(export(stranger)), stored()) == (content, files)


def test_undoing_a_restore_leaves_the_account_as_it_was(archive, stranger, stored):
    api, before = connect(stranger), (unpack(export(stranger)), stored())
    job = send_file(api, archive, "wearly.zip")
    api.post(f"/api/v1/imports/{job['id']}/undo/")
    assert (unpack(export(stranger)), stored()) == before


def test_an_upload_that_was_not_yet_read_is_read_after_the_restore(closet, stranger, work):
    add_item_from_photo(closet=closet, data=draw_photo())
    send_file(connect(stranger), export(closet), "wearly.zip")
    work()
    item = Item.objects.of(stranger).get()
    assert (item.classification_status, item.cover.has_picture) == ("done", True)


def test_edits_during_a_download_leave_every_record_with_its_pictures(closet, photograph, work):
    doomed = [photograph() for _ in range(2)][1]
    add_item_from_photo(closet=closet, data=draw_photo(GREEN))
    blocks = stream_archive(closet=closet)
    start = next(blocks)
    destroy_items(closet=closet, items=[doomed])
    work()

    content = unpack(start + b"".join(blocks))
    photos = content["data/photos.json"]
    assert [photo["item"] for photo in photos] == [i["id"] for i in content["data/items.json"]]
    assert [content[photo["files"]["picture"]][:4] for photo in photos] == [b"RIFF"] * 2


def test_a_picture_that_the_store_has_lost_does_not_stop_the_export(closet, photograph, store):
    (store / photograph().cover.files["thumbnail"]).unlink()
    (photo,) = unpack(export(closet))["data/photos.json"]
    assert "picture" in photo["files"]
    assert "thumbnail" not in photo["files"]


@pytest.mark.parametrize("fault", ["lost", "damaged"])
def test_a_picture_that_is_left_out_is_named_at_both_ends(closet, stranger, store, tmp_path, fault):
    add_item_from_photo(closet=closet, data=draw_photo(GREEN), changes={"name": "Whole shirt"})
    item, _ = add_item_from_photo(closet=closet, data=draw_photo(), changes={"name": "Red shirt"})
    upload = store / item.cover.upload
    upload.unlink() if fault == "lost" else upload.write_bytes(b"no picture")
    said, path = io.StringIO(), tmp_path / "all.zip"

    call_command("export", closet.owner.email, path, stderr=said)
    problems = send_file(connect(stranger), path.read_bytes(), "wearly.zip")["problems"]

    assert unpack(path.read_bytes())["wearly.json"]["missing_pictures"] == ["Red shirt"]
    assert "“Red shirt” is lost or damaged" in said.getvalue()
    assert "“Red shirt” was lost or damaged" in problems[0]["message"]


def test_no_cell_becomes_a_formula_and_the_sheet_imports_again(closet, stranger):
    names = ["=1+1", "+shirt", "-shirt", "@shirt", "'quoted", "a;=1+1"]
    for name in names:
        add(closet, name, type="top")
    sheet = unpack(export(closet))["items.csv"]
    rows = csv.DictReader(io.StringIO(sheet.decode("utf-8-sig")))
    assert [row["name"][0] for row in rows] == [*"'''''a"]
    send_file(connect(stranger), sheet)
    assert list_names(stranger) == names


def test_the_export_holds_nothing_of_the_server_or_of_anyone_else(archive, closet, stranger):
    add(stranger, "Their shirt")
    text = str(unpack(export(closet)))
    keys = [key for photo in Photo.objects.all() for key in photo.storage_keys]
    assert [each for each in ("Their shirt", closet.owner.email, *keys) if each in text] == []


@pytest.mark.parametrize("read_only", [False, True])
def test_calendar_links_are_withheld_from_a_token_that_only_reads(archive, closet, read_only):
    api = connect(closet, read_only=read_only)
    answer = api.get("/api/v1/export/", headers={"Accept": "application/zip"})
    (calendar,) = unpack(b"".join(answer.streaming_content))["data/calendars.json"]
    assert bool(calendar["url"]) != read_only


def test_a_zip_past_the_old_limits_of_size_and_count_still_opens(closet, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 3)
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 1000)
    data = export(closet)
    assert b"PK\6\6" in data
    assert zipfile.ZipFile(io.BytesIO(data)).testzip() is None


def test_each_member_states_its_size_first_for_those_who_unpack_a_stream(archive):
    members = zipfile.ZipFile(io.BytesIO(archive)).infolist()
    assert {member.flag_bits & 0x8 for member in members} == {0}


def test_commands_move_an_export_that_is_past_the_limits_of_an_upload(
    archive, closet, stranger, tmp_path, monkeypatch
):
    monkeypatch.setattr("transfer.entries.MAX_MEMBERS", 5)
    call_command("export", closet.owner.email, tmp_path / "all.zip")
    call_command("restore", stranger.owner.email, tmp_path / "all.zip")
    assert unpack(export(stranger)) == unpack(archive)
