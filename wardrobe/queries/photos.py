"""Finds a closet's photos, and what they can teach about a new one."""

import uuid

from accounts.models import Closet, OwnedQuerySet
from wardrobe.models import Item, Photo
from wardrobe.vision.findings import Aim, Example, Field, WornAs
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import ItemType

# The newest ones. This bounds the time that a very large closet adds to each photo.
MAX_COMPARED = 1000
# These alone do not say where on a person to look.
_VAGUE_TYPES = (ItemType.ACCESSORY, ItemType.ACTIVEWEAR)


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
    regions = {part.name_region(worn_as) for part in family[1:] for worn_as in WornAs}
    family += [each for each in copies if each.region in regions]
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


def find_aim(photo: Photo, *, vocabulary: Vocabulary) -> Aim:
    """What the owner has said of the item, which picks it from among a person's garments."""
    item = Item.objects.of(photo.closet).get(pk=photo.item_id)
    is_cover, is_named = item.cover_id == photo.pk, "name" in item.set_by_person
    # Cut again, an item that has been accepted must stay the garment that it is.
    is_settled = bool(photo.guesses and (photo.region or not item.awaits_review))
    is_vague = item.type in _VAGUE_TYPES and Field.KIND not in item.set_by_person
    if not is_cover or is_settled or (item.is_identified_by_person and not is_vague):
        kind = vocabulary.find_kind(item.kind)
    else:
        kind = vocabulary.spot_kind(item.name) if is_named else None
    return Aim(
        kind=kind,
        is_one_piece=bool(photo.region) or is_named or is_vague,
        offers_others=is_cover and is_settled and not (photo.worn_as or photo.region),
    )
