import os
import subprocess
import sys

import pytest
from kombu.exceptions import OperationalError

from tests.leases import end_leases
from tests.wardrobe.photos.pictures import draw_mask, draw_photo
from wardrobe import tasks
from wardrobe.models import Item, Job, Photo
from wardrobe.services import queue
from wardrobe.services.bin import destroy_items
from wardrobe.services.items import update_item
from wardrobe.services.retouching import save_mask
from wardrobe.services.uploads import add_item_from_photo
from wardrobe.services.worker import work_on_next_photo
from wearly_lib import jobs


def upload(closet, mark=0):
    return add_item_from_photo(closet=closet, data=draw_photo(mark=mark))[0]


def take_snapshot():
    return list(Item.objects.values()), list(Photo.objects.values())


def test_a_job_that_two_workers_both_do_counts_once(closet, models, work, stored):
    upload(closet)
    after_first = []

    def let_another_worker_finish():
        end_leases()
        work()
        after_first.append(take_snapshot())

    models.meanwhile = let_another_worker_finish
    work()
    assert [take_snapshot()] == after_first
    assert stored() == Photo.objects.get().storage_keys


def test_a_late_worker_keeps_what_the_person_typed(closet, models, work):
    item = upload(closet)
    typed = {"name": "Grandad's", "kind": "cardigan", "color": "olive"}
    models.meanwhile = lambda: update_item(item=item, changes=typed)
    work()
    item.refresh_from_db()
    assert (item.name, item.kind, item.color) == ("Grandad's", "cardigan", "olive")
    assert item.cover.has_picture


def test_a_late_refinement_keeps_the_person_s_mask(photograph, models, work, stored):
    photo = photograph().cover
    edited = []
    models.has_remover = True
    models.meanwhile = lambda: edited.append(
        save_mask(photo=photo, data=draw_mask((20, 40, 60, 80)))
    )
    work()
    photo.refresh_from_db()
    assert (photo.files, photo.job) == (edited[0].files, None)
    assert stored() == photo.storage_keys


def test_an_item_destroyed_while_it_is_read_leaves_no_files(closet, models, work, stored):
    item = upload(closet)
    models.meanwhile = lambda: destroy_items(closet=closet, items=[item])
    work()
    assert not stored()


def test_one_photo_does_not_wait_behind_another_closet_s_eighty(closet, stranger):
    for mark in range(80):
        upload(closet, mark)
    upload(stranger)
    upload(stranger, 1)
    order = [queue.claim([Job.READ]).closet for _ in range(5)]
    assert order == [closet, stranger, closet, stranger, closet]


def test_every_quick_result_comes_before_any_refinement(closet, models, work):
    models.has_remover = True
    for mark in range(3):
        upload(closet, mark)
    for _ in range(3):
        work_on_next_photo()
    assert [photo.job for photo in Photo.objects.all()] == [Job.REFINE] * 3
    work()
    assert [photo.status for photo in Photo.objects.all()] == ["done"] * 3


def test_with_no_model_a_photo_is_kept_and_finished_when_one_arrives(photograph, models, work):
    models.has_backbone = False
    item = photograph()
    assert (item.classification_status, item.cover.has_picture) == ("needs_review", True)
    models.has_backbone = True
    work()
    item.refresh_from_db()
    assert (item.name, item.classification_status) == ("Navy T-shirt", "done")


def test_what_was_set_by_hand_outlasts_the_model_s_arrival(photograph, models, work):
    models.has_backbone = False
    item = update_item(item=photograph(), changes={"kind": "jeans"})
    mask = save_mask(photo=item.cover, data=draw_mask((20, 40, 60, 80))).files["mask"]
    models.has_backbone = True
    work()
    item = Item.objects.get()
    assert (item.name, item.cover.files["mask"]) == ("Navy jeans", mask)
    assert "automatic_mask" in item.cover.files


def test_jobs_that_need_the_backbone_wait_for_it_without_using_attempts(photograph, models, work):
    photograph()
    models.has_backbone, models.has_remover = False, True
    photograph()
    assert set(Photo.objects.values_list("job", "attempts")) == {(Job.REFINE, 0), (Job.REREAD, 0)}


def test_a_store_that_is_down_costs_no_attempt(closet, work, store):
    upload(closet)
    away = store.rename(store.with_name("away"))
    store.write_text("A file stands where the folder should be.")
    for _ in range(Photo.MAX_ATTEMPTS + 1):
        work()
        end_leases()
    assert "picture store" in Photo.objects.get().error
    store.unlink()
    away.rename(store)
    work()
    assert (Item.objects.get().classification_status, Photo.objects.get().error) == ("done", "")


def test_a_killed_worker_s_photo_is_taken_up_when_its_lease_ends(closet, work, nudges):
    upload(closet)
    queue.claim([Job.READ])
    nudges.clear()
    jobs.sweep_jobs()
    assert not nudges
    end_leases()
    jobs.sweep_jobs()
    assert nudges
    tasks.work_on_photo()
    assert Item.objects.get().classification_status == "done"


def test_a_photo_that_keeps_crashing_workers_fails_and_can_be_retried(closet, api, models, work):
    item = upload(closet)
    for _ in range(Photo.MAX_ATTEMPTS):
        models.meanwhile = lambda: 1 / 0
        with pytest.raises(ZeroDivisionError):
            work()
        end_leases()
    work()
    assert Item.objects.get().classification_status == "failed"
    assert "ZeroDivisionError" in Photo.objects.get().error
    assert api.post(f"/api/v1/photos/{item.cover.uid}/retry/").data["status"] == "waiting"
    work()
    assert Item.objects.get().classification_status == "done"


def test_a_stopped_broker_only_delays_a_photo(closet, work, monkeypatch):
    def refuse(*_, **__):
        raise OperationalError("Connection refused.")

    monkeypatch.setattr(jobs.current_app, "send_task", refuse)
    upload(closet)
    work()
    assert Item.objects.get().classification_status == "done"


def test_a_web_process_loads_none_of_the_models_libraries():
    script = """if True:
        import sys, django
        django.setup()
        import wardrobe.templatetags.photos, wearly_site.celery, wearly_site.urls
        wearly_site.celery.app.loader.import_default_modules()
        print(sorted({"cv2", "numpy", "onnxruntime", "rembg"} & set(sys.modules)))"""
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "wearly_site.settings"}
    loaded = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert loaded.strip() == "[]"
