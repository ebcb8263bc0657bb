"""Holds a guess for review, confirms it, or takes a confirmation back."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet
from wardrobe.models import Item, Photo
from wardrobe.queries.items import list_items
from wardrobe.queries.review import list_confident
from wardrobe.services import guesses, items
from wardrobe.vocabulary.terms import ClassificationStatus


def decide_status(item: Item, *, photo: Photo) -> ClassificationStatus:
    is_held = photo.review_reasons or not item.type or item.closet.profile.review_every_photo
    if is_held and not item.is_identified_by_person:
        return ClassificationStatus.NEEDS_REVIEW
    return ClassificationStatus.DONE


def confirm_item(*, item: Item, kind: str = "", color: str = "") -> Item:
    """Accept the guess as it stands, or with another kind or main colour."""
    if not (kind or item.kind):
        raise ValidationError({"kind": _("Choose what this is first.")})
    changes = {"kind": kind or item.kind} | ({"color": color} if color else {})
    return items.update_item(item=item, changes=changes)


def confirm_confident(*, closet: Closet) -> list[Item]:
    """Return the items in the order of their change numbers, which follow one another."""
    with closet.lock():
        return [confirm_item(item=item) for item in list_confident(closet)]


def reopen_review(*, item: Item) -> None:
    """Hold the item again, with its photo's guess in place of the person's answer."""
    with item.closet.lock():
        item = Item.objects.kept().find(item.closet, item.uid)
        if item.cover_id and item.classification_status == ClassificationStatus.DONE:
            item.set_by_person = [name for name in item.set_by_person if name != "kind"]
            item.classification_status = ClassificationStatus.NEEDS_REVIEW
            guesses.apply_guess(item)
            guesses.save_from_cover(item)


def reopen_confirmed(*, closet: Closet, first_change: int, last_change: int) -> None:
    """Undo `confirm_confident`. An item that has changed since then is left as it is."""
    with closet.lock():
        for item in list_items(closet).filter(change__range=(first_change, last_change)):
            reopen_review(item=item)
