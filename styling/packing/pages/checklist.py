"""Ticking a trip's checklist, adding to it and leaving things out."""

import uuid

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import closet_page, is_htmx
from accounts.models import Closet
from styling.models import Trip
from styling.models.trip import MAX_ENTRY_LENGTH
from styling.packing.queries.checklist import load_checklist
from styling.packing.queries.trips import find_entry, find_trip, list_entries
from styling.packing.services import entries
from wardrobe.queries.items import find_item
from wardrobe.queries.search import Filters, search_items
from wearly_lib.toasts import show_toast

MOST_PIECES_OFFERED = 60
_USUAL_THINGS = (
    *(gettext_lazy("Underwear"), gettext_lazy("Socks"), gettext_lazy("Sleepwear")),
    *(gettext_lazy("Toiletries"), gettext_lazy("Charger"), gettext_lazy("Passport")),
)


def describe_checklist(trip: Trip) -> dict[str, object]:
    """What the checklist's templates take."""
    checklist = load_checklist(trip)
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
    trip = find_trip(closet, uid)
    entries.tick_entry(entry=find_entry(trip, entry_uid), is_packed="is_packed" in request.POST)
    return render(request, "styling/packing/_progress.html", describe_checklist(trip))


@closet_page("POST")
def add_entry(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    trip, text, problem = find_trip(closet, uid), request.POST.get("text", ""), ""
    item = find_item(closet, request.POST["item"]) if "item" in request.POST else None
    try:
        entries.add_entry(trip=trip, text=text, item=item)
    except ValidationError as error:
        problem = error.messages[0]
    if is_htmx(request):
        context = {**describe_checklist(trip), "problem": problem, "typed": problem and text}
        return render(request, "styling/packing/_added.html", context)
    if problem:
        messages.error(request, problem)
    else:
        show_toast(request, _("“%s” is on the list.") % (item.name if item else text))
    return _return_to_list(trip)


@closet_page("POST")
def leave_out(
    request: HttpRequest, closet: Closet, uid: uuid.UUID, entry_uid: uuid.UUID
) -> HttpResponse:
    entry = find_entry(find_trip(closet, uid), entry_uid)
    entries.leave_out(entry=entry)
    said = _("“%s” stays at home.") % (entry.item.name if entry.item else entry.text)
    show_toast(request, said, undo_url=reverse("bring_entry", args=[uid, entry_uid]))
    return _return_to_list(entry.trip)


@closet_page("POST")
def bring_back(
    request: HttpRequest, closet: Closet, uid: uuid.UUID, entry_uid: uuid.UUID
) -> HttpResponse:
    entry = find_entry(find_trip(closet, uid), entry_uid)
    entries.leave_out(entry=entry, is_left_out=False)
    return _return_to_list(entry.trip)


@closet_page("GET")
def offer_pieces(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    trip = find_trip(closet, uid)
    listed = {each.item_id for each in list_entries(trip) if not each.is_left_out}
    found = search_items(closet, Filters(q=request.GET.get("q", "")))
    pieces = [each for each in found if each.kind and each.item.pk not in listed]
    context = {
        "trip": trip,
        "pieces": pieces[:MOST_PIECES_OFFERED],
        "has_more": len(pieces) > MOST_PIECES_OFFERED,
    }
    return render(request, "styling/packing/_pieces.html", context)


def _return_to_list(trip: Trip) -> HttpResponse:
    return redirect(reverse("trip", args=[trip.uid]) + "#checklist")
