"""The Week page, and what its buttons do."""

from collections.abc import Sequence
from datetime import date, timedelta

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import closet_page
from accounts.models import Closet
from styling.agenda.queries.weather import Moment
from styling.planning.queries.washing import list_washing
from styling.planning.queries.week import WEEK_DAYS, find_start, load_week, make_cards
from styling.planning.services import week as planning
from styling.today.models import Choice
from styling.today.queries.days import State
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
    cards, dresser = make_cards(week), week.dresser
    outlooks = [dresser.find_outlook(Moment(day.on)) for day in week.days]
    context = {
        "week": week,
        "days": [
            (day, outlook, [e for e in cards if e.outfit.on == day.on], week.word_carrying(day))
            for day, outlook in zip(week.days, outlooks, strict=True)
        ],
        "washing": list(list_washing(dresser)) if week.start == week.today else [],
        "can_exchange": sum(card.can_change for card in cards) > 1,
        "earlier": week.start - timedelta(days=WEEK_DAYS),
        "later": week.start + timedelta(days=WEEK_DAYS),
        "has_clothes": bool(dresser.base.closet),
        "is_planned": any(each.item_ids for each in week.ahead),
        "can_plan_again": any(e.state == State.PLANNED and not e.packed for e in week.ahead),
        "has_openings": any(not each.item_ids for each in week.ahead),
        "has_forecast": any(each.is_forecast for each in outlooks),
        "weather_note": next((each.note for each in outlooks if each.note), ""),
        "units": closet.profile.units,
    }
    return render(request, "styling/planning/week/week.html", context)


@closet_page("GET")
def offer_exchanges(request: HttpRequest, closet: Closet, on: date) -> HttpResponse:
    try:
        week = load_week(closet, start=_read_start(request, closet))
        outfit = week.find(on, request.GET.get("key", ""))
    except ValidationError:
        # The page is older than a change to the calendar.
        return HttpResponseClientRefresh()
    cards = [each for each in make_cards(week) if each.can_change and each.outfit is not outfit]
    back = f"{reverse('plan')}?start={week.start}#day-{on}"
    context = {"outfit": outfit, "cards": cards, "back": back}
    return render(request, "styling/planning/week/_exchange.html", context)


@closet_page("POST")
def fill(request: HttpRequest, closet: Closet) -> HttpResponse:
    start, again = _read_start(request, closet), "again" in request.POST
    if changed := planning.plan_week(closet=closet, start=start, again=again):
        return _report(request, _("Your week is planned."), changed=changed)
    raise ValidationError(
        _("Nothing changed: each outfit is your own, a trip’s, or has no clothes to suit.")
    )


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
        about = {name: request.POST.get(name, "") for name in ("occasion", "key", "situation")}
        planned = planning.plan_outfit(closet=closet, on=on, item_ids=item_ids, **about)
        announce_plan(request, _("%s is locked.") % date_format(on, "l"), planned=planned)
        return go_back(request, otherwise="plan")
    if changed := planning.lock_day(
        closet=closet,
        on=on,
        is_locked="unlock" not in request.POST,
        key=request.POST.get("key", ""),
    ):
        return _report(request, _("The extra outfit is removed."), changed=changed)
    return go_back(request, otherwise="plan")


@closet_page("POST")
def mend(request: HttpRequest, closet: Closet, on: date) -> HttpResponse:
    choice = planning.mend_planned(closet=closet, on=on, key=request.POST.get("key", ""))
    return _report(request, _("The outfit is mended."), changed=[choice])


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


def announce_plan(
    request: HttpRequest, text: str, *, planned: tuple[Sequence[Choice], bool]
) -> None:
    changed, has_ousted = planned
    if has_ousted:
        text = f"{text} {_('This replaces the outfit that was there.')}"
    _offer_undo(request, text, changed=changed)


def announce_wear(request: HttpRequest, worn: Wear) -> None:
    undo_url = reverse("remove_wear", args=[worn.uid])
    show_toast(request, _("Added to your journal."), undo_url=undo_url)


def _read_start(request: HttpRequest, closet: Closet) -> date:
    text = request.GET.get("start")
    start = read_date(text, field="start") if text else closet.profile.today
    return planning.check_reach(start, closet=closet, field="start")


def _offer_undo(request: HttpRequest, text: str, *, changed: Sequence[Choice]) -> None:
    undo_url = reverse("undo_planning", args=[changed[0].change, changed[-1].change])
    show_toast(request, text, undo_url=undo_url)


def _report(request: HttpRequest, text: str, *, changed: Sequence[Choice]) -> HttpResponse:
    _offer_undo(request, text, changed=changed)
    return go_back(request, otherwise="plan")
