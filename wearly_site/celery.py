"""The Celery app: its broker, its queues and the periodic jobs."""

import warnings
from datetime import timedelta
from typing import Any

from celery import Celery
from django.conf import settings
from kombu import Queue

# Its advice is to pass --uid, which `wearly serve` does not take.
warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")

PERIODIC_JOBS = {
    "operations.tasks.delete_orphans": timedelta(days=1),
    "operations.tasks.forget_old_sign_ins": timedelta(days=1),
    "operations.tasks.note_heartbeat": timedelta(minutes=1),
    "operations.tasks.sweep_jobs": timedelta(seconds=15),
    "styling.tasks.forget_old_appraisals": timedelta(hours=6),
    "styling.tasks.forget_old_calls": timedelta(hours=6),
    "shopping.tasks.purge_removed": timedelta(hours=6),
    "styling.tasks.forget_old_suggestions": timedelta(hours=6),
    "styling.tasks.forget_removed_trips": timedelta(hours=1),
    "styling.tasks.forget_selfies": timedelta(minutes=15),
    "styling.tasks.queue_daily_notices": timedelta(minutes=1),
    "styling.tasks.renew_forecasts": timedelta(minutes=15),
    "styling.tasks.send_morning_emails": timedelta(minutes=1),
    "styling.tasks.keep_plans": timedelta(minutes=15),
    "styling.tasks.watch_forecasts": timedelta(minutes=30),
    "styling.tasks.tend_calendars": timedelta(minutes=15),
    "transfer.tasks.forget_old_imports": timedelta(hours=1),
    "wardrobe.tasks.delete_doomed_files": timedelta(minutes=15),
    "wardrobe.tasks.empty_old_bins": timedelta(hours=6),
    "wardrobe.tasks.fill_in_meanings": timedelta(minutes=2),
    "wardrobe.tasks.keep_wash_days": timedelta(minutes=15),
}
# Celery looks for tasks only at the top of each Django app.
_ROOMS_WITH_TASKS = ("agenda", "today", "planning", "notices", "advice", "assistant")

# A page that sends a message must not hang on a broker that is stopped or frozen.
_BROKER_SECONDS = 2


def _configure_broker() -> dict[str, Any]:
    if not settings.BROKER_URL:
        return {
            "broker_url": "folder://localhost",
            "broker_transport": "wearly_site.folder_broker:Transport",
            "broker_transport_options": {"folder": str(settings.DATA_DIR / "queue")},
        }
    is_tls = settings.BROKER_URL.lower().startswith("rediss:")
    return {
        "broker_url": settings.BROKER_URL,
        # Given no options, kombu would accept any certificate.
        "broker_use_ssl": is_tls and {"ssl_cert_reqs": "required", "ssl_check_hostname": True},
        "broker_transport_options": {
            # A message is about rows in one database, so sites that share a broker keep apart.
            "global_keyprefix": f"{settings.DATABASES['default']['NAME']}:",
            "socket_connect_timeout": _BROKER_SECONDS,
            "socket_timeout": _BROKER_SECONDS,
            "max_retries": 0,
        },
    }


def configure_celery() -> dict[str, Any]:
    return _configure_broker() | {
        # Photos have their own queue, so that a big batch never holds up a short job.
        "task_queues": [Queue("celery"), Queue("photos")],
        "task_ignore_result": True,
        "task_publish_retry": False,
        "broker_connection_retry_on_startup": True,
        "broker_connection_max_retries": None,
        "worker_enable_remote_control": False,
        "worker_hijack_root_logger": False,
        "worker_prefetch_multiplier": 1,
        "beat_schedule_filename": str(settings.DATA_DIR / "beat-schedule"),
        "beat_schedule": {
            task: {"task": task, "schedule": every, "options": {"expires": every.total_seconds()}}
            for task, every in PERIODIC_JOBS.items()
        },
    }


app = Celery("wearly")
app.add_defaults(configure_celery)
app.autodiscover_tasks()
app.autodiscover_tasks([f"styling.{room}" for room in _ROOMS_WITH_TASKS])
