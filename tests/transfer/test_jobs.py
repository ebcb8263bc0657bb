import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from styling.agenda.trips import Trip
from styling.planning.services.trips import add_entry, leave_out
from tests.leases import end_leases
from tests.people import connect, sign_in
from tests.transfer.files import CLEAN_SHEET, list_names, pack, say
from tests.wardrobe.photos.pictures import draw_photo
from transfer import tasks
from transfer.models import Import
from transfer.services import imports, running
from wardrobe.models import CustomKind, Item
from wardrobe.services.wears import record_wear
from wearly_lib.jobs import sweep_jobs

WORK = "transfer.tasks.work_on_import"


@pytest.fixture
def job(send, monkeypatch):
    """An import that is long enough for the queue, and takes three batches."""
    monkeypatch.setattr(imports, "_QUICK_BYTES", 0)
    monkeypatch.setattr(running, "BATCH_ENTRIES", 2)
    return Import.objects.get(uid=send(CLEAN_SHEET)["id"])


@pytest.fixture
def ask(api, job):
    return lambda: api.get(f"/api/v1/imports/{job.uid}/").json()


def test_a_long_import_takes_turns_in_the_background_and_shows_progress(job, ask, nudges, stored):
    assert (ask()["status"], nudges) == ("pending", [WORK])
    running.work_on(Import.claim(pk=job.pk), seconds=0)
    assert (ask()["position"], ask()["total"], nudges) == (2, 6, [WORK, WORK])
    tasks.work_on_import(job.pk)
    assert (ask()["status"], ask()["created"], stored()) == ("done", 6, set())


def test_the_sweep_makes_up_for_a_lost_message_and_leaves_a_busy_worker_alone(job, nudges):
    nudges.clear()
    sweep_jobs()
    Import.claim(pk=job.pk)
    sweep_jobs()
    assert nudges == [WORK]


def test_a_killed_workers_import_carries_on_where_it_stood(closet, job, ask, monkeypatch):
    create_all = Item.create_all

    def die_in_the_second_batch(closet, rows):
        create_all(closet, rows)
        if Item.objects.count() > 2:
            raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(Item, "create_all", die_in_the_second_batch)
        tasks.work_on_import(job.pk)
    assert len(list_names(closet)) == 2
    end_leases()
    tasks.work_on_import(job.pk)
    assert (ask()["created"], ask()["skipped"], len(list_names(closet))) == (6, 0, 6)


def test_a_worker_that_has_lost_its_lease_writes_nothing(closet, job):
    late = Import.claim(pk=job.pk)
    end_leases()
    Import.claim(pk=job.pk)
    running.work_on(late)
    assert list_names(closet) == []


def test_a_file_that_kills_every_worker_is_given_up(job, ask):
    for _ in range(Import.MAX_ATTEMPTS):
        Import.claim(pk=job.pk)
        end_leases()
    tasks.work_on_import(job.pk)
    assert ask()["status"] == "failed"
    assert "several tries" in say(ask())


def test_undo_stops_an_import_that_is_under_way(closet, job, ask, api, stored):
    running.work_on(Import.claim(pk=job.pk), seconds=0)
    held = Import.claim(pk=job.pk)
    api.post(f"/api/v1/imports/{job.uid}/undo/")
    running.work_on(held)
    assert (ask()["status"], list_names(closet), stored()) == ("undone", [], set())


def test_undo_spares_what_has_been_worn_and_the_file_can_come_again(closet, send, api, stored):
    sheet = "name,type,kind\nRed shirt,,\nBlue jeans,,\nGreen one,top,haori"
    data = pack({"a.csv": sheet, "red shirt.png": draw_photo()})
    job = send(data, "a.zip")
    record_wear(closet=closet, items=[Item.objects.get(kind="jeans")])
    api.post(f"/api/v1/imports/{job['id']}/undo/")
    assert (list_names(closet), CustomKind.objects.count(), stored()) == (["Blue jeans"], 0, set())
    assert send(data, "a.zip")["created"] == 2


def test_undo_spares_what_has_been_planned_for_a_day(closet, send, api):
    job = send("name\nWhite shirt\nBlue jeans\nBrown loafers\nRed scarf")
    outfit = [item.uid for item in Item.objects.exclude(name="Red scarf")]
    assert api.post("/api/v1/today/choose/", {"item_ids": outfit}).status_code == 200
    api.post(f"/api/v1/imports/{job['id']}/undo/")
    assert sorted(list_names(closet)) == ["Blue jeans", "Brown loafers", "White shirt"]


def test_undo_spares_what_is_on_a_trip_s_list(closet, send, api):
    today = closet.profile.today
    trip = Trip.objects.create(closet=closet, latitude=38.7, longitude=-9.1, start=today, end=today)
    job = send("name\nWhite shirt\nBlue jeans\nRed scarf")
    add_entry(trip=trip, text="Passport")
    add_entry(trip=trip, item=Item.objects.get(name="Red scarf"))
    leave_out(entry=add_entry(trip=trip, item=Item.objects.get(name="Blue jeans"))[0])
    api.post(f"/api/v1/imports/{job['id']}/undo/")
    assert list_names(closet) == ["Red scarf"]


def test_an_unanswered_preview_is_forgotten_with_its_file(send, stored):
    send(CLEAN_SHEET, preview=True)
    done = send(CLEAN_SHEET)
    Import.objects.update(created_at=timezone.now() - imports.PREVIEW_LIFE)
    tasks.forget_old()
    assert (str(Import.objects.get().uid), stored()) == (done["id"], set())


def test_a_preview_that_makes_way_for_newer_ones_says_so(send, api, pages, stored):
    first, *others = (send(CLEAN_SHEET, preview=True) for _ in range(imports.MAX_OPEN_IMPORTS + 1))
    dropped = api.get(f"/api/v1/imports/{first['id']}/").json()
    assert (dropped["status"], "Send it again" in say(dropped)) == ("failed", True)
    assert "Send it again" in pages.get(f"/imports/{first['id']}/").text
    assert Import.objects.filter(status="needs_input").count() == len(stored()) == len(others)


def test_queries_do_not_grow_with_the_rows_of_a_batch(send):
    counts = []
    # SQLite takes 999 values in one INSERT, which is fewer than 20 items.
    for rows in (1, 2, 15):
        with CaptureQueriesContext(connection) as queries:
            send("name\n" + f"Shirt {rows}\n" * rows)
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_someone_elses_import_is_not_found(job, stranger):
    api, pages = connect(stranger), sign_in(stranger)
    address = f"/imports/{job.uid}/"
    answers = [
        *(api.get(f"/api/v1{address}"), api.patch(f"/api/v1{address}")),
        *(api.post(f"/api/v1{address}commit/"), api.post(f"/api/v1{address}undo/")),
        *(pages.get(address), pages.post(address), pages.post(f"{address}undo/")),
    ]
    assert {answer.status_code for answer in answers} == {404}
    assert api.get("/api/v1/imports/").json()["results"] == []
