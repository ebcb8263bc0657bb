"""What was worn on which day."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling.today.queries.saved import Look, build_looks
from wardrobe.models import Wear
from wardrobe.services.wears import EARLIEST_WEAR

_LATEST_MONTH = date(9000, 1, 1)


@dataclass(frozen=True, kw_only=True)
class Entry:
    wear: Wear
    look: Look


def read_month(text: str | None, *, today: date) -> date:
    """The first day of the month written as YYYY-MM, or with no text of this one."""
    if not text:
        return today.replace(day=1)
    try:
        first = datetime.strptime(text, "%Y-%m").date()  # noqa: DTZ007
    except ValueError:
        raise ValidationError({"month": _("Write the month as YYYY-MM.")}) from None
    if not EARLIEST_WEAR <= first < _LATEST_MONTH:
        raise ValidationError({"month": _("The journal does not reach that month.")})
    return first


def find_month_end(first: date) -> date:
    return (first + timedelta(days=31)).replace(day=1) - timedelta(days=1)


def list_entries(closet: Closet, *, since: date, until: date, small: bool = True) -> list[Entry]:
    """By date, and within a day as they were recorded."""
    rows = Wear.objects.of(closet).filter(date__range=(since, until))
    wears = list(rows.order_by("date", "pk").prefetch_related("items"))
    looks = build_looks(closet, (wear.items.all() for wear in wears), small=small)
    return [Entry(wear=wear, look=look) for wear, look in zip(wears, looks, strict=True)]


def find_previous_wear_date(closet: Closet, *, before: date) -> date | None:
    earlier = Wear.objects.of(closet).filter(date__lt=before).order_by("-date")
    return earlier.values_list("date", flat=True).first()
