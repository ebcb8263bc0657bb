"""`wearly doctor`: examines a site, and says what to do about each thing that is wrong."""

import shutil
import uuid
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core import checks
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import BaseCommand, CommandError
from django.db import connection

from operations.encrypted import describe_unreadable
from operations.health import count_pending_migrations, measure_silence, try_broker, try_database
from operations.pictures import audit_pictures, suggests_wrong_database
from wardrobe.queries.workload import measure_backlog
from wardrobe.services.store import reach_store, read_file
from wardrobe.vision.models.weights import has_backbone, has_siglip, list_u2net_places
from wearly_lib.errors import Unavailable

_MEGABYTE = 1024 * 1024
_LEAST_FREE_MEGABYTES = 500
_LONGEST_SILENCE = timedelta(minutes=5)
_LONGEST_WAIT = timedelta(minutes=15)
_KEYS_SHOWN = 10


class Concern(Exception):  # noqa: N818
    """Worth a warning. A look that fails raises `Unavailable`, and one that passes returns text."""


class Command(BaseCommand):
    help = "Check the settings, the services, the models and that every stored picture exists."
    requires_system_checks = ()

    def handle(self, **_: Any) -> None:
        """Leaves out the subjects that need a service that failed."""
        failed: list[str] = []
        for subject, look, needs in _EXAMINATIONS:
            if not needs.isdisjoint(failed):
                continue
            try:
                verdict, text = "ok", look()
            except Concern as concern:
                verdict, text = "warning", str(concern)
            except Unavailable as error:
                verdict, text = "FAILED", str(error)
                failed.append(subject)
            self.stdout.write(f"{verdict:8} {subject:9} {text}")
        if failed:
            raise CommandError(f"Something is wrong with: {', '.join(failed)}.")


def _look_at_settings() -> str:
    is_public = settings.PUBLIC_URL.startswith("https:")
    found = checks.run_checks(include_deployment_checks=is_public)
    problems = [each for each in found if each.level >= checks.WARNING and not each.is_silenced()]
    if problems:
        text = " ".join(problem.msg for problem in problems)
        raise Unavailable(text) if any(each.is_serious() for each in problems) else Concern(text)
    if settings.DEBUG:
        raise Concern("WEARLY_DEBUG is on. Turn it off if others reach the site.")
    if settings.SECRET_FILE and connection.vendor != "sqlite":
        raise Concern("Set WEARLY_SECRET_KEY if the site spans machines.")
    return settings.PUBLIC_URL or "No public address is set."


def _look_at_disk() -> str:
    free = shutil.disk_usage(settings.DATA_DIR).free // _MEGABYTE
    text = f"{free:,} MB free in {settings.DATA_DIR}."
    if free < _LEAST_FREE_MEGABYTES:
        raise Concern(text) if free else Unavailable(text)
    return text


def _look_at_database() -> str:
    try:
        try_database()
    except Unavailable as error:
        raise Unavailable(f"{error} Check DATABASE_URL, then run `wearly prepare`.") from error
    if pending := count_pending_migrations():
        raise Unavailable(f"Migrations waiting: {pending}. Run `wearly prepare`.")
    return f"{connection.display_name}, up to date."


def _look_at_secret() -> str:
    if problem := describe_unreadable():
        raise Concern(problem)
    return "It reads every calendar link and two-factor key."


def _look_at_broker() -> str:
    try_broker()
    return "It answers." if settings.BROKER_URL else "In the data folder."


def _look_at_store() -> str:
    data = uuid.uuid4().bytes
    with reach_store():
        key = default_storage.save(f"doctor-{data.hex()}", ContentFile(data))
        try:
            is_same = read_file(key) == data
        finally:
            default_storage.delete(key)
    if not is_same:
        raise Unavailable("A file came back changed.")
    return "A file was written, read and deleted."


def _look_at_jobs() -> str:
    silence = measure_silence()
    if silence is not None and silence <= _LONGEST_SILENCE:
        return f"One ran {silence.seconds} s ago."
    since = "yet" if silence is None else f"for {silence // timedelta(minutes=1):,} minutes"
    raise Concern(f"None has run {since}. Are `beat` and `jobs` running?")


def _look_at_photos() -> str:
    backlog = measure_backlog()
    counts = f"{sum(backlog.waiting.values()):,} waiting, {backlog.failed:,} failed."
    if backlog.longest_wait > _LONGEST_WAIT:
        raise Concern(f"{counts} Some have waited long. Is `photos` running?")
    if backlog.failed:
        raise Concern(f"{counts} Retry them in the admin.")
    return counts


def _look_at_models() -> str:
    present = {
        "recognition": has_backbone(settings.MODELS_DIR),
        "finer kinds and colours": has_siglip(settings.MODELS_DIR),
        "fine cut-outs": any(path.is_file() for path in list_u2net_places(settings.MODELS_DIR)),
    }
    if missing := [purpose for purpose, is_here in present.items() if not is_here]:
        advice = "Run `wearly fetch_models`."
        raise Concern(f"None for {' or '.join(missing)}. {advice}")
    return "All three are here."


def _look_at_pictures() -> str:
    audit = audit_pictures()
    if audit.missing:
        summary = f"{len(audit.missing):,} missing. Copy them from a backup's pictures folder:"
        raise Unavailable("\n".join([summary, *audit.missing[:_KEYS_SHOWN]]))
    if audit.wanted_back:
        advice = "Run `wearly recover_pictures`."
        raise Unavailable(f"{len(audit.wanted_back):,} are set aside. {advice}")
    if suggests_wrong_database(audit):
        raise Concern(
            f"{len(audit.orphans):,} of {audit.stored:,} files belong to no row, and are being "
            "kept. Is this the database that goes with these pictures?"
        )
    return f"{audit.stored:,} files, and none missing."


_EXAMINATIONS: list[tuple[str, Callable[[], str], set[str]]] = [
    ("settings", _look_at_settings, set()),
    ("disk", _look_at_disk, set()),
    ("database", _look_at_database, set()),
    ("broker", _look_at_broker, set()),
    ("store", _look_at_store, set()),
    ("models", _look_at_models, set()),
    ("secret", _look_at_secret, {"database"}),
    ("jobs", _look_at_jobs, {"database"}),
    ("photos", _look_at_photos, {"database"}),
    ("pictures", _look_at_pictures, {"database", "store"}),
]
