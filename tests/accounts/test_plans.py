import os
import uuid
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from accounts.models import Allowance, DailyUse, Plan, StoredFile, User
from accounts.services.plans import MEGABYTE, PlanLimitError, find_plan, spend_daily
from tests.clothes import add
from tests.offline.sync.devices import Device
from tests.people import connect
from tests.transfer.files import export, pack, say, send_file
from tests.wardrobe.photos.conftest import models, nudges, photograph, store, stored, work
from tests.wardrobe.photos.pictures import as_file, draw_photo
from wardrobe.models import Item, Photo
from wardrobe.services.bin import bin_item, empty_bin
from wardrobe.services.gallery import remove_photo
from wardrobe.services.splitting import split_photo
from wardrobe.services.starters import list_basics
from wardrobe.vision.pictures.renditions import Box

__all__ = ["models", "nudges", "photograph", "store", "stored", "work"]
TEE = {"name": "Tee", "type": "top"}


def limit(closet, **limits):
    plan, _ = Plan.objects.update_or_create(name="Small", defaults=limits)
    User.objects.filter(pk=closet.owner_id).update(plan=plan)


def upload(api, *, mark=0, padding=0, to="items", **fields):
    photo = as_file(draw_photo(mark=mark) + os.urandom(padding))
    return api.post(f"/api/v1/{to}/", {"photo": photo, **fields}, format="multipart")


def read_use(api, allowance):
    return api.get("/api/v1/usage/").json()[allowance]["used"]


def test_no_way_of_adding_an_item_passes_the_limit(closet, api, pages, photograph, stored):
    item, binned = photograph(), add(closet, "Grey shirt")
    bin_item(item=binned)
    limit(closet, items=1)
    files, phone = stored(), Device(api)

    answers = [
        api.post("/api/v1/items/", TEE),
        upload(api, mark=9),
        phone.post(phone.make("add_item", item_id=uuid.uuid4(), fields=TEE)),
        api.post(f"/api/v1/items/{binned.uid}/restore/"),
        pages.post("/closet/add/by-hand/", {"kind": "shirt"}),
        pages.post("/closet/add/", {"photos": as_file(draw_photo(mark=9))}),
        pages.post("/closet/add/basics/", {"basic": next(iter(list_basics()))}, follow=True),
        pages.post("/closet/demo/", follow=True),
    ]
    with pytest.raises(PlanLimitError):
        split_photo(photo=item.cover, boxes=[Box(0, 0, 80, 80), Box(20, 20, 100, 100)])

    assert [each.text for each in answers if "limit on items (1)" not in each.text] == []
    assert answers[0].status_code == 400
    assert Item.objects.kept().count() == 1
    assert (stored(), read_use(api, "daily_uploads")) == (files, 1)


def test_an_import_fills_the_room_that_is_left_and_names_the_rest(closet, stranger, api):
    for name in ("Grey shirt", "Navy chinos", "Brown loafers"):
        add(stranger, name)
    sheet = "name,type\nTee,top\nVest,top\nPolo,top\n"
    for items, content, name in [(2, sheet, "a.csv"), (4, export(stranger), "a.zip")]:
        limit(closet, items=items)
        job = send_file(api, content, name)
        assert "limit on items" in say(job)
        assert Item.objects.of(closet).count() == items


def test_imported_pictures_are_uploads(closet, stranger, api, photograph):
    photograph(into=stranger)
    limit(closet, daily_uploads=0)
    for content in (pack({"a.png": draw_photo(mark=5)}), export(stranger)):
        assert "limit on photo uploads" in say(send_file(api, content, "a.zip"))
    assert not Photo.objects.of(closet).exists()


def test_the_model_s_allowance_is_shown_only_where_there_is_a_model(pages, settings):
    assert "Language-model calls" not in pages.get("/allowance/").text
    settings.LLM_IS_CONFIGURED = True
    assert "Language-model calls" in pages.get("/allowance/").text


