"""The list of trips."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import closet_page
from accounts.models import Closet
from styling.packing.queries.trips import list_trips


@closet_page("GET")
def show_trips(request: HttpRequest, closet: Closet) -> HttpResponse:
    trips, today = list_trips(closet), closet.profile.today
    context = {
        "ahead": trips.filter(end__gte=today).order_by("start", "id"),
        "past": trips.filter(end__lt=today).order_by("-start", "id"),
        "today": today,
    }
    return render(request, "styling/packing/trips.html", context)
