"""What each notification says."""

from dataclasses import dataclass
from datetime import date

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling.engine.request import format_temperature
from styling.planning.queries.washing import list_washing
from styling.today.queries.dressing import Ask, dress_the_day, write_ask
from styling.today.queries.outfits import Dressed, Dresser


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


def write_turn(dressed: Dressed, *, today: date) -> Notice:
    """The forecast has turned against an outfit that was settled."""
    outfit = dressed.outfit
    title = (
        _("Today’s forecast has changed")
        if outfit.on == today
        else _("Tomorrow’s forecast has changed")
    )
    body = " ".join([_describe_weather(dressed), *dressed.notes])
    return Notice(title=title, body=body, path=_locate(Ask(on=outfit.on, event_id=outfit.key)))


def _write_outfit(closet: Closet, *, on: date, title: str) -> Notice | None:
    """None when there is nothing to wear."""
    dresser = Dresser(closet)
    if not (outfits := [each for each in dress_the_day(dresser, on=on) if each.item_ids]):
        return None
    lines = [
        " ".join([f"{each.outfit.title}:"] * bool(outfits[1:]) + [_name_pieces(each), *each.notes])
        for each in outfits
    ]
    lines += [
        _describe_weather(outfits[0]),
        dresser.word_carrying(on),
        *(each.text for each in list_washing(dresser)),
    ]
    return Notice(title=title, body="\n".join(filter(None, lines)), path=_locate(outfits[0].ask))


def _name_pieces(dressed: Dressed) -> str:
    return f"{', '.join(worn.piece.name for worn in dressed.result.outfit)}."


def _describe_weather(dressed: Dressed) -> str:
    result = dressed.result
    if result.needs_weather_pick:
        return ""
    felt = format_temperature(result.weather.felt_f, units=result.profile.units)
    return f"{'. '.join(filter(None, [dressed.outlook.sky, _('Feels like %s') % felt]))}."


def _locate(ask: Ask) -> str:
    """With its date in it, the link still leads to this outfit on another day."""
    return reverse("today") + write_ask(ask, today=date.min)
