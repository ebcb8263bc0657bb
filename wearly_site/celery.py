"""The Celery app: its broker, its queues and the periodic jobs."""

import os
from datetime import timedelta
from typing import Any

from celery import Celery
from django.conf import settings
from kombu import Queue

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wearly_site.settings")

PERIODIC_JOBS = {
    "wardrobe.tasks.sweep_photos": timedelta(seconds=15),
    "wardrobe.tasks.empty_old_bins": timedelta(hours=6),
}


def _configure_broker() -> dict[str, Any]:
    if settings.BROKER_URL:
        return {
            "broker_url": settings.BROKER_URL,
            # A page that sends a message must not hang on a stopped broker.
            "broker_transport_options": {"socket_connect_timeout": 1, "max_retries": 0},
        }
    folder = settings.DATA_DIR / "queue"
    (folder / "messages").mkdir(parents=True, exist_ok=True)
    return {
        "broker_url": "filesystem://",
        "broker_transport": "wearly_site.folder_broker:Transport",
        "broker_transport_options": {
            "data_folder_in": str(folder / "messages"),
            "data_folder_out": str(folder / "messages"),
            "control_folder": str(folder / "control"),
            "polling_interval": 0.1,
        },
    }


def _configure() -> dict[str, Any]:
    return _configure_broker() | {
        # Photos have their own queue, so that a big batch never holds up a short job.
        "task_queues": [Queue("celery"), Queue("photos")],
        "task_ignore_result": True,
        "task_publish_retry": False,
        "broker_connection_retry_on_startup": True,
        "broker_connection_max_retries": None,
        "worker_enable_remote_control": False,
        "worker_prefetch_multiplier": 1,
        "beat_schedule_filename": str(settings.DATA_DIR / "beat-schedule"),
        "beat_schedule": {
            task: {"task": task, "schedule": every, "options": {"expires": every.total_seconds()}}
            for task, every in PERIODIC_JOBS.items()
        },
    }


app = Celery("wearly")
app.add_defaults(_configure)
app.autodiscover_tasks()
