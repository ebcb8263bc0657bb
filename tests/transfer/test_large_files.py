"""A file that is larger than one request."""

import uuid

import pytest
from celery import current_app

from accounts.models import Plan
from tests.people import connect
from tests.transfer.files import CLEAN_SHEET, export, list_names, pack, post_file, unpack
from tests.transfer.lives import live_in
from transfer import entries, tasks
from transfer.models import Import

SHEET = CLEAN_SHEET.encode()


@pytest.fixture(autouse=True)
def _no_broker(monkeypatch):
    monkeypatch.setattr(current_app, "send_task", lambda *_, **__: None)


def post_part(api, data, start, end, *, id, **fields):
    sent = {"id": id, "offset": start, "size": len(data)} | fields
    return post_file(api, data[start:end], "file", **sent)


def send_in_parts(api, data, *, part, repeats=1):
    id = uuid.uuid4()
    statuses = [
        post_part(api, data, start, start + part, id=id).json()["status"]
        for start in range(0, len(data), part)
        for _ in range(repeats)
    ]
    assert set(statuses[:-repeats]) == {"receiving"}
    tasks.work_on_import(Import.objects.get(uid=id).pk)
    return api.get(f"/api/v1/imports/{id}/").json()


def test_an_export_sent_in_parts_restores_whole_though_each_arrives_twice(
    closet, stranger, photograph
):
    photograph()
    live_in(closet)
    data = export(closet)
    job = send_in_parts(connect(stranger), data, part=len(data) // 7, repeats=2)
    assert (job["status"], job["problems"]) == ("done", [])
    assert unpack(export(stranger)) == unpack(data)


def test_a_part_out_of_turn_is_refused_and_not_kept(closet, api, stored):
    id = uuid.uuid4()
    post_part(api, SHEET, 0, 10, id=id)
    assert list(post_part(api, SHEET, 20, 30, id=id).json()) == ["offset"]
    assert len(stored()) == 1
    assert list(post_part(api, SHEET, 10, 30, id=id, size=25).json()) == ["size"]
    assert list(post_file(api, SHEET, offset=10, size=25).json()) == ["id"]

    tasks.work_on_import(Import.objects.get().pk)
    assert list_names(closet) == []
    assert post_part(api, SHEET, 10, None, id=id).json()["status"] == "pending"


def test_a_file_beyond_the_plan_is_refused_at_its_first_part(api):
    Plan.objects.update(storage_mb=100)
    answer = post_part(api, SHEET, 0, 10, id=uuid.uuid4(), size=400 * entries.MEGABYTE)
    assert "356 MB" in answer.json()["size"][0]
    assert not Import.objects.exists()


def test_a_larger_export_may_hold_more_files_and_records(closet, api, monkeypatch):
    manifest = {"format": "wearly-archive", "version": 1, "tables": ["items"]}
    items = [{"id": str(uuid.uuid4()), "name": f"Shirt {n}", "type": "top"} for n in range(5)]
    data = pack({"wearly.json": manifest, "data/items.json": items})
    monkeypatch.setattr(entries, "MAX_MEMBERS", 1)
    monkeypatch.setattr(entries, "MAX_DOCUMENT_BYTES", 100)
    monkeypatch.setattr("transfer.archive.reading._MAX_RECORDS", 1)
    assert send_in_parts(api, data, part=200)["status"] == "failed"
    monkeypatch.setattr(entries, "_BYTES_PER_ALLOWANCE", len(data) // 10)
    assert send_in_parts(api, data, part=200)["created"] == 5
