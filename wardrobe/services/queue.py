"""The photo queue: whose turn it is, and how a photo's item follows its job."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Max, Min, Q

from wardrobe.models import Item, Job, Photo
from wardrobe.vocabulary.terms import ClassificationStatus
from wearly_lib.jobs import JobStatus


def schedule(photo: Photo) -> None:
    """Save the photo, and queue whatever it is owed. Whoever held it loses their lease."""
    job = photo.owed_job
    if job:
        photo.turn, photo.attempts = _choose_turn(photo, job=job), 0
        transaction.on_commit(Photo.nudge)
    photo.status = JobStatus.WAITING if job else JobStatus.DONE
    photo.job, photo.lease, photo.lease_ends_at, photo.error = job, None, None, ""
    photo.save()


def claim(jobs: Collection[Job]) -> Photo | None:
    if photo := Photo.claim(job__in=jobs):
        _move_item(
            photo, before=ClassificationStatus.PENDING, after=ClassificationStatus.PROCESSING
        )
    return photo


@contextmanager
def hold(photo: Photo) -> Iterator[Photo | None]:
    """Lock the closet and yield the photo as it now stands, or None if the lease was lost."""
    with photo.closet.lock():
        yield Photo.objects.of(photo.closet).filter(pk=photo.pk, lease=photo.lease).first()


def give_up(photo: Photo, *, error: str) -> None:
    with photo.closet.lock():
        if photo.release(JobStatus.FAILED, job=None, error=error):
            _move_item(
                photo, before=ClassificationStatus.PROCESSING, after=ClassificationStatus.FAILED
            )


def retry_photo(*, photo: Photo) -> bool:
    """Return whether the photo had failed, and so is queued again."""
    with photo.closet.lock():
        rows = Photo.objects.of(photo.closet)
        failed = rows.filter(pk=photo.pk, status=JobStatus.FAILED).first()
        if failed is None:
            return False
        schedule(failed)
        _move_item(failed, before=ClassificationStatus.FAILED, after=ClassificationStatus.PENDING)
    return True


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
