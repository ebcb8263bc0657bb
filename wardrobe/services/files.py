"""Puts pictures in the store, each under a key that is never used again."""

import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils.translation import gettext as _

from accounts.models import Closet, StoredFile
from wardrobe.models import Photo, Rendition
from wardrobe.services import room, store
from wardrobe.vision.pictures.decoding import PictureError, decode_picture
from wardrobe.vision.pictures.renditions import EXTENSION, SHOWN_SIDE, Renditions, encode_picture

KEY_PATTERN = re.compile(r"[0-9]+/[0-9a-f]{2}/[0-9a-f]{32}-[0-9a-f]{8}-[\w.-]+")


@contextmanager
def reach_picture(field: str) -> Iterator[None]:
    """Turn what can be wrong with a picture into a complaint about `field`."""
    try:
        yield
    except PictureError as error:
        raise ValidationError({field: str(error)}) from error
    except FileNotFoundError as error:
        raise ValidationError({"photo": _("This photo's file is missing.")}) from error


def store_upload(data: bytes, *, photo: Photo) -> str:
    return _store(data, photo=photo, name=store.UPLOAD)


def store_passing_file(data: bytes, *, closet: Closet) -> str:
    """For a file on its way to a worker. It does not count towards the plan."""
    return _save(data, photo=Photo(closet=closet), name=store.UPLOAD)


def store_rendition(data: bytes, *, photo: Photo, rendition: str) -> str:
    """No key is used twice, so a late worker overwrites nothing."""
    return _store(data, photo=photo, name=f"{rendition}.{EXTENSION}")


def store_loose_picture(data: bytes, *, closet: Closet, name: str) -> str:
    """For a picture of something that is no item. The unsaved photo only names the key."""
    return store_rendition(data, photo=Photo(closet=closet), rendition=name)


def receive_loose_picture(data: bytes, *, closet: Closet, name: str, side: int = SHOWN_SIDE) -> str:
    """The same for a file that a person sends, which their plan must have room for."""
    with reach_picture("photo"):
        # Upright, small and free of location data.
        picture = encode_picture(decode_picture(data, side=side))
    room.admit_picture(closet=closet, size=len(picture))
    return store_loose_picture(picture, closet=closet, name=name)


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
    store.delete_after_commit(photo.storage_keys - set(files.values()))
    if files != photo.files:
        photo.version += 1
    photo.upload, photo.files = "", dict(files)


def _store(data: bytes, *, photo: Photo, name: str) -> str:
    key = _save(data, photo=photo, name=name)
    StoredFile.objects.create(closet_id=photo.closet_id, key=key, size=len(data))
    return key


def _save(data: bytes, *, photo: Photo, name: str) -> str:
    key = f"{photo.closet_id}/{photo.uid.hex[:2]}/{photo.uid.hex}-{secrets.token_hex(4)}-{name}"
    with store.reach_store():
        return default_storage.save(key, ContentFile(data))
