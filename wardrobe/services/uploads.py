"""Takes in a photo. Once this returns, the garment cannot be lost."""

import hashlib
import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from accounts.models import Allowance, Closet
from accounts.retries import find_retried
from accounts.services.plans import refund_daily
from wardrobe.models import Item, Photo
from wardrobe.services import files, gallery, store
from wardrobe.services.items import Changes, build_item
from wardrobe.services.queue import retry_photo, schedule
from wardrobe.services.room import ItemRoom, admit_picture
from wardrobe.vision.pictures.decoding import MAX_BYTES, check_picture
from wardrobe.vocabulary.terms import ClassificationStatus
from wearly_lib.jobs import JobStatus


def read_upload(file: "UploadedFile[bytes]") -> bytes:
    """One byte past the limit is enough to refuse a file."""
    return bytes(file.read(MAX_BYTES + 1))


def add_item_from_photo(
    *,
    closet: Closet,
    data: bytes,
    changes: Changes | None = None,
    uid: uuid.UUID | None = None,
    sha256: str = "",
    region: str = "",
) -> tuple[Item, bool]:
    """Return the item, and whether it is new: the same file again gives the same item.

    A client that shrank the photo passes the original's `sha256`, by which it is then known.
    A `region` of its own makes a new item even of a file that the closet has.
    """
    with (
        receive_photo(closet=closet, data=data, sha256=sha256, region=region) as photo,
        closet.lock(),
    ):
        if existing := find_item_by_file(photo) or find_retried(Item, closet=closet, uid=uid):
            return existing, False
        ItemRoom(closet).take()
        item = build_item(closet=closet, changes=changes or {}, uid=uid)
        start_item(item, photo=photo)
        return item, True


def add_photo_to_item(*, item: Item, data: bytes) -> tuple[Photo, bool]:
    """Return the photo, and whether it is new. An item's first picture becomes its cover."""
    closet = item.closet
    with receive_photo(closet=closet, data=data) as photo, closet.lock():
        item = Item.objects.kept().find(closet, item.uid)
        known = _find_by_file(photo)
        if known is None:
            attach_photo(photo, item=item, as_cover=item.cover_id is None)
            return photo, True
        if known.item_id != item.pk and not known.item.binned_at:
            problem = _("This photo already shows “%s”.") % known.item.name
            raise ValidationError({"photo": problem})
        return gallery.move_photo(photo=known, item=item), False


@contextmanager
def receive_photo(
    *, closet: Closet, data: bytes, sha256: str = "", region: str = ""
) -> Iterator[Photo]:
    """Check and store a file, and delete it again unless a row has come to refer to it.

    Enter this before the closet's lock, because a bucket can be slow.
    """
    with files.reach_picture("photo"):
        check_picture(data)
    photo = Photo(closet=closet, sha256=sha256 or hashlib.sha256(data).hexdigest(), region=region)
    copies = Photo.objects.of(closet).filter(sha256=photo.sha256, region=region)
    # A retry gets the same answer as the try that took the last of an allowance.
    if is_new := not copies.exists():
        admit_picture(closet=closet, size=len(data))
    key = ""
    try:
        photo.upload = key = files.store_upload(data, photo=photo)
        yield photo
    finally:
        if not (key and copies.filter(upload=key).exists()):
            store.delete_after_commit([key])
            if is_new and not copies.exists():
                refund_daily(closet=closet, allowance=Allowance.UPLOADS)


def start_item(item: Item, *, photo: Photo) -> None:
    """Save the item as waiting for this photo, its new cover, to be read."""
    item.classification_status = ClassificationStatus.PENDING
    item.save()
    attach_photo(photo, item=item, as_cover=True)


def attach_photo(photo: Photo, *, item: Item, as_cover: bool) -> None:
    photo.item = item
    schedule(photo)
    if as_cover:
        item.cover = photo
    item.save(update_fields=["cover"])


def find_item_by_file(photo: Photo) -> Item | None:
    """Sending a photo again is also how a person asks for its item back from the bin."""
    known = _find_by_file(photo)
    if known is None:
        return None
    item = Item.objects.of(photo.closet).get(pk=known.item_id)
    return gallery.restore_from_bin(item=item) if item.binned_at else item


def _find_by_file(photo: Photo) -> Photo | None:
    """One that failed gets another try, with the new copy in case its own is what was wrong."""
    known = Photo.objects.of(photo.closet).filter(sha256=photo.sha256, region=photo.region).first()
    if known and known.status == JobStatus.FAILED:
        if not known.has_picture:
            store.delete_after_commit([known.upload])
            known.upload = photo.upload
            known.save(update_fields=["upload"])
        retry_photo(photo=known)
    return known
