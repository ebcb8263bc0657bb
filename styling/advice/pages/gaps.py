"""The page of the gap report."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.access import closet_page
from accounts.models import Closet
from shopping.models import Wish
from shopping.queries.wishes import list_favorites, locate_search
from shopping.services.wishes import wish_for_gap
from styling.advice.queries.gaps import report_gaps
from styling.today.queries.showing import describe_by_id, draw_piece
from wearly_lib.toasts import show_toast

_STORES_NAMED = 3


@closet_page("GET", "POST")
def show_gaps(request: HttpRequest, closet: Closet) -> HttpResponse:
    report = report_gaps(closet)
    if request.method == "POST":
        for remedy in (
            each for each in report.missing if each.piece.id == request.POST.get("piece")
        ):
            fields = {"name": remedy.piece.name, "linked_gap": remedy.helps_with[:200]}
            wish, is_new = wish_for_gap(closet=closet, changes=fields)
            undo_url = reverse("remove_wish", args=[wish.uid]) if is_new else ""
            show_toast(request, _("“%s” is on your wishlist.") % wish.name, undo_url=undo_url)
        return redirect("gaps")
    described = describe_by_id(closet, (each.piece.id for each in report.owned))
    stores = [each.store for each in list_favorites(closet) if each.store.url][:_STORES_NAMED]
    context = {
        "report": report,
        "owned": [(each, described.get(each.piece.id)) for each in report.owned],
        "missing": [
            (
                each,
                draw_piece(each.piece),
                [(store.name, locate_search(store, words=each.piece.id)) for store in stores],
            )
            for each in report.missing
        ],
        "wished": set(Wish.objects.of(closet).wanted().values_list("name", flat=True)),
        "is_thin": any(each.is_thin for each in report.situations),
    }
    return render(request, "styling/advice/gaps.html", context)
