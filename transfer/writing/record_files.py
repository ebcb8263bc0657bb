"""Checks an archive's pictures and stores them under new keys."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from accounts.models import Closet
from accounts.plans import PlanLimitError
from shopping.models import Wish
from transfer.entries import Entry, explain
from transfer.limits import FileError
from wardrobe.models import Photo, Rendition
from wardrobe.services.deletions import delete_after_commit
from wardrobe.services.files import store_rendition, store_upload
from wardrobe.services.room import admit_picture
from wardrobe.services.store import UPLOAD
from wardrobe.vision.pictures import (
    MAX_SIDE,
    PictureError,
    check_picture,
    decode_picture,
    encode_picture,
)
from wardrobe.vision.pictures.checking import open_picture

_MASKS = (Rendition.MASK, Rendition.AUTOMATIC_MASK)


@dataclass
class Stored:
    """Storage keys by label, and the size of the uncut picture."""

    keys: dict[str, str] = field(default_factory=dict)
    size: tuple[int, int] = (0, 0)
    is_used: bool = False


@contextmanager
def store_files(entries: Iterable[Entry], *, closet: Closet) -> Iterator[Mapping[Entry, Stored]]:
    """On leaving, the files that no row has come to use are deleted again."""
    stored = {entry: Stored() for entry in entries if entry.files or entry.model is Photo}
    has_committed = False
    try:
        for entry, files in stored.items():
            try:
                _store(entry, files, closet=closet)
            except (FileError, PictureError, PlanLimitError) as error:
                cause = explain(error) if isinstance(error, PlanLimitError) else str(error)
                if entry.model is Photo:
                    entry.problem = cause
                else:
                    entry.notes.append(_("Its picture was left out. %s") % cause)
        yield stored
        has_committed = True
    finally:
        unused = (files for files in stored.values() if not (has_committed and files.is_used))
        delete_after_commit(key for files in unused for key in files.keys.values())


def _store(entry: Entry, stored: Stored, *, closet: Closet) -> None:
    labels = [Rendition.PICTURE] if entry.model is Wish else [*Rendition, UPLOAD]
    data = {str(label): entry.files[label]() for label in labels if label in entry.files}
    sizes = {}
    for label in data.keys() - {UPLOAD}:
        data[label], sizes[label] = _read_rendition(data[label])
    if UPLOAD in data:
        check_picture(data[UPLOAD])
    elif Rendition.PICTURE not in data:
        raise FileError(_("Its picture is missing from the ZIP."))
    stored.size = sizes.get(Rendition.PICTURE, (0, 0))
    if any(sizes[mask] != stored.size for mask in _MASKS if mask in sizes):
        raise FileError(_("Its mask does not match its picture."))
    admit_picture(closet=closet, size=sum(map(len, set(data.values()))))
    # The unsaved photo only names the keys.
    photo = Photo(closet=closet, uid=entry.uid)
    for label, content in data.items():
        if label == UPLOAD:
            stored.keys[label] = store_upload(content, photo=photo)
        elif label == Rendition.AUTOMATIC_MASK and content == data.get(Rendition.MASK):
            stored.keys[label] = stored.keys[Rendition.MASK]
        else:
            stored.keys[label] = store_rendition(content, photo=photo, rendition=label)


def _read_rendition(data: bytes) -> tuple[bytes, tuple[int, int]]:
    """It is served as it stands, so it must be what Wearly itself would have stored."""
    image = open_picture(data)
    if image.format != "WEBP" or max(image.size) > MAX_SIDE:
        raise PictureError(_("This picture is not one that Wearly exported."))
    picture = decode_picture(data)
    has_metadata = image.info.keys() & {"exif", "xmp"}
    return encode_picture(picture) if has_metadata else data, picture.size
