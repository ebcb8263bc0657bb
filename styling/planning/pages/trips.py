"""The list of trips, the form that describes one, and its outfits and checklist."""

import uuid
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import closet_page, is_htmx
from accounts.models import Closet
from styling.agenda.activities import Activity
from styling.agenda.pages.weather import PlaceField, pack_place
from styling.agenda.trips import MAX_ENTRY_LENGTH, Trip
from styling.planning.queries import trips as queries
from styling.planning.queries.trip_plans import find_progress, review_plan
from styling.planning.services import packing, trips
from styling.today.queries.dressing import Ask, write_ask
from styling.today.queries.showing import describe_by_id, lay_out
from wardrobe.models import Capsule
from wardrobe.queries.items import find_item, list_items
from wardrobe.queries.search import Filters, search_items
from wardrobe.vocabulary.terms import Occasion
from wearly_lib.forms import DateInput, catch_problems, identify_submission
from wearly_lib.toasts import show_toast

MOST_PIECES_OFFERED = 60
_USUAL_LENGTH = timedelta(days=3)
_USUAL_THINGS = (
    *(gettext_lazy("Underwear"), gettext_lazy("Socks"), gettext_lazy("Sleepwear")),
    *(gettext_lazy("Toiletries"), gettext_lazy("Charger"), gettext_lazy("Passport")),
)


def _describe_checklist(trip: Trip) -> dict[str, object]:
    """What the checklist's templates take."""
    checklist = queries.load_checklist(trip)
    listed = {each.name.casefold() for each in checklist.others}
    return {
        "trip": trip,
        "checklist": checklist,
        "usual_things": [each for each in _USUAL_THINGS if each.casefold() not in listed],
        "max_entry_length": MAX_ENTRY_LENGTH,
    }


@closet_page("POST")
def tick_entry(
    request: HttpRequest, closet: Closet, uid: uuid.UUID, entry_uid: uuid.UUID
) -> HttpResponse:
    entry = queries.find_entry(closet, uid, entry_uid)
    trips.tick_entry(entry=entry, is_packed="is_packed" in request.POST)
    return render(request, "styling/planning/trips/_progress.html", _describe_checklist(entry.trip))


