"""Turns a picture or changes its cut-out. That shows at once; a worker then names the colours."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image

from wardrobe.models import Photo, Rendition
from wardrobe.queries.photos import find_photo
from wardrobe.services import gallery, store
from wardrobe.services.files import reach_picture, replace_files, store_rendition, store_renditions
from wardrobe.services.queue import schedule
from wardrobe.vision.findings import ReviewReason
from wardrobe.vision.pictures.decoding import MAX_SIDE, check_picture, decode_picture
from wardrobe.vision.pictures.renditions import (
    SHOWN_SIDE,
    decode_mask,
    encode_mask,
    encode_renditions,
    has_shape,
    turn_renditions,
)

# A mask is decoded within the request, so it is held to far less than a photo.
MAX_MASK_SIDE = MAX_SIDE
_HALF_OPAQUE = 128
_MENDED = (ReviewReason.DOUBTFUL_CUTOUT, ReviewReason.NO_GARMENT)


def turn_photo(*, photo: Photo, quarter_turns: int) -> Photo:
    """Clockwise. The garment is then recognised afresh, since upright it is easier to tell."""
    with _edit(photo) as photo:
        renditions = turn_renditions(
            picture=store.read_file(photo.files[Rendition.PICTURE]),
            mask=store.read_rendition(photo, Rendition.MASK),
            quarter_turns=quarter_turns,
        )
        files = store_renditions(renditions, photo=photo, with_picture=True)
        automatic = Rendition.AUTOMATIC_MASK
        if automatic in photo.files and not photo.mask_is_edited:
            files[automatic] = files[Rendition.MASK]
        elif mask := store.read_rendition(photo, automatic):
            turned = encode_mask(decode_mask(mask).rotate(-90 * quarter_turns, expand=True))
            files[automatic] = store_rendition(turned, photo=photo, rendition=automatic)
        replace_files(photo, files)
        _turn_boxes(photo, quarter_turns=quarter_turns)
        photo.embedding = b""
    return photo


def save_mask(*, photo: Photo, data: bytes) -> Photo:
    """Cut the picture out by the person's own mask: white keeps, black or see-through erases."""
    mask = _read_mask(data)
    with _edit(photo) as photo:
        if not has_shape(mask.size, of=(photo.width, photo.height)):
            problem = _("A mask needs the picture's shape, %(width)d × %(height)d.")
            raise ValidationError(
                {"mask": problem % {"width": photo.width, "height": photo.height}}
            )
        scale = min(1, SHOWN_SIDE / max(photo.width, photo.height))
        size = (max(1, round(photo.width * scale)), max(1, round(photo.height * scale)))
        mask = mask.resize(size, Image.Resampling.BILINEAR)
        if not any(mask.histogram()[_HALF_OPAQUE:]):
            problem = _("Everything has been erased. Restore some, or keep the plain photo.")
            raise ValidationError({"mask": problem})
        _cut(photo, mask=mask, is_edited=True)
    return photo


def keep_plain_photo(*, photo: Photo) -> Photo:
    with _edit(photo) as photo:
        _cut(photo, mask=None, is_edited=True)
    return photo


def restore_automatic_cutout(*, photo: Photo) -> Photo:
    with _edit(photo) as photo:
        if photo.mask_is_edited:
            mask = store.read_rendition(photo, Rendition.AUTOMATIC_MASK)
            _cut(photo, mask=decode_mask(mask) if mask else None, is_edited=False)
    return photo


def cut_again(*, photo: Photo) -> Photo:
    """Have a worker cut it as it would a new photo. A mask of the person's own stays in use."""
    with _edit(photo) as photo:
        automatic = Rendition.AUTOMATIC_MASK
        replace_files(photo, {name: key for name, key in photo.files.items() if name != automatic})
        photo.embedding, photo.mask_is_rough = b"", False
    return photo


@contextmanager
def _edit(photo: Photo) -> Iterator[Photo]:
    """Yield the photo as it now stands, then save it, which shuts out any worker busy with it."""
    with reach_picture("photo"), photo.closet.lock():
        photo = find_photo(photo.closet, photo.uid)
        gallery.require_picture(photo)
        yield photo
        schedule(photo)
        # A new change number tells open pages and devices that the item looks different.
        photo.item.save(update_fields=[])


def _read_mask(data: bytes) -> Image.Image:
    with reach_picture("mask"):
        check_picture(data)
        try:
            size = Image.open(BytesIO(data), formats=["PNG", "WEBP"]).size
        except (OSError, Image.DecompressionBombError):
            raise ValidationError({"mask": _("Send the mask as a PNG or WebP file.")}) from None
        if max(size) > MAX_MASK_SIDE:
            problem = _("A mask can be %d pixels a side at most.") % MAX_MASK_SIDE
            raise ValidationError({"mask": problem})
        return decode_mask(data)


def _cut(photo: Photo, *, mask: Image.Image | None, is_edited: bool) -> None:
    stored = store.read_file(photo.files[Rendition.PICTURE])
    renditions = encode_renditions(decode_picture(stored), mask=mask, stored_picture=stored)
    lasting = (Rendition.PICTURE, Rendition.AUTOMATIC_MASK)
    files = {name: key for name, key in photo.files.items() if name in lasting}
    replace_files(photo, files | store_renditions(renditions, photo=photo))
    photo.mask_is_edited, photo.colors_are_stale = is_edited, True
    photo.review_reasons = [reason for reason in photo.review_reasons if reason not in _MENDED]


def _turn_boxes(photo: Photo, *, quarter_turns: int) -> None:
    for _turn in range(quarter_turns % 4):
        photo.proposed_boxes = [
            [photo.height - bottom, left, photo.height - top, right]
            for left, top, right, bottom in photo.proposed_boxes
        ]
        photo.width, photo.height = photo.height, photo.width
