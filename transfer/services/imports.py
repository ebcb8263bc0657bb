"""Takes in a file, takes corrections to how it is read, and forgets it in the end."""

import os
import uuid
from collections.abc import Mapping
from datetime import timedelta
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Closet
from accounts.services.plans import find_plan
from transfer.entries import MEGABYTE, FileError, make_storable, write_problem
from transfer.models import MAX_NAME_LENGTH, Import, Status
from transfer.reading.files import measure_file
from transfer.services.running import work_on
from transfer.services.uploads import discard_file, keep_file
from wardrobe.services.store import delete_after_commit

UNDO_LIFE = timedelta(days=30)
PREVIEW_LIFE = timedelta(days=1)
# Each holds a file.
MAX_OPEN_IMPORTS = 10
_WAITING = (Status.RECEIVING, Status.NEEDS_INPUT)

# A file this small is read within the request, which then answers with the result.
_QUICK_BYTES = 256 * 1024
_QUICK_SECONDS = 3


def start_import(
    *,
    closet: Closet,
    file: IO[bytes],
    name: str,
    commit: bool,
    options: Mapping[str, Any] | None = None,
) -> Import:
    """`options` are the corrections that the API's `CorrectionSerializer` describes."""
    try:
        size = measure_file(file)
    except FileError as error:
        raise ValidationError({"file": make_storable(str(error))}) from error
    _make_room(closet)
    job = _draft(closet=closet, name=name, size=size, is_confirmed=commit)
    job.options = dict(options or {})
    try:
        keep_file(file, closet=closet, keys=job.parts)
        job.save()
    finally:
        if job.pk is None:
            delete_after_commit(job.parts)
    return _set_off(job)


def receive_part(
    *,
    closet: Closet,
    file: IO[bytes],
    name: str,
    commit: bool,
    options: Mapping[str, Any],
    uid: uuid.UUID,
    offset: int,
    size: int,
) -> Import:
    """Take the part that starts at `offset` of a file of `size` bytes. The last one sets it off."""
    end = offset + file.seek(0, os.SEEK_END)
    if not offset < end <= size:
        raise ValidationError({"size": _("This part is empty, or runs past the end of the file.")})
    _check_plan(closet, size=size)
    keys: list[str] = []
    try:
        keep_file(file, closet=closet, keys=keys)
        with closet.lock():
            if (job := Import.objects.of(closet).filter(uid=uid).first()) is None:
                _make_room(closet)
                job = _draft(closet=closet, name=name, uid=uid, size=size, status=Status.RECEIVING)
            if end <= job.received:
                return job
            if (job.status, job.received, job.size) != (Status.RECEIVING, offset, size):
                problem = _("This part does not follow the last one. Send the file from its start.")
                raise ValidationError({"offset": problem})
            job.parts, job.received = [*job.parts, *keys], end
            if end == size:
                job.status, job.is_confirmed, job.options = Status.PENDING, commit, dict(options)
            job.save()
        keys = []
    finally:
        delete_after_commit(keys)
    if job.is_under_way:
        Import.nudge(job.pk)
    return job


def correct_import(*, job: Import, options: Mapping[str, Any], commit: bool) -> Import:
    """Read a waiting file again with these changes: to preview it anew, or to import it."""
    with job.closet.lock():
        job = Import.objects.find(job.closet, job.uid)
        if commit and not options and job.is_confirmed and job.status != Status.NEEDS_INPUT:
            return job
        if job.status != Status.NEEDS_INPUT:
            raise ValidationError(_("This import is no longer waiting for corrections."))
        # Choices of columns belong to the header that they were made under.
        former = {} if "header_row" in options else job.options.get("columns", {})
        columns = {**former, **options.get("columns", {})}
        tabs = {**job.options.get("tabs", {}), **options.get("tabs", {})}
        job.options = {**job.options, **options, "columns": columns, "tabs": tabs}
        job.status, job.is_confirmed, job.attempts = Status.PENDING, commit, 0
        job.save()
    return _set_off(job)


def import_local_file(*, closet: Closet, file: IO[bytes], name: str) -> Import:
    """Import a file of any size, to its end. No worker could reach it, so it is never queued."""
    job = _draft(closet=closet, name=name, is_confirmed=True, status=Status.PROCESSING)
    job.lease, job.lease_ends_at = uuid.uuid4(), timezone.now() + PREVIEW_LIFE
    job.save()
    work_on(job, local_file=file)
    job.refresh_from_db()
    return job


def forget_old_imports() -> None:
    now = timezone.now()
    unanswered = Q(status__in=_WAITING, created_at__lt=now - PREVIEW_LIFE)
    old = Import.objects.filter(unanswered | Q(created_at__lt=now - UNDO_LIFE))
    for job in old.select_related("closet"):
        with job.closet.lock():
            # Unless it has moved on since it was found.
            for same in Import.objects.filter(pk=job.pk, status=job.status):
                discard_file(same)
                same.delete()


def _draft(*, closet: Closet, name: str, **fields: Any) -> Import:
    return Import(closet=closet, name=make_storable(name, length=MAX_NAME_LENGTH), **fields)


def _check_plan(closet: Closet, *, size: int) -> None:
    room = find_plan(closet).storage_mb
    if room is not None and size > (most := room * MEGABYTE + settings.MAX_REQUEST_BYTES):
        problem = _("This file is larger than your plan has room for: the limit is %d MB.")
        raise ValidationError({"size": problem % (most // MEGABYTE)})


def _make_room(closet: Closet) -> None:
    """The oldest that wait for the person give way, and say so. Those under way cannot."""
    jobs = Import.objects.of(closet)
    if jobs.filter(status__in=Import.UNDER_WAY).count() >= MAX_OPEN_IMPORTS:
        problem = _("%d imports are under way already. Send this one when they have finished.")
        raise ValidationError({"file": problem % MAX_OPEN_IMPORTS})
    cause = _("Only %d files can wait at once, so this one made way for another. Send it again.")
    with closet.lock():
        for job in jobs.filter(status__in=_WAITING).order_by("-pk")[MAX_OPEN_IMPORTS - 1 :]:
            discard_file(job)
            job.status, job.preview = Status.FAILED, {}
            job.problems = [write_problem(cause % MAX_OPEN_IMPORTS)]
            job.save()


def _set_off(job: Import) -> Import:
    if job.size > _QUICK_BYTES:
        Import.nudge(job.pk)
    elif claimed := Import.claim(pk=job.pk):
        work_on(claimed, seconds=_QUICK_SECONDS)
    return Import.objects.find(job.closet, job.uid)
