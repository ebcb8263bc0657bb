"""Records what was worn. Only the person's own confirmation comes here."""

import uuid
from collections.abc import Sequence
from datetime import date, timedelta

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet
from accounts.retries import find_retried
from wardrobe.models import Item, Wear
from wardrobe.services.laundry import keep_wash_day, recall_from_basket, send_due_to_basket

EARLIEST_WEAR = date(1970, 1, 1)
# A client in another time zone may already be in tomorrow.
_CLOCK_ALLOWANCE = timedelta(days=1)


def record_wear(
    *,
    closet: Closet,
    items: Sequence[Item],
    on: date | None = None,
    occasion: str = "",
    event: str = "",
    uid: uuid.UUID | None = None,
) -> tuple[Wear, bool]:
    """Return the wear, and whether it is new: the same pieces on the same date are one wear."""
    on = on or closet.profile.today
    if not items:
        raise ValidationError({"item_ids": _("Choose at least one piece.")})
    if not EARLIEST_WEAR <= on <= closet.profile.today + _CLOCK_ALLOWANCE:
        raise ValidationError({"date": _("A wear is dated today or earlier, from 1970 on.")})
    with closet.lock():
        wears = Wear.objects.of(closet)
        if retried := find_retried(Wear, closet=closet, uid=uid):
            return retried, False
        for wear in wears.filter(date=on).prefetch_related("items"):
            if set(wear.items.all()) == set(items):
                return wear, False
        # Or a wash day that began minutes ago would wash what is only now being put on.
        keep_wash_day(closet=closet)
        wear = Wear(closet=closet, uid=uid or uuid.uuid4(), date=on, occasion=occasion)
        wear.event = event[:200]
        wear.save()
        wear.items.set(items)
        send_due_to_basket(closet=closet, items=items, worn_on=on)
    return wear, True


def amend_wear(*, wear: Wear, items: Sequence[Item]) -> None:
    """What was taken off stops counting, and the basket follows."""
    closet = wear.closet
    with closet.lock():
        before = set(wear.items.all())
        wear.items.set(items)
        wear.save()
        recall_from_basket(closet=closet, items=list(before.difference(items)))
        send_due_to_basket(closet=closet, items=list(set(items) - before), worn_on=wear.date)


def annotate_wear(*, wear: Wear, note: str | None = None, rating: str | None = None) -> Wear:
    """None leaves either as it is, and a blank clears it."""
    with wear.closet.lock():
        wear = Wear.objects.find(wear.closet, wear.uid)
        wear.note = wear.note if note is None else note
        wear.rating = wear.rating if rating is None else rating
        wear.save(update_fields=["note", "rating"])
    return wear


def delete_wear(*, wear: Wear) -> None:
    with wear.closet.lock():
        items = list(wear.items.all())
        wear.delete()
        recall_from_basket(closet=wear.closet, items=items)
