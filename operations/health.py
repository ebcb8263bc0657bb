"""Tries the services that a site stands on, at a cost that a load balancer can pay.

Each `try_` function raises `Unavailable` with the cause.
"""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from functools import cache, lru_cache

from celery import current_app
from django.core.files.storage import default_storage
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from kombu.exceptions import OperationalError

from operations.models import Heartbeat
from wardrobe.models import VocabularyRevision
from wardrobe.services.store import reach_store
from wearly_lib.errors import Unavailable

_FRESH_SECONDS = 5
# A frozen bucket takes half a minute to fail, and by then a load balancer has dropped the site.
_STORE_SECONDS = 2.0
_STORE_THREAD = ThreadPoolExecutor(max_workers=1, thread_name_prefix="readiness")


def note_heartbeat() -> None:
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})


def measure_silence() -> timedelta | None:
    """None until the first heartbeat."""
    last = Heartbeat.objects.first()
    return timezone.now() - last.at if last else None


def count_pending_migrations() -> int:
    executor = MigrationExecutor(connection)
    return len(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def try_database() -> None:
    try:
        # The vocabulary is loaded after the last migration, so it shows that set-up finished.
        is_set_up = VocabularyRevision.objects.exists()
    except DatabaseError as error:
        cause = str(error).strip().partition("\n")[0]
        raise Unavailable(f"The database cannot be read ({cause}).") from error
    if not is_set_up:
        raise Unavailable("The database is not set up.")


def try_broker() -> None:
    try:
        with current_app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except (OperationalError, OSError) as error:
        raise Unavailable(f"The broker does not answer ({error}).") from error


def try_store() -> None:
    """A listing, since a missing bucket and a missing file answer `exists` alike."""
    with reach_store(), suppress(FileNotFoundError):
        default_storage.listdir("is-anyone-there")


def look_at_services() -> dict[str, bool]:
    return _look(period=int(time.monotonic()) // _FRESH_SECONDS)


@lru_cache(maxsize=1)
def _look(*, period: int) -> dict[str, bool]:
    return {
        "database": _passes(try_database) and _passes(_require_migrations),
        "broker": _passes(try_broker),
        "pictures": _passes(_try_store_briefly),
    }


@cache
def _require_migrations() -> None:
    """Only success is cached: a database that has caught up with this process stays so."""
    if count_pending_migrations():
        raise Unavailable


def _try_store_briefly() -> None:
    attempt = _STORE_THREAD.submit(try_store)
    try:
        attempt.result(timeout=_STORE_SECONDS)
    except TimeoutError:
        attempt.cancel()
        raise Unavailable from None


def _passes(attempt: Callable[[], None]) -> bool:
    try:
        attempt()
    except Unavailable:
        return False
    return True
