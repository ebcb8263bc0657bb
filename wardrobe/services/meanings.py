"""Lets a search see the pictures that were read without SigLIP. Only workers import this."""

from contextlib import suppress

from django.db.models import F

from wardrobe.models import Item, Photo, Rendition
from wardrobe.services.store import read_file
from wardrobe.services.worker import exit_if_stuck, get_models
from wardrobe.vision.cutting.shapes import flatten
from wardrobe.vision.meaning import extract_meaning
from wardrobe.vision.pictures.decoding import PictureError, decode_picture
from wardrobe.vision.pictures.renditions import SHOWN_SIDE
from wardrobe.vision.sights import pack_meaning
from wearly_lib.errors import Unavailable

# A few seconds' work, so that a new photo never waits long behind it.
_AT_A_TIME = 25


def fill_in_meanings() -> None:
    """It changes no cut-out or field. The order is random, so that lost files stop nothing."""
    owed = Photo.objects.filter(meaning=b"", item__cover=F("pk"), item__binned_at=None)
    photos = [
        each
        for each in owed.exclude(embedding=b"").order_by("?")[:_AT_A_TIME]
        if not each.has_person_uncut
    ]
    if not (photos and (session := get_models().find_siglip())):
        return
    for photo in photos:
        with suppress(FileNotFoundError, PictureError, Unavailable), exit_if_stuck():
            key = photo.files[Rendition.CUTOUT if photo.worn_as else Rendition.PICTURE]
            pixels = flatten(decode_picture(read_file(key), side=SHOWN_SIDE))
            meaning = pack_meaning(extract_meaning(pixels, session=session))
            with photo.closet.lock():
                owed.filter(pk=photo.pk).update(meaning=meaning)
                for item in Item.objects.of(photo.closet).filter(cover=photo):
                    item.save(update_fields=[])
