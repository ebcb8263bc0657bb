"""The photo queue. It lives in the database, and a broker's message is only a nudge."""

import logging
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta

from celery import current_app
from django.db import transaction
from django.db.models import F, Max, Min, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError

from wardrobe.models import Item, Job, Photo, PhotoStatus
from wardrobe.vocabulary.terms import ClassificationStatus

logger = logging.getLogger(__name__)

# With the sweep's 15 seconds, this bounds the delay that a killed worker causes.
LEASE = timedelta(seconds=60)
# A photo that kills every worker that touches it must not do so for ever.
MAX_ATTEMPTS = 5
_CLAIM_CANDIDATES = 8


def enqueue(photo: Photo, *, job: Job) -> None:
    """Save the photo with a job to do. Whoever held it loses their lease."""
    photo.job, photo.status, photo.turn = job, PhotoStatus.WAITING, _choose_turn(photo, job=job)
    photo.lease, photo.lease_ends_at, photo.attempts, photo.error = None, None, 0, ""
    photo.save()
    transaction.on_commit(nudge_workers)


def finish(photo: Photo, *, then: Job | None = None) -> None:
    if then:
        enqueue(photo, job=then)
        return
    photo.job, photo.status, photo.lease, photo.lease_ends_at = None, PhotoStatus.DONE, None, None
    photo.save()


def nudge_workers() -> None:
    try:
        current_app.send_task("wardrobe.tasks.work_on_photo", queue="photos")
    except (OperationalError, OSError) as error:
        logger.warning("The broker is away (%s). The photo waits for the sweep.", error)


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


def excuse_attempt(photo: Photo) -> None:
    """The fault was not the photo's. It is tried again when its lease ends."""
    Photo.objects.filter(pk=photo.pk, lease=photo.lease).update(attempts=F("attempts") - 1)


def give_up(photo: Photo, *, error: str = "") -> None:
    with hold(photo) as held:
        if held is None:
            return
        held.error = error or _("This photo could not be read, even after several tries.")
        held.job, held.status, held.lease, held.lease_ends_at = None, PhotoStatus.FAILED, None, None
        held.save()
        _move_item(held, before=ClassificationStatus.PROCESSING, after=ClassificationStatus.FAILED)


def retry_photo(*, photo: Photo) -> None:
    with photo.closet.lock():
        failed = Photo.objects.of(photo.closet).filter(pk=photo.pk, status=PhotoStatus.FAILED)
        for each in failed:
            was_read = bool(each.embedding) and not each.upload
            job = Job.RECOLOR if each.mask_is_edited else Job.REFINE
            enqueue(each, job=job if was_read else Job.READ)
            _move_item(each, before=ClassificationStatus.FAILED, after=ClassificationStatus.PENDING)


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
