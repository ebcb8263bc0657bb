"""Reads the picture store, whether a folder or a bucket, and takes files out of it."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from botocore.exceptions import BotoCoreError, ClientError
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import StoredFile
from wardrobe.models import DeletionPause, DoomedFile, Photo, Rendition
from wardrobe.vision.pictures.decoding import PictureError
from wardrobe.vision.pictures.renditions import strip_picture
from wearly_lib.errors import Unavailable, describe_full_disk, is_disk_full

logger = logging.getLogger(__name__)

# Ends the key of a file that is kept as it was sent.
UPLOAD = "upload"


def read_rendition(photo: Photo, rendition: Rendition) -> bytes | None:
    return read_file(photo.files[rendition]) if rendition in photo.files else None


def read_file_to_send(key: str) -> bytes:
    """For whatever leaves the store whole. An upload may say where the person lives.

    So it goes as its pixels alone, and as an empty file if it is too damaged to have any.
    """
    data = read_file(key)
    try:
        return strip_picture(data) if key.endswith(f"-{UPLOAD}") else data
    except PictureError:
        return b""


def read_file(key: str) -> bytes:
    """Raises `FileNotFoundError`, or `Unavailable` while the store is down."""
    with reach_store(), default_storage.open(key) as file:
        return bytes(file.read())


@contextmanager
def reach_store() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise
    except (BotoCoreError, ClientError, OSError) as error:
        logger.warning("The picture store failed: %s", error)
        if is_disk_full(error):
            raise Unavailable(describe_full_disk()) from error
        cause = getattr(error, "strerror", None) or _("it does not answer")
        raise Unavailable(
            _("The picture store cannot be used just now (%s). Try again shortly.") % cause
        ) from error


# A backup that is killed cannot end its own pause.
_LONGEST_PAUSE = timedelta(days=1)
_KEYS_PER_QUERY = 500


def delete_after_commit(keys: Iterable[str]) -> None:
    """A file that outlives its row wastes a little room; a row without its file loses a photo."""
    doomed = [key for key in keys if key]
    for start in range(0, len(doomed), _KEYS_PER_QUERY):
        StoredFile.objects.filter(key__in=doomed[start : start + _KEYS_PER_QUERY]).delete()
    if doomed:
        transaction.on_commit(lambda: _delete(doomed), robust=True)


@contextmanager
def pause_deletions() -> Iterator[None]:
    pause = DeletionPause.objects.create(ends_at=timezone.now() + _LONGEST_PAUSE)
    try:
        yield
    finally:
        pause.delete()


def delete_doomed_files() -> None:
    """Catches up with the deletions that had to wait."""
    DeletionPause.objects.filter(ends_at__lte=timezone.now()).delete()
    for file in DoomedFile.objects.order_by("pk"):
        if not _try_to_delete([file.key]):
            return
        file.delete()


def _delete(keys: list[str]) -> None:
    if not _try_to_delete(keys):
        DoomedFile.objects.bulk_create(DoomedFile(key=key) for key in keys)


def _try_to_delete(keys: list[str]) -> bool:
    if DeletionPause.objects.exists():
        return False
    try:
        with reach_store():
            for key in keys:
                default_storage.delete(key)
    except Unavailable:
        return False
    return True
