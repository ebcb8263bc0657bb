"""What each notification says."""

from dataclasses import dataclass
from datetime import date

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling.engine.request import format_temperature
from styling.today.queries.dressing import Ask, dress, write_ask


@dataclass(frozen=True)
class Notice:
    """`path` is the page of this site that a tap opens."""

    title: str
    body: str
    path: str


def write_morning(closet: Closet, on: date) -> Notice | None:
    return _write_outfit(closet, on=on, title=_("Today’s outfit"))


def write_evening(closet: Closet, on: date) -> Notice | None:
    """`on` is the day to dress for, which is the one after this evening."""
    return _write_outfit(closet, on=on, title=_("Tomorrow’s outfit"))


def write_test() -> Notice:
    body = _("Your notifications will arrive like this.")
    return Notice(title=_("A test from Wearly"), body=body, path=reverse("notifications"))


def _write_outfit(closet: Closet, *, on: date, title: str) -> Notice | None:
    """None when there is nothing to wear."""
    dressed = dress(closet, ask=Ask(on=on))
    result = dressed.result
    if not result.outfit:
        return None
    sentences = [", ".join(worn.piece.name for worn in result.outfit)]
    if not result.needs_weather_pick:
        felt = format_temperature(result.weather.felt_f, units=result.profile.units)
        sentences += [dressed.outlook.sky, _("Feels like %s") % felt]
    # With its date in it, the link still leads to this outfit on another day.
    path = reverse("today") + write_ask(dressed.ask, today=date.min)
    return Notice(title=title, body=f"{'. '.join(filter(None, sentences))}.", path=path)
