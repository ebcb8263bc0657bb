import socket

import pytest
from celery import Celery

from wardrobe.services import queue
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


@pytest.mark.parametrize("is_frozen", [False, True])
def test_a_nudge_gives_up_on_a_broker_that_does_not_answer(
    settings, monkeypatch, caplog, silent_port, is_frozen
):
    settings.BROKER_URL = f"redis://127.0.0.1:{silent_port if is_frozen else 1}/0"
    monkeypatch.setenv("CELERY_BROKER_URL", settings.BROKER_URL)
    with Celery(set_as_current=False, fixups=[], changes=configure_celery()) as cut_off:
        monkeypatch.setattr(jobs, "current_app", cut_off)

        queue.nudge_workers()

    assert "The broker is away" in caplog.text
