import socket

import pytest
from celery import Celery
from django.apps import apps

from wardrobe.models import Photo
from wearly_lib import jobs
from wearly_site.celery import PERIODIC_JOBS, app, configure_celery


@pytest.fixture
def silent_port():
    """Accepts connections and never answers, like a broker that has frozen."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_every_periodic_job_is_a_task():
    app.loader.import_default_modules()

    assert PERIODIC_JOBS.keys() <= app.tasks.keys()


def test_every_job_names_a_task():
    app.loader.import_default_modules()
    names = {table.TASK for table in apps.get_models() if issubclass(table, jobs.JobRow)}

    assert len(names) == 9
    assert names <= app.tasks.keys()


def test_whatever_a_release_may_have_left_in_a_queue_is_still_a_task():
    released = {
        "operations": "delete_orphans forget_old_sign_ins note_heartbeat",
        "shopping": "purge_removed",
        "styling": """call_model forget_old_appraisals forget_old_calls forget_old_suggestions
            forget_removed_trips read_appraisal refresh_due_calendars renew_forecasts scout
            send_morning_email send_morning_emails tend_calendars""",
        "transfer": "forget_old_imports sweep_imports work_on_import",
        "wardrobe": "delete_doomed_files empty_old_bins keep_wash_days sweep_photos work_on_photo",
    }
    app.loader.import_default_modules()

    names = {f"{part}.tasks.{name}" for part, each in released.items() for name in each.split()}
    assert names <= app.tasks.keys()


@pytest.mark.parametrize("is_frozen", [False, True])
def test_a_nudge_gives_up_on_a_broker_that_does_not_answer(
    settings, monkeypatch, caplog, silent_port, is_frozen
):
    settings.BROKER_URL = f"redis://127.0.0.1:{silent_port if is_frozen else 1}/0"
    monkeypatch.setenv("CELERY_BROKER_URL", settings.BROKER_URL)
    with Celery(set_as_current=False, fixups=[], changes=configure_celery()) as cut_off:
        monkeypatch.setattr(jobs, "current_app", cut_off)

        Photo.nudge()

    assert "The broker is away" in caplog.text
