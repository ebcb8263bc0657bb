"""The journal, and putting a saved outfit on a day."""

import uuid
from calendar import Calendar
from datetime import date, timedelta

from django import forms
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import closet_page
from accounts.models import Closet
from styling.planning.models import Selfie
from styling.planning.pages.week import announce_plan, announce_wear, locate_day, read_date
from styling.planning.queries import journal
from styling.planning.queries.week import load_week
from styling.planning.services.journal import log_wear, plan_saved, wear_saved
from styling.planning.services.week import PLANNING_REACH
from styling.today.models import SavedOutfit
from styling.today.pages.saved import PiecesForm, describe_picker, list_picked, remove_from_journal
from styling.today.queries.days import Outfit
from styling.today.queries.saved import Look, build_looks, describe_saved, list_saved_outfits
from wardrobe.models import MAX_WEAR_NOTE, Wear
from wardrobe.queries.items import find_items
from wardrobe.services.wears import EARLIEST_WEAR, annotate_wear
from wardrobe.vocabulary.terms import Rating
from wearly_lib.forms import Chips, catch_problems
from wearly_lib.toasts import go_back, show_toast, toast_refusals

_DAY = timedelta(days=1)


class RemarksForm(forms.Form):
    rating = forms.ChoiceField(
        label=gettext_lazy("How did it feel?"),
        choices=[
            ("", gettext_lazy("No rating")),
            (Rating.LOVED.value, gettext_lazy("Loved it")),
            (Rating.FINE.value, gettext_lazy("Fine")),
            (Rating.DISLIKED.value, gettext_lazy("Not again")),
        ],
        required=False,
        widget=Chips,
    )
    note = forms.CharField(label=gettext_lazy("Note"), max_length=MAX_WEAR_NOTE, required=False)

    @property
    def remarks(self) -> dict[str, str]:
        """Those that were given, so that a blank field clears nothing on a wear that exists."""
        return {name: value for name in ("note", "rating") if (value := self.cleaned_data[name])}


class WearForm(RemarksForm, PiecesForm):
    name = forms.CharField(label=gettext_lazy("What was it for?"), max_length=200, required=False)


@closet_page("GET")
@toast_refusals(otherwise="journal")
def show_month(request: HttpRequest, closet: Closet) -> HttpResponse:
    today = closet.profile.today
    first = journal.read_month(request.GET.get("month"), today=today)
    last = journal.find_month_end(first)
    by_date: dict[date, list[journal.Entry]] = {}
    for entry in journal.list_entries(closet, since=first, until=last):
        by_date.setdefault(entry.wear.date, []).append(entry)
    weeks = Calendar().monthdatescalendar(first.year, first.month)
    context = {
        "month": first,
        "today": today,
        "weeks": [[(on, by_date.get(on, [])) for on in week] for week in weeks],
        "days_worn": len(by_date),
        "earlier": first - _DAY if first > EARLIEST_WEAR else None,
        "later": last + _DAY if last < today else None,
    }
    return render(request, "styling/planning/journal/month.html", context)


@closet_page("GET")
def show_day(request: HttpRequest, closet: Closet, on: date) -> HttpResponse:
    today = _check_lived(on, closet=closet)
    context = {
        "on": on,
        "entries": [
            (entry, RemarksForm(initial=vars(entry.wear), auto_id=f"%s-{entry.wear.uid}"))
            for entry in journal.list_entries(closet, since=on, until=on, small=False)
        ],
        "selfies": Selfie.objects.of(closet)
        .filter(date=on, removed_at=None)
        .exclude(picture="")
        .order_by("pk"),
        "planned": _list_unworn_plans(closet, on=on) if today - on <= PLANNING_REACH else [],
        "saved": describe_saved(closet, list_saved_outfits(closet)),
        "earlier": on - _DAY if on > EARLIEST_WEAR else None,
        "later": on + _DAY if on < today else None,
    }
    return render(request, "styling/planning/journal/day.html", context)


@closet_page("GET", "POST")
def add_wear(request: HttpRequest, closet: Closet, on: date) -> HttpResponse:
    """Also the undo of a removal, whose pieces come in the query string."""
    _check_lived(on, closet=closet)
    form = WearForm((request.GET or request.POST) if request.method == "POST" else None)
    if form.is_valid():
        sent = form.cleaned_data
        with catch_problems(form):
            items = find_items(closet, sent["item_ids"], even_in_bin=True)
            wear = log_wear(
                closet=closet, items=items, on=on, occasion=sent["occasion"], event=sent["name"]
            )
            announce_wear(request, annotate_wear(wear=wear, **form.remarks))
            return go_back(request, otherwise=reverse("journal_day", args=[on]))
    context = {"on": on, "form": form, **describe_picker(closet, picked=list_picked(form.data))}
    return render(request, "styling/planning/journal/add_wear.html", context)


@closet_page("POST")
def remove_wear(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    wear = Wear.objects.find(closet, uid)
    remove_from_journal(request, wear)
    return go_back(request, otherwise=reverse("journal_day", args=[wear.date]))


@closet_page("POST")
def remark(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    wear, form = Wear.objects.find(closet, uid), RemarksForm(request.POST)
    if not form.is_valid():
        raise ValidationError(form.errors.as_data())
    annotate_wear(wear=wear, **form.cleaned_data)
    show_toast(request, _("Saved."))
    return redirect("journal_day", wear.date)


def _check_lived(on: date, *, closet: Closet) -> date:
    """Return today."""
    if not EARLIEST_WEAR <= on <= closet.profile.today:
        raise Http404("The journal has no such day.")
    return closet.profile.today


def _list_unworn_plans(closet: Closet, *, on: date) -> list[tuple[Outfit, Look]]:
    week = load_week(closet, start=on, length=1)
    shown = [e for e in map(week.show, week.outfits) if e and e.item_ids and not e.outfit.worn]
    looks = build_looks(closet, [find_items(closet, each.item_ids) for each in shown], small=True)
    return list(zip((each.outfit for each in shown), looks, strict=True))


@closet_page("POST")
def wear(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    on = read_date(request.POST["date"]) if "date" in request.POST else None
    worn = wear_saved(outfit=SavedOutfit.objects.find(closet, uid), on=on)
    announce_wear(request, worn)
    return redirect("journal_day", worn.date)


@closet_page("POST")
def plan(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    outfit, on = SavedOutfit.objects.find(closet, uid), read_date(request.POST.get("date"))
    text = _("Planned for %s.") % date_format(on, "MONTH_DAY_FORMAT")
    announce_plan(request, text, planned=plan_saved(outfit=outfit, on=on))
    return redirect(locate_day(on, today=closet.profile.today))
