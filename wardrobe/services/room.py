"""Asks the owner's plan whether there is room for more items and pictures."""

from accounts.models import Allowance, Closet
from accounts.services.plans import PlanLimitError, find_plan, require_storage, spend_daily
from wardrobe.models import Item


class ItemRoom:
    """The places that are left. Make it inside the closet's lock. The bin takes none."""

    def __init__(self, closet: Closet) -> None:
        self._limit = find_plan(closet).items
        self._taken = Item.objects.of(closet).kept().count()

    def take(self, count: int = 1) -> None:
        if count and self._limit is not None and self._taken + count > self._limit:
            raise PlanLimitError(Allowance.ITEMS, limit=self._limit)
        self._taken += count


def admit_picture(*, closet: Closet, size: int) -> None:
    """For what a person sends. What a worker or an edit makes from it is never refused."""
    require_storage(closet=closet, size=size)
    spend_daily(closet=closet, allowance=Allowance.UPLOADS)
