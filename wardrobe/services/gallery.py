"""Arranges an item's pictures. Whatever is taken away goes to the bin, so nothing is lost."""

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from wardrobe.models import Item, Job, Photo, Wear
from wardrobe.queries.photos import find_photo, find_picture_owner, list_photos
from wardrobe.queries.review import find_offered_twin
from wardrobe.services import guesses, wears
from wardrobe.services.bin import bin_item, destroy_items, restore_item
from wardrobe.services.edits import Edit
from wardrobe.services.room import ItemRoom
from wardrobe.vocabulary.terms import ClassificationStatus


def choose_cover(*, photo: Photo) -> Photo:
    with photo.closet.lock():
        photo = find_photo(photo.closet, photo.uid)
        require_picture(photo)
        _refuse_while_read(photo.item.cover)
        photo.item.cover = photo
        guesses.save_from_cover(photo.item)
    return photo


def remove_photo(*, photo: Photo) -> None:
    """The picture goes to the bin as an item of its own. `move_photo` brings it back."""
    with photo.closet.lock():
        photo = find_photo(photo.closet, photo.uid)
        item = photo.item
        status = ClassificationStatus.DONE if item.type else ClassificationStatus.NEEDS_REVIEW
        holder = Item(
            closet=photo.closet,
            name=item.name,
            type=item.type,
            kind=item.kind,
            classification_status=status,
            binned_at=timezone.now(),
        )
        holder.save()
        _hand_over(photo, item=holder, as_cover=True)
        # So that restoring it from the bin gives it back.
        Photo.objects.filter(pk=photo.pk).update(same_as=item)


def move_photo(*, photo: Photo, item: Item, as_cover: bool = False) -> Photo:
    """Give the picture to this item. Either may be in the bin, and then comes out of it."""
    closet = photo.closet
    with closet.lock():
        photo, item = Photo.objects.find(closet, photo.uid), Item.objects.find(closet, item.uid)
        if item.binned_at:
            ItemRoom(closet).take()
        former, item.binned_at = photo.item, None
        if former == item:
            item.save()
            return photo
        _hand_over(photo, item=item, as_cover=as_cover)
        is_bare = not (former.set_by_person or former.photos.exists() or former.wears.exists())
        if former.binned_at and is_bare:
            destroy_items(closet=closet, items=[former])
    return photo


def restore_from_bin(*, item: Item, edit: Edit | None = None) -> Item:
    """Return the item that is then in the closet: for a removed picture, the one that had it."""
    with item.closet.lock():
        item = Item.objects.find(item.closet, item.uid)
        if item.cover and (owner := find_picture_owner(item)):
            return move_photo(photo=item.cover, item=owner).item
        restore_item(item=item, edit=edit)
    return item


def answer_same_garment(*, photo: Photo, is_same: bool) -> Item:
    """Return the item that the picture now belongs to.

    If it is the same garment, the older item takes the pictures and the wears, and the newer
    goes to the bin with anything that was typed into it.
    """
    closet = photo.closet
    with closet.lock():
        photo = find_photo(closet, photo.uid)
        spare, twin = photo.item, find_offered_twin(photo)
        if not is_same:
            Photo.objects.filter(pk=photo.pk).update(same_as=None)
            return spare
        if twin is None:
            raise ValidationError({"is_same": _("This photo was not taken for another item.")})
        for day in Wear.objects.of(closet).filter(items=spare).values_list("date", flat=True):
            wears.record_wear(closet=closet, items=[twin], on=day)
        for each in Photo.objects.of(closet).filter(item=spare):
            move_photo(photo=each, item=twin)
        bin_item(item=spare)
        # Whatever looked like the newer item looks like the older one.
        list_photos(closet).filter(same_as=spare).exclude(item=twin).update(same_as=twin)
        return Item.objects.find(closet, twin.uid)


def require_picture(photo: Photo) -> None:
    if not photo.has_picture:
        raise ValidationError({"photo": _("This photo has not been read yet.")})


def _refuse_while_read(photo: Photo | None) -> None:
    """An item stays pending until its cover has been read, so the two must not part before."""
    if photo and photo.job == Job.READ:
        raise ValidationError({"photo": _("A photo is being read. Try again in a moment.")})


def _hand_over(photo: Photo, *, item: Item, as_cover: bool) -> None:
    former = photo.item
    _refuse_while_read(photo)
    _refuse_while_read(item.cover if as_cover else None)
    photo.item, photo.same_as = item, None
    photo.save(update_fields=["item", "same_as"])
    if former.cover_id == photo.pk:
        former.cover = former.photos.order_by("id").first()
    guesses.save_from_cover(former)
    if as_cover or item.cover_id is None:
        item.cover = photo
    guesses.save_from_cover(item)
