"""An appraisal's picture is read whatever happens to a worker on the way."""

from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from styling.advice import reading, tasks
from styling.advice.models import Appraisal
from tests.leases import end_leases
from tests.wardrobe.photos.conftest import models, nudges, store, stored
from tests.wardrobe.photos.pictures import draw_photo
from wearly_lib.jobs import sweep_jobs

__all__ = ["models", "nudges", "store", "stored"]

APPRAISALS = "/api/v1/appraisals/"


@pytest.fixture
def read(api, models, monkeypatch):
    """Give the job to a worker, and return whether the page still waits and the kind it shows."""
    monkeypatch.setattr(reading, "read_photo", partial(models.read_photo, examples=()))
    photo = SimpleUploadedFile("a.jpg", draw_photo())
    id = api.post(APPRAISALS, {"photo": photo}, format="multipart").json()["id"]

    def run():
        tasks.read_appraisal(Appraisal.objects.get().pk)
        appraisal = api.get(f"{APPRAISALS}{id}/").json()
        return appraisal["is_being_read"], appraisal["kind"]

    return run


def test_a_killed_worker_s_appraisal_is_taken_up_when_its_lease_ends(read, nudges):
    assert nudges == [Appraisal.TASK]
    Appraisal.claim()
    sweep_jobs()
    assert (len(nudges), read()) == (1, (True, None))
    end_leases()
    sweep_jobs()
    assert (nudges, read()) == ([Appraisal.TASK] * 2, (False, "t-shirt"))


def test_a_store_that_is_down_costs_no_attempt(read, store):
    away = store.rename(store.with_name("away"))
    store.write_text("A file stands where the folder should be.")
    for _ in range(Appraisal.MAX_ATTEMPTS + 1):
        assert read() == (True, None)
        end_leases()
    store.unlink()
    away.rename(store)
    assert read() == (False, "t-shirt")


@pytest.mark.parametrize(
    ("crashes", "kind"), [(Appraisal.MAX_ATTEMPTS - 1, "t-shirt"), (Appraisal.MAX_ATTEMPTS, None)]
)
def test_a_reading_that_crashes_is_tried_again_but_not_for_ever(read, models, crashes, kind):
    for _ in range(crashes):
        models.meanwhile = lambda: 1 / 0
        with pytest.raises(ZeroDivisionError):
            read()
        end_leases()
    assert read() == (False, kind)


def test_a_picture_that_is_gone_ends_the_wait_at_once(read, store):
    (store / Appraisal.objects.get().picture).unlink()
    assert read() == (False, None)


def test_a_reading_that_two_workers_both_do_leaves_one_cutout(read, models, stored):
    models.meanwhile = lambda: (end_leases(), read())
    assert read() == (False, "t-shirt")
    assert stored() == set(Appraisal.objects.values_list("picture", "cutout").get())
