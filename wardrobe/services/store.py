"""Reads the picture store, whether that is a folder or a bucket, and says when it is down."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from botocore.exceptions import BotoCoreError, ClientError
from django.core.files.storage import default_storage
from django.utils.translation import gettext as _

from wardrobe.models import Photo, Rendition
from wardrobe.vision.pictures import PictureError, strip_picture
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
