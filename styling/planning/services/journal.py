"""Writes in the journal, and puts a saved outfit on a day."""

from collections.abc import Sequence
from datetime import date

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling.planning.services.week import find_usual_occasion, plan_outfit
from styling.today.models import Choice, SavedOutfit
from wardrobe.models import Item, Wear
from wardrobe.services.wears import record_wear


def log_wear(
    *, closet: Closet, items: Sequence[Item], on: date, occasion: str = "", event: str = ""
) -> Wear:
    """Something worn today also becomes Today's outfit."""
    if on > closet.profile.today:
        raise ValidationError({"date": _("That day has not come yet. Plan it instead.")})
    if items and on == closet.profile.today and not any(item.binned_at for item in items):
        occasion = occasion or find_usual_occasion(closet, on=on)
    return record_wear(closet=closet, items=items, on=on, occasion=occasion, event=event)[0]


def wear_saved(*, outfit: SavedOutfit, on: date | None = None) -> Wear:
    closet = outfit.closet
    on = on or closet.profile.today
    return log_wear(closet=closet, items=_list_kept(outfit), on=on, occasion=outfit.occasion)


def plan_saved(*, outfit: SavedOutfit, on: date) -> tuple[list[Choice], bool]:
    item_ids = _list_ids(_list_kept(outfit))
    return plan_outfit(closet=outfit.closet, on=on, item_ids=item_ids, occasion=outfit.occasion)


def _list_kept(outfit: SavedOutfit) -> list[Item]:
    if not (items := list(outfit.items.filter(binned_at=None))):
        raise ValidationError({"item_ids": _("Every piece of this outfit has been deleted.")})
    return items


def _list_ids(items: Sequence[Item]) -> list[str]:
    return [str(item.uid) for item in items]
