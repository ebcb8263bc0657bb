"""A piece's outfits, which its page loads as a fragment, and the clear-out that shows them too."""

import uuid
from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import closet_page, is_htmx
from accounts.models import Closet
from styling.advice import services
from styling.advice.queries.clear_out import REPRIEVE, list_undecided
from styling.advice.queries.ways import Way, list_ways_to_wear
from styling.today.flatlay import Flatlay
from styling.today.queries.saved import describe_saved, list_saved_outfits
from styling.today.queries.showing import describe_by_id, lay_out
from wardrobe.models import Item
from wardrobe.pages.piece import KeepingForm
from wardrobe.queries.items import describe_item, find_item
from wardrobe.queries.keeping import list_usual_places
from wearly_lib.toasts import go_back, show_toast


@closet_page("GET")
def show_outfits(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    item = find_item(closet, uid)
    each = describe_item(item)
    is_wearable = each.kind and not (each.kind.is_private or each.absence or item.awaits_review)
    context = {
        "item": item,
        "is_wearable": is_wearable,
        "ways": _lay_out_ways(closet, item) if is_wearable else [],
        "saved": describe_saved(closet, list_saved_outfits(closet).filter(items=item)),
    }
    page = "_outfits" if is_htmx(request) else "outfits"
    return render(request, f"styling/advice/ways/{page}.html", context)


@closet_page("GET")
def show_clear_out(request: HttpRequest, closet: Closet) -> HttpResponse:
    """A decision takes a piece off the list, so only those that were skipped need counting."""
    undecided, skipped = list_undecided(closet), 0
    with suppress(ValueError):
        skipped = min(max(int(request.GET.get("skipped", "")), 0), len(undecided))
    context: dict[str, object] = {"skipped": skipped, "left": len(undecided) - skipped}
    if use := next(iter(undecided[skipped:]), None):
        item = use.described.item
        context |= {
            "use": use,
            "item": item,
            "ways": _lay_out_ways(closet, item),
            "form": KeepingForm(item=item),
            "places": list_usual_places(closet),
        }
    return render(request, "styling/advice/ways/clear_out.html", context)


@closet_page("POST")
def keep(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    item = find_item(closet, uid)
    services.grant_reprieve(item=item)
    words = {"name": item.name, "days": REPRIEVE.days}
    text = _("Keeping “%(name)s”. The clear-out leaves it alone for %(days)d days.") % words
    show_toast(request, text, undo_url=reverse("end_reprieve", args=[uid]))
    return go_back(request, otherwise="clear_out")


@closet_page("POST")
def reconsider(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    services.end_reprieve(item=find_item(closet, uid))
    return go_back(request, otherwise="clear_out")


def _lay_out_ways(closet: Closet, item: Item) -> list[tuple[Way, Flatlay]]:
    ways = list_ways_to_wear(closet, item)
    described = describe_by_id(closet, (id for way in ways for id in way.item_ids))
    return [
        (way, lay_out(way.outfit, described=described, gaps=way.empty_places, small=True))
        for way in ways
    ]