def test_over_every_limit_one_can_still_read_edit_export_and_delete(closet, api, pages, photograph):
    item = photograph()
    spare = photograph()
    limit(closet, items=0, storage_mb=0, daily_uploads=0, daily_model_calls=0)

    assert pages.get("/allowance/").text.count("Limit reached") == 3
    assert [pages.get(path).status_code for path in ("/", "/closet/")] == [200, 200]
    assert api.patch(f"/api/v1/items/{item.uid}/", {"name": "Mine"}).status_code == 200
    assert api.get("/api/v1/export/").getvalue().startswith(b"PK")
    remove_photo(photo=spare.cover)
    assert api.delete(f"/api/v1/items/{item.uid}/").status_code == 204


def test_a_change_in_the_admin_holds_at_once_and_for_that_plan_alone(closet, stranger, pages):
    api = connect(stranger)
    pages.post("/admin/accounts/plan/add/", {"name": "None", "items": 0})
    plan = Plan.objects.get(name="None")
    pages.post(
        f"/admin/accounts/user/{stranger.owner_id}/change/", {"is_active": 1, "plan": plan.pk}
    )
    assert api.post("/api/v1/items/", TEE).status_code == 400
    assert find_plan(closet).name == "Standard"

    pages.post(f"/admin/accounts/plan/{plan.pk}/change/", {"name": "None", "items": ""})
    assert api.post("/api/v1/items/", TEE).status_code == 201

    pages.post("/admin/accounts/plan/", {"action": "make_default", "_selected_action": plan.pk})
    assert find_plan(closet) == plan


def test_a_retry_of_the_last_upload_succeeds_and_counts_once(closet, api):
    limit(closet, items=1, daily_uploads=1)
    assert [upload(api).status_code, upload(api).status_code] == [201, 200]
    assert read_use(api, "daily_uploads") == 1
    assert "limit on photo uploads" in upload(api, mark=1, to="wishes", name="Coat").text


def test_storage_is_refused_when_full_and_freed_by_emptying_the_bin(closet, api):
    limit(closet, storage_mb=1)
    assert upload(api, padding=MEGABYTE // 2).status_code == 201
    assert "picture storage (1 MB)" in upload(api, padding=MEGABYTE // 2).text

    bin_item(item=Item.objects.get())
    empty_bin(closet=closet)
    assert upload(api, padding=MEGABYTE // 2).status_code == 201


def test_the_sizes_on_record_are_those_in_the_store_also_after_an_upgrade(
    api, photograph, store, stored
):
    photograph()
    upload(api, to="wishes", name="Coat")
    sizes = {key: (store / key).stat().st_size for key in stored()}
    assert any("wish" in key for key in sizes)
    assert dict(StoredFile.objects.values_list("key", "size")) == sizes

    StoredFile.objects.all().delete()
    (store / sizes.popitem()[0]).unlink()
    migration = import_module("accounts.migrations.0005_standard_plan_and_sizes")
    migration.measure_pictures(apps, SimpleNamespace(connection=connection))
    assert dict(StoredFile.objects.values_list("key", "size")) == sizes


def test_model_calls_start_again_on_a_later_day_only(closet, stranger):
    limit(closet, daily_model_calls=1)
    today = closet.profile.today
    spend_daily(closet=closet, allowance=Allowance.MODEL_CALLS)
    spend_daily(closet=stranger, allowance=Allowance.MODEL_CALLS)
    DailyUse.objects.update(day=today + timedelta(days=1))
    with pytest.raises(PlanLimitError, match="language-model calls"):
        spend_daily(closet=closet, allowance=Allowance.MODEL_CALLS)

    DailyUse.objects.update(day=today - timedelta(days=1))
    spend_daily(closet=closet, allowance=Allowance.MODEL_CALLS)
    assert DailyUse.objects.get(closet=closet).count == 1