@closet_page("POST")
def add_entry(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    trip, text, problem = queries.find_trip(closet, uid), request.POST.get("text", ""), ""
    item = find_item(closet, request.POST["item"]) if "item" in request.POST else None
    try:
        trips.add_entry(trip=trip, text=text, item=item)
    except ValidationError as error:
        problem = error.messages[0]
    if is_htmx(request):
        context = {**_describe_checklist(trip), "problem": problem, "typed": problem and text}
        return render(request, "styling/planning/trips/_added.html", context)
    if problem:
        messages.error(request, problem)
    else:
        show_toast(request, _("“%s” is on the list.") % (item.name if item else text))
    return _return_to_list(trip)


@closet_page("POST")
def leave_out(
    request: HttpRequest, closet: Closet, uid: uuid.UUID, entry_uid: uuid.UUID
) -> HttpResponse:
    entry = queries.find_entry(closet, uid, entry_uid)
    trips.leave_out(entry=entry)
    said = _("“%s” stays at home.") % (entry.item.name if entry.item else entry.text)
    show_toast(request, said, undo_url=reverse("bring_entry", args=[uid, entry_uid]))
    return _return_to_list(entry.trip)


@closet_page("POST")
def bring_back(
    request: HttpRequest, closet: Closet, uid: uuid.UUID, entry_uid: uuid.UUID
) -> HttpResponse:
    entry = queries.find_entry(closet, uid, entry_uid)
    trips.leave_out(entry=entry, is_left_out=False)
    return _return_to_list(entry.trip)


@closet_page("GET")
def offer_pieces(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    trip = queries.find_trip(closet, uid)
    listed = {each.item_id for each in queries.list_entries(trip) if not each.is_left_out}
    found = search_items(closet, Filters(q=request.GET.get("q", "")))
    pieces = [each for each in found if each.kind and each.item.pk not in listed]
    context = {
        "trip": trip,
        "pieces": pieces[:MOST_PIECES_OFFERED],
        "has_more": len(pieces) > MOST_PIECES_OFFERED,
    }
    return render(request, "styling/planning/trips/_pieces.html", context)


def _return_to_list(trip: Trip) -> HttpResponse:
    return redirect(reverse("trip", args=[trip.uid]) + "#checklist")


@dataclass(frozen=True, kw_only=True)
class DayRow:
    date: date
    name: str
    occasions: list[str]


class TripForm(forms.Form):
    """Days are numbered, not dated, so that their ticks move along when the dates change."""

    occasions = tuple(each for each in Activity if Occasion.recognize(each))
    pursuits = tuple(each for each in Activity if not Occasion.recognize(each))
    place = PlaceField()
    start = forms.DateField(label=gettext_lazy("First day"), widget=DateInput)
    end = forms.DateField(label=gettext_lazy("Last day"), widget=DateInput)
    wash_day = forms.TypedChoiceField(
        label=gettext_lazy("Can you do a wash?"),
        help_text=gettext_lazy("A wash means fewer clothes. They are ready the next morning."),
        coerce=int,
        empty_value=None,
        required=False,
    )
    capsule_id = forms.ChoiceField(label=gettext_lazy("Pack from"), required=False)

    def __init__(self, data: QueryDict, *, today: date, capsules: Iterable[Capsule] = ()) -> None:
        super().__init__(data)
        named = [(str(each.uid), each.name) for each in capsules]
        self.has_capsules = bool(named)
        self.fields["capsule_id"].choices = [("", gettext_lazy("The whole closet")), *named]  # type: ignore[attr-defined]
        self._sent = data
        self.days: list[DayRow] = []
        self.dates_problem: forms.ValidationError | None = None
        try:
            start, end = (self.fields[name].clean(data.get(name)) for name in ("start", "end"))
            # Whether it may lie in the past is for the service to say: an old trip can be edited.
            trips.check_dates(start=start, end=end, today=min(today, end))
        except forms.ValidationError as error:
            self.dates_problem = error
        else:
            self.days = [_read_day(data, start=start, day=n) for n in range((end - start).days + 1)]
        washes = [(n, date_format(day.date, "l j F")) for n, day in enumerate(self.days[:-1])]
        self.fields["wash_day"].choices = [("", gettext_lazy("No wash")), *washes]  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.dates_problem and not (self.has_error("start") or self.has_error("end")):
            raise self.dates_problem

    @property
    def has_pursuits(self) -> bool:
        return any(each in day.occasions for day in self.days for each in self.pursuits)

    @property
    def idle_ticks(self) -> list[tuple[str, str]]:
        """Those of days that the dates no longer reach."""
        names = (f"day-{day}" for day in range(len(self.days), trips.MAX_TRIP_DAYS))
        return [(name, each) for name in names for each in self._sent.getlist(name)]

    @property
    def chosen_place(self) -> Any:
        with suppress(forms.ValidationError):
            return self.fields["place"].clean(self.data.get("place"))
        return None

    def collect_values(self) -> dict[str, Any]:
        """A valid form, in the words of `add_trip`."""
        values = dict(self.cleaned_data)
        wash_day = values.pop("wash_day")
        values["wash_on"] = None if wash_day is None else self.days[wash_day].date
        return values | {"activities": {day.date: day.occasions for day in self.days}}


def _fill_new(*, today: date) -> QueryDict:
    data, start = QueryDict(mutable=True), today + timedelta(days=1)
    data.update({"start": start.isoformat(), "end": (start + _USUAL_LENGTH).isoformat()})
    return data


def _fill_from(trip: Trip) -> QueryDict:
    data = QueryDict(mutable=True)
    data["place"] = pack_place(trip.place)
    data["start"], data["end"] = trip.start.isoformat(), trip.end.isoformat()
    data["wash_day"] = str((trip.wash_on - trip.start).days) if trip.wash_on else ""
    data["capsule_id"] = str(trip.capsule.uid) if trip.capsule else ""
    for day, occasions in enumerate(trip.activities):
        data.setlist(f"day-{day}", occasions)
    return data


def _read_day(data: QueryDict, *, start: date, day: int) -> DayRow:
    name = f"day-{day}"
    ticked = [each.value for each in Activity if each in data.getlist(name)]
    return DayRow(
        date=start + timedelta(days=day), name=name, occasions=ticked or [Occasion.CASUAL]
    )


@closet_page("GET", "POST")
def edit_trip(request: HttpRequest, closet: Closet, uid: uuid.UUID | None = None) -> HttpResponse:
    """Without `uid`, a new one."""
    trip, today = queries.find_trip(closet, uid) if uid else None, closet.profile.today
    initial = _fill_from(trip) if trip else _fill_new(today=today)
    sent = request.POST if request.method == "POST" else initial
    form = TripForm(sent, today=today, capsules=Capsule.objects.of(closet).order_by("name"))
    if request.method != "POST":
        # A form that has not been sent yet has nothing to complain of.
        form.errors.clear()
    elif form.is_valid():
        with catch_problems(form):
            if trip:
                trips.update_trip(trip=trip, changes=form.collect_values())
            else:
                trip, _is_new = trips.add_trip(
                    closet=closet, values=form.collect_values(), uid=identify_submission(request)
                )
            return redirect("trip", trip.uid)
    return render(request, "styling/planning/trips/form.html", {"form": form, "trip": trip})


@closet_page("GET")
def list_days(request: HttpRequest, closet: Closet) -> HttpResponse:
    """The form's rows, for the dates that were just chosen."""
    form = TripForm(request.GET, today=closet.profile.today)
    form.errors.clear()
    return render(request, "styling/planning/trips/_days.html", {"form": form})


@closet_page("POST")
def replan_trip(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    packing.plan_trip(trip=queries.find_trip(closet, uid))
    text = _("The trip gets a new plan, around what you have packed or chosen.")
    show_toast(request, text, undo_url=reverse("undo_trip_plan", args=[uid]))
    return redirect("trip", uid)


@closet_page("POST")
def undo_plan(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    packing.undo_plan(trip=queries.find_trip(closet, uid))
    return redirect("trip", uid)


@closet_page("GET")
def show_progress(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    trip = queries.find_trip(closet, uid)
    if (progress := find_progress(trip)) is None:
        return HttpResponseClientRefresh()
    context = {"trip": trip, "progress": progress}
    return render(request, "styling/planning/trips/_planning.html", context)


@closet_page("POST")
def remove_trip(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    trip = queries.find_trip(closet, uid)
    trips.remove_trip(trip=trip)
    undo_url = reverse("restore_trip", args=[uid])
    show_toast(request, _("The trip to %s is deleted.") % trip.town, undo_url=undo_url)
    return redirect("trips")


@closet_page("POST")
def restore_trip(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    trips.remove_trip(trip=Trip.objects.find(closet, uid), is_removed=False)
    return redirect("trip", uid)


@closet_page("GET")
def show_trips(request: HttpRequest, closet: Closet) -> HttpResponse:
    kept, today = queries.list_trips(closet), closet.profile.today
    context = {
        "ahead": kept.filter(end__gte=today).order_by("start", "id"),
        "past": kept.filter(end__lt=today).order_by("-start", "id"),
        "today": today,
    }
    return render(request, "styling/planning/trips/trips.html", context)


@closet_page("GET")
def show_trip(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    trip = queries.find_trip(closet, uid)
    plan = review_plan(trip)
    worn = {id for each in plan.outfits for id in each.result.item_ids}
    described = describe_by_id(closet, worn)
    context = {
        **_describe_checklist(trip),
        "plan": plan,
        "piece_count": len(worn),
        "has_clothes": bool(worn) or list_items(closet).exists(),
        "units": closet.profile.units,
        "outfits": [
            (
                each,
                lay_out(each.result.outfit, described=described, gaps=each.result.empty_places),
                write_ask(
                    Ask(on=each.outfit.on, event_id=each.outfit.key), today=closet.profile.today
                ),
            )
            for each in plan.outfits
        ],
    }
    return render(request, "styling/planning/trips/trip.html", context)
