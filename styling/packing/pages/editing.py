"""Describing a trip, planning it again, and deleting it."""

import uuid

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import closet_page
from accounts.models import Closet
from styling.models import Trip
from styling.packing.pages.forms import TripForm, fill_from, fill_new
from styling.packing.queries.trips import find_trip
from styling.packing.services import trips
from styling.packing.services.planning import plan_trip
from wearly_lib.forms import identify_submission, show_problems
from wearly_lib.toasts import show_toast


@closet_page("GET", "POST")
def edit_trip(request: HttpRequest, closet: Closet, uid: uuid.UUID | None = None) -> HttpResponse:
    """Without `uid`, a new one."""
    trip, today = find_trip(closet, uid) if uid else None, closet.profile.today
    if request.method != "POST":
        form = TripForm(fill_from(trip) if trip else fill_new(today=today), today=today)
        return _render(request, "form.html", form=_hush(form), trip=trip)
    form = TripForm(request.POST, today=today)
    if form.is_valid():
        try:
            if trip:
                trips.update_trip(trip=trip, changes=form.collect_values())
            else:
                trip, _is_new = trips.add_trip(
                    closet=closet, values=form.collect_values(), uid=identify_submission(request)
                )
        except ValidationError as error:
            show_problems(form, error)
        else:
            return redirect("trip", trip.uid)
    return _render(request, "form.html", form=form, trip=trip)


@closet_page("GET")
def list_days(request: HttpRequest, closet: Closet) -> HttpResponse:
    """The form's rows, for the dates that were just chosen."""
    form = TripForm(request.GET, today=closet.profile.today)
    return _render(request, "_days.html", form=_hush(form), trip=None)


@closet_page("POST")
def replan_trip(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    plan_trip(trip=find_trip(closet, uid))
    show_toast(request, _("Planned again, around what you have packed."))
    return redirect("trip", uid)


@closet_page("POST")
def remove_trip(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    trip = find_trip(closet, uid)
    trips.remove_trip(trip=trip)
    undo_url = reverse("restore_trip", args=[uid])
    show_toast(request, _("The trip to %s is deleted.") % trip.town, undo_url=undo_url)
    return redirect("trips")


@closet_page("POST")
def restore_trip(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    trips.restore_trip(trip=Trip.objects.find(closet, uid))
    return redirect("trip", uid)


def _hush(form: TripForm) -> TripForm:
    """A form that has not been sent yet has nothing to complain of."""
    form.errors.clear()
    return form


def _render(request: HttpRequest, page: str, *, form: TripForm, trip: Trip | None) -> HttpResponse:
    context = {"form": form, "trip": trip, "occasions": trips.OCCASIONS}
    return render(request, f"styling/packing/{page}", context)
