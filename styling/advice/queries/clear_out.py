"""The pieces that a clear-out asks about."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Closet, LastEdit
from styling.advice.queries.insights import Use, list_idle, list_uses
from wardrobe.models import Item
from wardrobe.vocabulary.terms import Availability

# Long enough for the piece's own season to come round.
REPRIEVE = timedelta(days=180)
_KEPT = "kept "
_AT_HAND = (Availability.AVAILABLE, Availability.IN_LAUNDRY)


def name_reprieve(item: Item) -> str:
    return f"{_KEPT}{item.uid}"


def list_undecided(closet: Closet) -> list[Use]:
    """The longest unworn first. What is lent, stored or lately kept has had its decision."""
    lately = LastEdit.objects.filter(closet=closet, at__gt=timezone.now() - REPRIEVE)
    kept = set(lately.filter(subject__startswith=_KEPT).values_list("subject", flat=True))
    return [
        use
        for use in list_idle(list_uses(closet), today=closet.profile.today)
        if use.described.item.availability in _AT_HAND
        and name_reprieve(use.described.item) not in kept
    ]
