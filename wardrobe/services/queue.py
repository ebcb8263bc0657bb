"""The photo queue. It lives in the database, and a broker's message is only a nudge."""

import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Max, Min, Q, QuerySet
from django.utils import timezone

from wardrobe.models import Item, Job, Photo, PhotoStatus
from wardrobe.vocabulary.terms import ClassificationStatus
from wearly_lib.jobs import send_job

# With the sweep's 15 seconds, this bounds the delay that a killed worker causes.
LEASE = timedelta(seconds=60)
# A photo that kills every worker that touches it must not do so for ever.
MAX_ATTEMPTS = 5
_CLAIM_CANDIDATES = 8


def schedule(photo: Photo) -> None:
    """Save the photo, and queue whatever it is owed. Whoever held it loses their lease."""
    job = photo.owed_job
    if job:
        photo.turn, photo.attempts = _choose_turn(photo, job=job), 0
        transaction.on_commit(nudge_workers)
    photo.error = ""
    _release(photo, job=job, status=PhotoStatus.WAITING if job else PhotoStatus.DONE)


def nudge_workers() -> None:
    send_job("wardrobe.tasks.work_on_photo", queue="photos")


def list_claimable(jobs: Collection[Job] = tuple(Job)) -> QuerySet[Photo]:
    is_free = Q(lease_ends_at=None) | Q(lease_ends_at__lte=timezone.now())
    return Photo.objects.filter(is_free, job__isnull=False, job__in=jobs)


def claim(jobs: Collection[Job]) -> Photo | None:
    """Lease the next photo. The conditional update lets only one worker have it."""
    queue = list_claimable(jobs).order_by("job", "turn", "id")
    for key in queue.values_list("pk", flat=True)[:_CLAIM_CANDIDATES]:
        lease = uuid.uuid4()
        list_claimable(jobs).filter(pk=key).update(
            lease=lease,
            lease_ends_at=timezone.now() + LEASE,
            status=PhotoStatus.WORKING,
            attempts=F("attempts") + 1,
        )
        if photo := Photo.objects.select_related("closet").filter(pk=key, lease=lease).first():
            _move_item(
                photo, before=ClassificationStatus.PENDING, after=ClassificationStatus.PROCESSING
            )
            return photo
    return None


@contextmanager
def hold(photo: Photo) -> Iterator[Photo | None]:
    """Lock the closet and yield the photo as it now stands, or None if the lease was lost."""
    with photo.closet.lock():
        yield Photo.objects.of(photo.closet).filter(pk=photo.pk, lease=photo.lease).first()


def excuse_attempt(photo: Photo, *, error: str) -> None:
    """The fault was not the photo's. It is tried again when its lease ends."""
    held = Photo.objects.filter(pk=photo.pk, lease=photo.lease)
    held.update(attempts=F("attempts") - 1, error=error)


def note_error(photo: Photo, *, error: str) -> None:
    Photo.objects.filter(pk=photo.pk, lease=photo.lease).update(error=error)


def give_up(photo: Photo, *, error: str) -> None:
    with hold(photo) as held:
        if held is None:
            return
        held.error = error
        _release(held, job=None, status=PhotoStatus.FAILED)
        _move_item(held, before=ClassificationStatus.PROCESSING, after=ClassificationStatus.FAILED)


def retry_photo(*, photo: Photo) -> bool:
    """Return whether the photo had failed, and so is queued again."""
    with photo.closet.lock():
        rows = Photo.objects.of(photo.closet)
        failed = rows.filter(pk=photo.pk, status=PhotoStatus.FAILED).first()
        if failed is None:
            return False
        schedule(failed)
        _move_item(failed, before=ClassificationStatus.FAILED, after=ClassificationStatus.PENDING)
    return True


def _release(photo: Photo, *, job: Job | None, status: PhotoStatus) -> None:
    photo.job, photo.status, photo.lease, photo.lease_ends_at = job, status, None, None
    photo.save()


def _choose_turn(photo: Photo, *, job: Job) -> int:
    """Closets take turns: a newcomer joins at the front, and their own photos queue behind."""
    turns = Photo.objects.filter(job=job).aggregate(
        front=Min("turn"), own=Max("turn", filter=Q(closet_id=photo.closet_id))
    )
    return int(turns["front"] or 0) if turns["own"] is None else int(turns["own"]) + 1


def _move_item(photo: Photo, *, before: ClassificationStatus, after: ClassificationStatus) -> None:
    with photo.closet.lock():
        for item in Item.objects.of(photo.closet).filter(cover=photo, classification_status=before):
            item.classification_status = after
            item.save(update_fields=["classification_status"])
