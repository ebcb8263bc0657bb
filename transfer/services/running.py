"""Does an import's work, in a request, a worker or a command alike."""

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from typing import IO, Any

from django.utils.translation import gettext as _

from accounts.models import Closet, OwnedRow, Profile
from shopping.models import Store, Wish
from styling.today.models import SavedOutfit
from transfer.entries import MAX_PROBLEMS, Entry, FileError, Reading, write_problem
from transfer.models import Correction, Format, Import, LeaseLostError, Status
from transfer.queries import describe_reading, list_expected_problems
from transfer.reading.files import read_import
from transfer.reading.sheets.layout import LAYOUT_OPTIONS
from transfer.services.uploads import discard_file, open_file
from transfer.writing.batch import Batch
from transfer.writing.entries import (
    add_history,
    add_items,
    add_outfits,
    add_stores,
    add_wishes,
    fill_profile,
)
from transfer.writing.records import release_waiting_items, restore_records
from wardrobe.models import Item, Wear
from wearly_lib.errors import Unavailable

# A batch holds the closet's lock, and in SQLite everyone's, so it is kept to a moment.
BATCH_ENTRIES = 200
BATCH_PICTURES = 10

_WRITERS: Mapping[type[OwnedRow], Callable[[Batch], None]] = {
    Profile: fill_profile,
    Item: add_items,
    SavedOutfit: add_outfits,
    Wear: add_history,
    Store: add_stores,
    Wish: add_wishes,
}


def work_on(job: Import, *, seconds: float = math.inf, local_file: IO[bytes] | None = None) -> None:
    """Carry a claimed import on from where it stands. After `seconds` it rejoins the queue."""
    with suppress(LeaseLostError, Closet.DoesNotExist):
        try:
            if job.is_out_of_attempts:
                raise FileError(_("This file could not be read, even after several tries."))
            with nullcontext(local_file) if local_file else open_file(job) as file:
                read = partial(
                    read_import,
                    file,
                    name=job.name,
                    closet=job.closet,
                    is_unlimited=local_file is not None,
                )
                reading = _read_as_before(job, read=read)
                _advance(job, reading=reading, until=time.monotonic() + seconds)
        except FileError as error:
            _fail(job, cause=str(error))
        except Unavailable:
            if local_file:
                raise
            job.excuse_attempt()


def _read_as_before(job: Import, *, read: Callable[..., Reading]) -> Reading:
    """A sheet that was corrected once is read that way again, or its rows would count as new."""
    reading = read(options=job.options)
    if reading.signature and not job.position and not _list_corrections(job):
        for former in Correction.objects.of(job.closet).filter(uid=reading.signature):
            # It may name a column that has since gone.
            with suppress(FileError):
                reading = read(options=job.options | former.options)
                job.options |= former.options
    return reading


def _list_corrections(job: Import) -> dict[str, Any]:
    return {n: job.options[n] for n in LAYOUT_OPTIONS if job.options.get(n) not in (None, {})}


def _advance(job: Import, *, reading: Reading, until: float) -> None:
    if not job.position:
        job.format, job.total = reading.format, len(reading.entries)
        job.preview = describe_reading(reading, closet=job.closet)
        if reading.questions or not job.is_confirmed:
            job.problems = list_expected_problems(reading)
            _stop(job, status=Status.NEEDS_INPUT)
            return
        job.problems = [write_problem(note) for note in reading.notes[:MAX_PROBLEMS]]
        if reading.signature and (corrected := _list_corrections(job)):
            with job.closet.lock():
                Correction.objects.update_or_create(
                    closet=job.closet, uid=reading.signature, defaults={"options": corrected}
                )
    for entries in _divide(reading.entries[job.position :]):
        model = entries[0].model
        is_record = reading.format == Format.ARCHIVE and model is not Profile
        write = restore_records if is_record else _WRITERS[model]
        write(Batch(job=job, entries=entries))
        if time.monotonic() > until and job.position < job.total:
            job.save_held(release=True)
            Import.nudge(job.pk)
            return
    is_useless = job.refused and not (job.created or job.known or job.updated)
    _stop(job, status=Status.FAILED if is_useless else Status.DONE)


def _divide(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    pictures = 0
    for entry in entries:
        is_full = len(batch) >= BATCH_ENTRIES or pictures >= BATCH_PICTURES
        if batch and (is_full or entry.model is not batch[0].model):
            yield batch
            batch, pictures = [], 0
        batch.append(entry)
        pictures += bool(entry.files)
    if batch:
        yield batch


def _fail(job: Import, *, cause: str) -> None:
    """A correction that made a sheet unreadable can itself be corrected."""
    is_mendable = job.format and job.options and not job.position
    job.problems = [write_problem(cause), *(job.problems if job.position else ())]
    job.preview |= {"new": {}, "samples": [], "changed": 0}
    _stop(job, status=Status.NEEDS_INPUT if is_mendable else Status.FAILED)


def _stop(job: Import, *, status: Status) -> None:
    with job.closet.lock():
        job.status = status
        if status != Status.NEEDS_INPUT:
            discard_file(job)
        if job.format == Format.ARCHIVE:
            release_waiting_items(job)
        job.save_held(release=True)
