"""Finds a closet's photos, and what they can teach about a new one."""

import uuid
from collections.abc import Mapping, Sequence
from math import dist
from typing import Any

from PIL.ImageColor import getrgb

from accounts.models import Closet, OwnedQuerySet
from wardrobe.models import Item, Photo
from wardrobe.vision.findings import Example, Field, find_same_garment

# The newest ones. This bounds the time that a very large closet adds to each photo.
MAX_COMPARED = 1000
# In sRGB levels: wide enough for another light, and too narrow for navy against pale blue.
_SAME_COLOR_DISTANCE = 80

_Colors = Sequence[Mapping[str, Any]]


def list_photos(closet: Closet) -> OwnedQuerySet[Photo]:
    """The photos of everything outside the bin, oldest first."""
    photos: OwnedQuerySet[Photo] = Photo.objects.of(closet).filter(item__binned_at=None)
    return photos.select_related("item", "same_as").order_by("id")


def find_photo(closet: Closet, uid: uuid.UUID | str) -> Photo:
    return list_photos(closet).find(closet, uid)


def find_covered_item(photo: Photo) -> Item | None:
    """Only its cover speaks for an item. The other pictures are there to be looked at."""
    item = Item.objects.of(photo.closet).filter(pk=photo.item_id, cover=photo).first()
    if item:
        item.cover = photo
    return item


def list_copies(photo: Photo) -> list[Photo]:
    """Every photo outside the bin that came from the same file, this one included."""
    return list(list_photos(photo.closet).filter(sha256=photo.sha256))


def list_parts(whole: Photo) -> list[Photo]:
    """The boxes cut from this picture, and from those, that stand for an item or share its own."""
    copies, family = list_copies(whole), [whole]
    for parent in family:
        family += [each for each in copies if each.is_cut_from(parent) and each not in family]
    return [part for part in family[1:] if part.item.cover_id == part.pk or part.item == whole.item]


def find_picture_owner(item: Item) -> Item | None:
    """If this item was made in the bin to hold a removed picture, the item that had it."""
    is_holder = item.binned_at and item.binned_at <= item.created_at
    return item.cover.same_as if is_holder and item.cover else None


def list_examples(photo: Photo) -> list[Example]:
    """The other covers in this photo's closet whose kind the owner chose or confirmed."""
    items = Item.objects.of(photo.closet).kept().exclude(cover=None).exclude(cover=photo)
    rows = items.order_by("-id").values_list("kind", "set_by_person", "cover__embedding")
    return [
        Example(embedding=bytes(embedding), kind=kind)
        for kind, set_by_person, embedding in rows[:MAX_COMPARED]
        if embedding and Field.KIND in set_by_person
    ]


def find_look_alike(photo: Photo) -> Item | None:
    """The item of which this seems to be another picture."""
    if not photo.guesses or photo.proposed_boxes:
        return None
    others = (
        list_photos(photo.closet)
        .filter(item__type=photo.guesses[0]["type"])
        .exclude(item=photo.item_id)
        .exclude(sha256=photo.sha256)
    )
    rows = others.reverse().values_list("pk", "colors", "embedding")[:MAX_COMPARED]
    # An embedding sees shape far more than colour, and many people own one cut in two colours.
    embeddings = {
        key: bytes(embedding)
        for key, colors, embedding in rows
        if _has_main_color(colors, of=photo.colors) and _has_main_color(photo.colors, of=colors)
    }
    found = find_same_garment(bytes(photo.embedding), embeddings)
    return None if found is None else others.get(pk=found).item


def _has_main_color(colors: _Colors, *, of: _Colors) -> bool:
    return any(
        dist(getrgb(main["hex"]), getrgb(each["hex"])) <= _SAME_COLOR_DISTANCE
        for main in of[:1]
        for each in colors
    )
