"""The list of trips, and one trip with its outfits and its checklist."""

import uuid

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import closet_page
from accounts.models import Closet
from styling.packing.pages.checklist import describe_checklist
from styling.packing.queries.outfits import review_plan
from styling.packing.queries.trips import find_trip, list_trips
from styling.queries.showing import describe_by_id, lay_out
from wardrobe.queries.items import list_items


@closet_page("GET")
def show_trips(request: HttpRequest, closet: Closet) -> HttpResponse:
    trips, today = list_trips(closet), closet.profile.today
    context = {
        "ahead": trips.filter(end__gte=today).order_by("start", "id"),
        "past": trips.filter(end__lt=today).order_by("-start", "id"),
        "today": today,
    }
    return render(request, "styling/packing/trips.html", context)


@closet_page("GET")
def show_trip(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    trip = find_trip(closet, uid)
    plan = review_plan(trip)
    worn = {id for each in plan.outfits for id in each.result.item_ids}
    described = describe_by_id(closet, worn)
    context = {
        **describe_checklist(trip),
        "plan": plan,
        "piece_count": len(worn),
        "has_clothes": bool(worn) or list_items(closet).exists(),
        "units": closet.profile.units,
        "outfits": [
            (each, lay_out(each.result.outfit, described=described, gaps=each.result.gaps))
            for each in plan.outfits
        ],
    }
    return render(request, "styling/packing/trip.html", context)
