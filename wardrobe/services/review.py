"""Confirms a guess, or takes a confirmation back."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet
from wardrobe.models import Item
from wardrobe.queries.review import list_confident
from wardrobe.services.items import update_item
from wardrobe.vocabulary.terms import ClassificationStatus


def confirm_item(*, item: Item, kind: str = "", color: str = "") -> Item:
    """Accept the guess as it stands, or with another kind or main colour."""
    if not (kind or item.kind):
        raise ValidationError({"kind": _("Choose what this is first.")})
    changes = {"kind": kind or item.kind} | ({"color": color} if color else {})
    return update_item(item=item, changes=changes)


def confirm_confident(*, closet: Closet) -> int:
    with closet.lock():
        return len([confirm_item(item=item) for item in list_confident(closet)])


def reopen_review(*, item: Item) -> None:
    with item.closet.lock():
        item = Item.objects.kept().find(item.closet, item.uid)
        if item.cover_id and item.classification_status == ClassificationStatus.DONE:
            item.set_by_person = [name for name in item.set_by_person if name != "kind"]
            item.classification_status = ClassificationStatus.NEEDS_REVIEW
            item.save()
