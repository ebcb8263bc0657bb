import errno
import sqlite3
import threading

import pytest
from django.db import OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.test import Client
from prometheus_client.parser import text_string_to_metric_families

from operations import health
from operations.health import note_heartbeat, try_store
from tests.clothes import add
from tests.servers import serve
from tests.shopping.things import draw_picture
from wardrobe.models import VocabularyRevision
from wardrobe.services.uploads import add_photo_to_item
from wearly_lib.errors import Unavailable


def test_the_site_is_healthy_only_once_it_is_set_up(db, client):
    assert client.get("/healthz").status_code == 200

    VocabularyRevision.objects.all().delete()

    assert client.get("/healthz").status_code == 503


def test_a_ready_site_says_so_of_each_service(db, client):
    expected = {"status": "ok", "database": True, "broker": True, "pictures": True}
    assert client.get("/readyz").json() == expected


def test_a_site_with_a_migration_waiting_is_not_ready(db, client):
    MigrationRecorder(connection).migration_qs.filter(app="operations").delete()
    assert client.get("/readyz").status_code == 503


def test_a_site_without_its_broker_still_takes_traffic(db, client, monkeypatch):
    def refuse():
        raise Unavailable

    monkeypatch.setattr(health, "try_broker", refuse)
    answer = client.get("/readyz")
    assert (answer.status_code, answer.json()["status"]) == (200, "degraded")


def test_a_bucket_that_is_not_there_is_noticed(settings):
    with serve() as s3:
        s3.answer("/gone", "<Error><Code>NoSuchBucket</Code></Error>", status=404)
        options = {
            "bucket_name": "gone",
            "endpoint_url": s3.url,
            "access_key": "a",
            "secret_key": "b",
        }
        bucket = {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": options}
        settings.STORAGES = settings.STORAGES | {"default": bucket}
        with pytest.raises(Unavailable):
            try_store()


def test_a_frozen_store_does_not_hold_up_the_answer(db, client, monkeypatch):
    thawed = threading.Event()
    monkeypatch.setattr(health, "try_store", lambda: thawed.wait(30))
    monkeypatch.setattr(health, "_STORE_SECONDS", 0.01)
    answer = client.get("/readyz")
    thawed.set()
    assert (answer.status_code, answer.json()["pictures"]) == (200, False)


def test_metrics_are_off_until_there_is_a_token_and_then_need_it(db, client, settings):
    assert client.get("/metrics").status_code == 404
    settings.METRICS_TOKEN = "right"
    assert client.get("/metrics", headers={"Authorization": "Bearer wröng"}).status_code == 401


def test_metrics_count_requests_by_route_and_photos_by_job(closet, api, client, settings, store):
    settings.METRICS_TOKEN = "right"
    shirt = add(closet, "White shirt")
    add_photo_to_item(item=shirt, data=draw_picture())
    note_heartbeat()
    api.get(f"/api/v1/items/{shirt.uid}/")

    text = client.get("/metrics", headers={"Authorization": "Bearer right"}).text

    samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
    values = {(sample.name, *sample.labels.values()): sample.value for sample in samples}
    assert values["wearly_photos_waiting", "read"] == 1
    assert values["wearly_service_up", "database"] == 1
    assert ("wearly_heartbeat_age_seconds",) in values
    assert any("/api/v1/items/<" in sample.labels.get("route", "") for sample in samples)
    assert str(shirt.uid) not in text


def _fill_sqlite():
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA max_page_count=1")
    with connection.wrap_database_errors:
        database.execute("CREATE TABLE too_much (x)")


def _raise(error):
    def fail():
        raise error

    return fail


@pytest.mark.parametrize(
    ("fail", "status", "words"),
    [
        (_fill_sqlite, 503, "disk is full"),
        (_raise(OSError(errno.ENOSPC, "No space left on device")), 503, "disk is full"),
        (_raise(OperationalError("connection refused")), 503, "database cannot be used"),
        (_raise(Unavailable("The store is away.")), 503, "The store is away."),
        (_raise(KeyError("private")), 500, "Something went wrong"),
    ],
)
@pytest.mark.parametrize("path", ["/closet/", "/api/v1/items/"])
def test_a_failure_names_its_cause_unless_it_is_a_bug(
    closet, monkeypatch, path, fail, status, words
):
    client = Client(raise_request_exception=False)
    client.force_login(closet.owner)
    monkeypatch.setattr("django.contrib.auth.get_user", lambda _: fail())

    answer = client.get(path)

    assert (answer.status_code, "Retry-After" in answer) == (status, status == 503)
    assert words in answer.text
    assert "private" not in answer.text
    assert ("json" in answer["Content-Type"]) == path.startswith("/api/")
