"""Takes in a photo of what was worn, and records the wear that its owner confirms."""

from collections.abc import Sequence
from datetime import date, timedelta
from math import inf

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling.planning.models import Selfie
from styling.planning.services.journal import log_wear
from wardrobe.models import MAX_WEAR_NOTE, Item, Wear
from wardrobe.services.files import reach_picture, receive_loose_picture
from wardrobe.services.store import delete_after_commit, read_file
from wardrobe.services.uploads import add_item_from_photo
from wardrobe.services.wears import EARLIEST_WEAR, annotate_wear, delete_wear
from wardrobe.vision.pictures.decoding import MAX_SIDE
from wardrobe.vocabulary.terms import ItemType

# A picture that is not wanted stays only for as long as someone might undo that.
UNDO_LIFE = timedelta(minutes=30)


def add_selfie(*, closet: Closet, data: bytes, on: date | None = None) -> Selfie:
    on = on or closet.profile.today
    if not EARLIEST_WEAR <= on <= closet.profile.today:
        raise ValidationError({"date": _("A wear is dated today or earlier, from 1970 on.")})
    key = receive_loose_picture(data, closet=closet, name="selfie", side=MAX_SIDE)
    selfie = Selfie.objects.create(closet=closet, date=on, picture=key)
    transaction.on_commit(lambda: Selfie.nudge(selfie.pk))
    return selfie


def confirm_selfie(
    *, selfie: Selfie, items: Sequence[Item], keeps_photo: bool, **remarks: str
) -> tuple[Wear, bool]:
    """Return the wear, and whether it is new. One of that day that has all these pieces serves."""
    closet = selfie.closet
    if selfie.is_under_way:
        raise ValidationError({"photo": _("This photo has not been read yet.")})
    with closet.lock():
        recorded = Wear.objects.of(closet).filter(date=selfie.date).prefetch_related("items")
        known = next((e for e in recorded if items and set(items) <= set(e.items.all())), None)
        wear = known or log_wear(closet=closet, items=items, on=selfie.date)
        _note_matches(selfie, items=items)
        selfie.is_confirmed = True
        selfie.save(update_fields=["pieces", "is_confirmed"])
        set_removed(selfie=selfie, is_removed=not keeps_photo)
        if wear.note and remarks.get("note", wear.note) not in wear.note:
            remarks["note"] = f"{wear.note} {remarks['note']}"
            if len(remarks["note"]) > MAX_WEAR_NOTE:
                raise ValidationError({"note": _("This outfit has a note, and both are too long.")})
        elif wear.note:
            remarks.pop("note", None)
        return annotate_wear(wear=wear, **remarks), known is None


def reopen_selfie(*, selfie: Selfie, wear: Wear | None) -> None:
    """Undo `confirm_selfie`, which added this wear."""
    with selfie.closet.lock():
        if wear:
            delete_wear(wear=wear)
        selfie.is_confirmed = False
        selfie.save(update_fields=["is_confirmed"])
        set_removed(selfie=selfie, is_removed=False)


def set_removed(*, selfie: Selfie, is_removed: bool) -> None:
    """A picture that has been deleted by now stays removed."""
    rows = Selfie.objects.filter(pk=selfie.pk).exclude(picture="")
    rows.update(removed_at=timezone.now() if is_removed else None)
    selfie.refresh_from_db(fields=["picture", "removed_at"])


def add_to_closet(*, selfie: Selfie) -> Item:
    """Its garments go to review, as those of any photo of a person do."""
    with reach_picture("photo"):
        if not selfie.picture:
            raise FileNotFoundError
        return add_item_from_photo(closet=selfie.closet, data=read_file(selfie.picture))[0]


@transaction.atomic
def forget_removed_pictures() -> None:
    old = Selfie.objects.filter(removed_at__lt=timezone.now() - UNDO_LIFE).exclude(picture="")
    keys = dict(old.select_for_update().values_list("pk", "picture"))
    delete_after_commit(keys.values())
    Selfie.objects.filter(pk__in=keys, is_confirmed=False).delete()
    Selfie.objects.filter(pk__in=keys).update(picture="")


def _note_matches(selfie: Selfie, *, items: Sequence[Item]) -> None:
    """Each item goes to the piece that ranked it highest, or else to the one of its type."""
    for piece in selfie.pieces:
        piece["item_id"] = None
    ranks = sorted(
        (piece["candidates"].index(id) if id in piece["candidates"] else inf, n, id)
        for n, piece in enumerate(selfie.pieces)
        for item in items
        if (id := str(item.uid)) in piece["candidates"]
        or item.type == piece["type"] != ItemType.ACCESSORY
    )
    for _rank, number, id in ranks:
        if not any(each["item_id"] == id for each in selfie.pieces):
            selfie.pieces[number]["item_id"] = selfie.pieces[number]["item_id"] or id
