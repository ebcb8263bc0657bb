"""The Week page, and what its buttons do."""

from collections.abc import Sequence
from datetime import date, timedelta

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import closet_page
from accounts.models import Closet
from styling.planning.queries.week import WEEK_DAYS, find_start, load_week, make_cards
from styling.planning.services import week as planning
from styling.today.models import Choice
from wardrobe.models import Wear
from wearly_lib.toasts import go_back, show_toast, toast_refusals


def read_date(text: str | None, *, field: str = "date") -> date:
    try:
        return date.fromisoformat(text or "")
    except ValueError:
        raise ValidationError({field: _("Write the date as YYYY-MM-DD.")}) from None


@closet_page("GET")
@toast_refusals(otherwise="plan")
def show_week(request: HttpRequest, closet: Closet) -> HttpResponse:
    week = load_week(closet, start=_read_start(request, closet))
    cards = make_cards(week, closet=closet)
    context = {
        "week": week,
        "days": [(day, [c for c in cards if c.opening.on == day.on]) for day in week.days],
        "can_exchange": sum(card.can_change for card in cards) > 1,
        "last_day": week.days[-1].on,
        "earlier": week.start - timedelta(days=WEEK_DAYS),
        "later": week.start + timedelta(days=WEEK_DAYS),
        "has_clothes": bool(week.openings[0].request.closet),
        "is_planned": any(each.item_ids for each in week.ahead),
        "has_openings": any(not each.item_ids for each in week.ahead),
        "has_forecast": any(day.outlook.is_forecast for day in week.days),
        "weather_note": next((day.outlook.note for day in week.days if day.outlook.note), ""),
        "units": closet.profile.units,
    }
    return render(request, "styling/planning/week/week.html", context)


@closet_page("GET")
def offer_exchanges(request: HttpRequest, closet: Closet, on: date) -> HttpResponse:
    try:
        week = load_week(closet, start=_read_start(request, closet))
        opening = week.find(on, request.GET.get("key", ""))
    except ValidationError:
        # The page is older than a change to the calendar.
        return HttpResponseClientRefresh()
    cards = [
        c for c in make_cards(week, closet=closet) if c.can_change and c.opening is not opening
    ]
    back = f"{reverse('plan')}?start={week.start}#day-{on}"
    context = {"opening": opening, "cards": cards, "back": back}
    return render(request, "styling/planning/week/_exchange.html", context)


@closet_page("POST")
def fill(request: HttpRequest, closet: Closet) -> HttpResponse:
    start, again = _read_start(request, closet), "again" in request.POST
    if changed := planning.plan_week(closet=closet, start=start, again=again):
        return _report(request, _("Your week is planned."), changed=changed)
    raise ValidationError(_("Nothing changed: each day is locked, worn or has no clothes to suit."))


@closet_page("POST")
def try_another(request: HttpRequest, closet: Closet, on: date) -> HttpResponse:
    choice = planning.plan_another(closet=closet, on=on, key=request.POST.get("key", ""))
    return _report(request, _("Here is another outfit."), changed=[choice])


@closet_page("POST")
def exchange(request: HttpRequest, closet: Closet, on: date) -> HttpResponse:
    other_date, _space, other_key = request.POST.get("with", "").partition(" ")
    changed = planning.exchange_outfits(
        closet=closet,
        on=on,
        key=request.POST.get("key", ""),
        with_date=read_date(other_date),
        with_key=other_key,
    )
    return _report(request, _("The two outfits changed places."), changed=changed)


@closet_page("POST")
def lock(request: HttpRequest, closet: Closet, on: date) -> HttpResponse:
    """Today sends the pieces that it shows, which may never have been settled."""
    if item_ids := request.POST.getlist("item"):
        occasion = request.POST.get("occasion", "")
        planning.plan_outfit(closet=closet, on=on, item_ids=item_ids, occasion=occasion)
    elif changed := planning.lock_day(
        closet=closet,
        on=on,
        is_locked="unlock" not in request.POST,
        key=request.POST.get("key", ""),
    ):
        return _report(request, _("The earlier plan is unlocked and removed."), changed=changed)
    return go_back(request, otherwise="plan")


@closet_page("POST")
def wear(request: HttpRequest, closet: Closet, on: date) -> HttpResponse:
    worn = planning.wear_planned(closet=closet, on=on, key=request.POST.get("key", ""))
    announce_wear(request, worn)
    return go_back(request, otherwise="plan")


@closet_page("POST")
def undo(request: HttpRequest, closet: Closet, first: int, last: int) -> HttpResponse:
    planning.undo_planning(closet=closet, changes=(first, last))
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
    return planning.check_reach(start, closet=closet, field="start")


def _report(request: HttpRequest, text: str, *, changed: Sequence[Choice]) -> HttpResponse:
    undo_url = reverse("undo_planning", args=[changed[0].change, changed[-1].change])
    show_toast(request, text, undo_url=undo_url)
    return go_back(request, otherwise="plan")
