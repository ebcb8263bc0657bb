"""The Week page, and what its buttons do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import closet_page
from accounts.models import Closet
from styling.asking import write_ask
from styling.flatlay import Flatlay
from styling.models import Choice
from styling.planner import services
from styling.planner.notes import write_notes
from styling.planner.queries import load_week
from styling.planner.week import WEEK_DAYS, Opening, Week, find_start
from styling.queries.dressing import Ask
from styling.queries.showing import describe_by_id, lay_out
from wardrobe.models import Wear
from wardrobe.queries.items import Described
from wearly_lib.refusals import toast_refusals
from wearly_lib.toasts import go_back, show_toast


@dataclass(frozen=True, kw_only=True)
class Card:
    opening: Opening
    flatlay: Flatlay | None
    notes: Sequence[str]
    href: str
    can_change: bool


def read_date(text: str | None, *, field: str = "date") -> date:
    try:
        return date.fromisoformat(text or "")
    except ValueError:
        raise ValidationError({field: _("Write the date as YYYY-MM-DD.")}) from None


@closet_page("GET")
@toast_refusals(otherwise="plan")
def show_week(request: HttpRequest, closet: Closet) -> HttpResponse:
    week = load_week(closet, start=_read_start(request, closet))
    described = describe_by_id(closet, (id for each in week.openings for id in each.item_ids))
    days = [
        (day, [_make_card(each, week=week, described=described) for each in day.openings])
        for day in week.days
    ]
    context = {
        "week": week,
        "days": days,
        "exchangeable": [c for _day, cards in days for c in cards if c.can_change and c.flatlay],
        "last_day": week.days[-1].on,
        "earlier": week.start - timedelta(days=WEEK_DAYS),
        "later": week.start + timedelta(days=WEEK_DAYS),
        "has_clothes": bool(week.openings[0].request.closet),
        "is_planned": any(each.item_ids for each in week.ahead),
        "has_openings": any(not each.item_ids for each in week.ahead),
        "has_forecast": any(day.outlook.is_forecast for day in week.days),
        "weather_note": next((day.outlook.note for day in week.days if day.outlook.note), ""),
        "units": closet.profile.units,
        "profile": closet.profile,
    }
    return render(request, "styling/planner/week.html", context)


@closet_page("POST")
@toast_refusals(otherwise="plan")
def fill(request: HttpRequest, closet: Closet) -> HttpResponse:
    start, again = _read_start(request, closet), "again" in request.POST
    if changed := services.plan_week(closet=closet, start=start, again=again):
        return _report(request, _("Your week is planned."), changed=changed)
    raise ValidationError(_("Nothing changed: each day is locked, worn or has no clothes to suit."))


@closet_page("POST")
@toast_refusals(otherwise="plan")
def try_another(request: HttpRequest, closet: Closet, on: date) -> HttpResponse:
    choice = services.plan_another(closet=closet, on=on, key=request.POST.get("key", ""))
    return _report(request, _("Here is another outfit."), changed=[choice])


@closet_page("POST")
@toast_refusals(otherwise="plan")
def exchange(request: HttpRequest, closet: Closet, on: date) -> HttpResponse:
    other_date, _space, other_key = request.POST.get("with", "").partition(" ")
    changed = services.exchange_outfits(
        closet=closet,
        on=on,
        key=request.POST.get("key", ""),
        with_date=read_date(other_date),
        with_key=other_key,
    )
    return _report(request, _("The two outfits changed places."), changed=changed)


@closet_page("POST")
@toast_refusals(otherwise="plan")
def lock(request: HttpRequest, closet: Closet, on: date) -> HttpResponse:
    """Today sends the pieces that it shows, which may never have been settled."""
    if item_ids := request.POST.getlist("item"):
        occasion = request.POST.get("occasion", "")
        services.plan_outfit(closet=closet, on=on, item_ids=item_ids, occasion=occasion)
    else:
        services.lock_day(closet=closet, on=on, locked="unlock" not in request.POST)
    return go_back(request, otherwise="plan")


@closet_page("POST")
@toast_refusals(otherwise="plan")
def wear(request: HttpRequest, closet: Closet, on: date) -> HttpResponse:
    worn = services.wear_planned(closet=closet, on=on, key=request.POST.get("key", ""))
    announce_wear(request, worn)
    return go_back(request, otherwise="plan")


@closet_page("POST")
def undo(request: HttpRequest, closet: Closet, first: int, last: int) -> HttpResponse:
    services.undo_planning(closet=closet, changes=(first, last))
    return go_back(request, otherwise="plan")


def locate_day(on: date, *, today: date) -> str:
    """The address of a day within its week."""
    return f"{reverse('plan')}?start={find_start(on, today=today)}#day-{on}"


def announce_wear(request: HttpRequest, worn: Wear) -> None:
    undo_url = reverse("remove_wear", args=[worn.uid])
    show_toast(request, _("Added to your journal."), undo_url=undo_url)


def _read_start(request: HttpRequest, closet: Closet) -> date:
    text = request.GET.get("start")
    start = read_date(text, field="start") if text else closet.profile.today
    return services.check_reach(start, closet=closet, field="start")


def _make_card(opening: Opening, *, week: Week, described: Mapping[str, Described]) -> Card:
    result = opening.result
    ask = Ask(on=opening.on, event_id=opening.engagement.event_id)
    # An ask without an event means the day's first engagement, which the usual day may not be.
    if not ask.event_id and opening is not week.find(opening.on):
        ask = Ask(on=opening.on, occasion=opening.engagement.occasion)
    return Card(
        opening=opening,
        flatlay=lay_out(result.outfit, described=described, gaps=result.gaps, small=True)
        if result
        else None,
        notes=write_notes(week, opening),
        href=reverse("today") + write_ask(ask, today=week.today),
        can_change=opening.on >= week.today and not (opening.wear or opening.is_locked),
    )


def _report(request: HttpRequest, text: str, *, changed: Sequence[Choice]) -> HttpResponse:
    undo_url = reverse("undo_planning", args=[changed[0].change, changed[-1].change])
    show_toast(request, text, undo_url=undo_url)
    return go_back(request, otherwise="plan")
