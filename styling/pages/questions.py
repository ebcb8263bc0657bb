"""Two closer looks at an outfit: one of its pieces, and an item that is not in it."""

import uuid

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.access import is_htmx
from accounts.models import Closet
from styling import engine
from styling.asking import write_ask
from styling.pages.today import outfit_page
from styling.queries.dressing import Dressed
from styling.queries.showing import describe_by_id
from wardrobe.queries.items import describe_item, find_item
from wardrobe.queries.search import Filters, search_items

_SWAPS_SHOWN = 24
_ITEMS_SHOWN = 120


@outfit_page("GET")
def show_piece(
    request: HttpRequest, closet: Closet, dressed: Dressed, uid: uuid.UUID
) -> HttpResponse:
    each, result = describe_item(find_item(closet, uid)), dressed.result
    worn = next((worn for worn in result.outfit if worn.piece.id == str(uid)), None)
    if worn is None:
        return show_absence(request, closet, dressed, uid=uid)
    swaps = engine.rank_swaps(dressed.request, result.item_ids, str(uid))[:_SWAPS_SHOWN]
    described = describe_by_id(closet, (swap.piece.id for swap in swaps))
    context = {
        "each": each,
        "worn": worn,
        "swaps": [(swap, described[swap.piece.id]) for swap in swaps if swap.piece.id in described],
        "reasons": list(engine.RejectionReason),
    }
    return _render_sheet(request, closet, dressed, part="piece", uid=uid, context=context)


def show_absence(
    request: HttpRequest, closet: Closet, dressed: Dressed, uid: uuid.UUID
) -> HttpResponse:
    context = {
        "each": describe_item(find_item(closet, uid)),
        "absence": engine.explain_absence(dressed.request, dressed.result.item_ids, str(uid)),
    }
    return _render_sheet(request, closet, dressed, part="absence", uid=uid, context=context)


@outfit_page("GET")
def ask_why_not(request: HttpRequest, closet: Closet, dressed: Dressed) -> HttpResponse:
    query = write_ask(dressed.ask, today=closet.profile.today)
    if "item" in request.GET:
        return redirect(reverse("piece", args=[find_item(closet, request.GET["item"]).uid]) + query)
    found = search_items(closet, Filters(q=request.GET.get("q", "")[:200]))
    others = [each for each in found if str(each.item.uid) not in dressed.result.item_ids]
    context = {
        "others": others[:_ITEMS_SHOWN],
        "has_more": len(others) > _ITEMS_SHOWN,
        "query": query,
    }
    return render(request, "styling/why_not.html", context)


def _render_sheet(
    request: HttpRequest,
    closet: Closet,
    dressed: Dressed,
    *,
    part: str,
    uid: uuid.UUID,
    context: dict[str, object],
) -> HttpResponse:
    """In a sheet over the page that asked, or as a page of its own."""
    today, pins = closet.profile.today, dressed.ask.pinned_ids
    template = f"styling/_{part}.html"
    context = context | {
        "part": template,
        "query": write_ask(dressed.ask, today=today),
        "pin_query": write_ask(dressed.ask, today=today, pinned_ids=(*pins, str(uid))),
        "is_pinned": str(uid) in pins,
    }
    return render(request, template if is_htmx(request) else "styling/sheet_page.html", context)
