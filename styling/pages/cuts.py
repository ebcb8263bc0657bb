"""Settles unknown sleeves, necklines and hems, many at a time."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.access import closet_page
from accounts.models import Closet
from styling.queries.cuts import list_unsettled
from styling.queries.showing import describe_by_id
from wardrobe.services.items import update_item
from wardrobe.vocabulary.terms import Hem, Neckline, Sleeve
from wearly_lib.toasts import show_toast

_PAGE_SIZE = 40
_QUESTIONS = {
    "sleeve": (_("Sleeves"), tuple(Sleeve)),
    "neckline": (_("Neckline"), tuple(Neckline)),
    "hem": (_("Hem"), tuple(Hem)),
}


@closet_page("GET", "POST")
def settle_cuts(request: HttpRequest, closet: Closet) -> HttpResponse:
    unsettled = list_unsettled(closet)
    if request.method == "POST":
        count = _save_answers(request, closet, unsettled=unsettled)
        show_toast(request, ngettext("Settled %d piece.", "Settled %d pieces.", count) % count)
        return redirect("settle_cuts")
    described = describe_by_id(closet, list(unsettled)[:_PAGE_SIZE])
    cards = [
        (each, [(field, *_QUESTIONS[field]) for field in unsettled[id]])
        for id, each in described.items()
    ]
    return render(request, "styling/profile/cuts.html", {"cards": cards, "count": len(unsettled)})


def _save_answers(
    request: HttpRequest, closet: Closet, *, unsettled: dict[str, tuple[str, ...]]
) -> int:
    answers: dict[str, dict[str, str]] = {}
    for id, fields in unsettled.items():
        for field in fields:
            if (value := request.POST.get(f"{id}.{field}", "")) in _QUESTIONS[field][1]:
                answers.setdefault(id, {})[field] = value
    with closet.lock():
        for id, each in describe_by_id(closet, answers).items():
            update_item(item=each.item, changes=answers[id])
    return len(answers)
