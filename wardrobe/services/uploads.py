"""Takes in a photo. Once this returns, the garment cannot be lost."""

import hashlib
import uuid

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile

from accounts.models import Closet
from wardrobe.models import Item, Job, Photo, PhotoStatus
from wardrobe.services.bin import restore_item
from wardrobe.services.files import delete_after_commit, store_upload
from wardrobe.services.items import Changes, build_item, find_retried_item
from wardrobe.services.queue import enqueue, retry_photo
from wardrobe.vision.pictures import MAX_BYTES, PictureError, check_picture
from wardrobe.vocabulary.terms import ClassificationStatus


def read_upload(file: "UploadedFile[bytes]") -> bytes:
    """One byte past the limit is enough to refuse a file."""
    return bytes(file.read(MAX_BYTES + 1))


def add_item_from_photo(
    *, closet: Closet, data: bytes, changes: Changes | None = None, uid: uuid.UUID | None = None
) -> tuple[Item, bool]:
    """Return the item, and whether it is new: the same file again gives the same item."""
    photo = prepare_photo(closet=closet, data=data)
    try:
        with closet.lock():
            existing = _find_by_file(photo) or find_retried_item(closet=closet, uid=uid)
            if existing is None:
                item = build_item(closet=closet, changes=changes or {}, uid=uid)
                item.classification_status = ClassificationStatus.PENDING
                item.save()
                attach_photo(photo, item=item, as_cover=True)
                return item, True
    except ValidationError:
        delete_after_commit([photo.upload])
        raise
    delete_after_commit([photo.upload])
    return existing, False


def add_photo_to_item(*, item: Item, data: bytes) -> Photo:
    photo = prepare_photo(closet=item.closet, data=data)
    with item.closet.lock():
        twin = _match_file(photo)
        if twin is None:
            item = Item.objects.kept().find(item.closet, item.uid)
            attach_photo(photo, item=item, as_cover=item.cover_id is None)
            return photo
    delete_after_commit([photo.upload])
    if twin.item_id != item.pk:
        raise ValidationError({"photo": f"This photo already shows “{twin.item.name}”."})
    return twin


def prepare_photo(*, closet: Closet, data: bytes, sha256: str = "", region: str = "") -> Photo:
    """Check and store a file, outside any lock because a bucket can be slow."""
    try:
        check_picture(data)
    except PictureError as error:
        raise ValidationError({"photo": str(error)}) from error
    photo = Photo(closet=closet, sha256=sha256 or hashlib.sha256(data).hexdigest(), region=region)
    photo.upload = store_upload(data, photo=photo)
    return photo


def attach_photo(photo: Photo, *, item: Item, as_cover: bool) -> None:
    photo.item = item
    enqueue(photo, job=Job.READ)
    if as_cover:
        item.cover = photo
        item.save(update_fields=["cover"])


def _match_file(photo: Photo) -> Photo | None:
    return Photo.objects.of(photo.closet).filter(sha256=photo.sha256, region=photo.region).first()


def _find_by_file(photo: Photo) -> Item | None:
    """Sending a photo again is also how a person asks for its item back, or for another try."""
    twin = _match_file(photo)
    if twin is None:
        return None
    if twin.status == PhotoStatus.FAILED:
        retry_photo(photo=twin)
    item = Item.objects.of(photo.closet).get(pk=twin.item_id)
    if item.binned_at:
        restore_item(item=item)
    return item
