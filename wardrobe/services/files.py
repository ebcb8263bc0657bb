"""Puts pictures in the store, whether that is a folder or a bucket, and takes them out."""

import logging
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict

from botocore.exceptions import BotoCoreError, ClientError
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Closet
from wardrobe.models import Photo, Rendition
from wardrobe.vision.pictures import (
    EXTENSION,
    PictureError,
    Renditions,
    decode_picture,
    encode_picture,
)
from wearly_lib.errors import Unavailable

logger = logging.getLogger(__name__)


def store_upload(data: bytes, *, photo: Photo) -> str:
    return _store(data, photo=photo, name="upload")


def store_rendition(data: bytes, *, photo: Photo, rendition: str) -> str:
    """No key is used twice, so a late worker overwrites nothing."""
    return _store(data, photo=photo, name=f"{rendition}.{EXTENSION}")


def store_loose_picture(data: bytes, *, closet: Closet, name: str) -> str:
    """For a picture of something that is no item. The unsaved photo only names the key."""
    return store_rendition(data, photo=Photo(closet=closet), rendition=name)


def tidy_picture(data: bytes) -> bytes:
    """A file as it is stored: upright, small and free of location data."""
    try:
        return encode_picture(decode_picture(data))
    except PictureError as error:
        raise ValidationError({"photo": str(error)}) from error


def store_renditions(
    renditions: Renditions, *, photo: Photo, with_picture: bool = False
) -> dict[str, str]:
    """Return the new keys. A new mask alone leaves the stored picture as it is."""
    return {
        name: store_rendition(data, photo=photo, rendition=name)
        for name, data in asdict(renditions).items()
        if data and (with_picture or name != Rendition.PICTURE)
    }


def replace_files(photo: Photo, files: Mapping[str, str]) -> None:
    """The upload goes too: it is large, and may say where the person lives."""
    delete_after_commit(photo.storage_keys - set(files.values()))
    if files != photo.files:
        photo.version += 1
    photo.upload, photo.files = "", dict(files)


def read_rendition(photo: Photo, rendition: Rendition) -> bytes | None:
    return read_file(photo.files[rendition]) if rendition in photo.files else None


def read_file(key: str) -> bytes:
    """Raises `FileNotFoundError`, or `Unavailable` while the store is down."""
    with _reach_store(), default_storage.open(key) as file:
        return bytes(file.read())


def delete_after_commit(keys: Iterable[str]) -> None:
    """A file that outlives its row wastes a little room; a row without its file loses a photo."""
    doomed = [key for key in keys if key]
    transaction.on_commit(lambda: _delete(doomed))


def _store(data: bytes, *, photo: Photo, name: str) -> str:
    key = f"{photo.closet_id}/{photo.uid.hex[:2]}/{photo.uid.hex}-{secrets.token_hex(4)}-{name}"
    with _reach_store():
        return default_storage.save(key, ContentFile(data))


def _delete(keys: Iterable[str]) -> None:
    try:
        with _reach_store():
            for key in keys:
                default_storage.delete(key)
    except Unavailable:
        logger.warning("Some pictures that are no longer needed could not be deleted.")


@contextmanager
def _reach_store() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise
    except (BotoCoreError, ClientError, OSError) as error:
        logger.warning("The picture store failed: %s", error)
        cause = getattr(error, "strerror", None) or _("it does not answer")
        raise Unavailable(
            _("The picture store cannot be used just now (%s). Try again shortly.") % cause
        ) from error
