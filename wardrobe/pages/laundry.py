"""The Laundry page, and what its buttons do."""

from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.access import closet_page
from accounts.models import Closet
from wardrobe.models import Item
from wardrobe.queries.items import find_items
from wardrobe.queries.wears import load_laundry
from wardrobe.services import laundry
from wearly_lib.toasts import go_back, show_toast, toast_refusals

# An undo's address names its pieces, and has to fit in the cookie that carries the toast.
_MOST_UNDONE = 30


class SettingsForm(forms.Form):
    tracks_laundry = forms.BooleanField(required=False)
    wash_day = forms.TypedChoiceField(
        label=gettext_lazy("Wash day"), choices=list(WEEKDAYS.items()), coerce=int
    )


@closet_page("GET", "POST")
def show_laundry(request: HttpRequest, closet: Closet) -> HttpResponse:
    form = SettingsForm(request.POST or None, initial={"wash_day": closet.profile.wash_day})
    if form.is_valid():
        laundry.configure_laundry(closet=closet, **form.cleaned_data)
        if closet.profile.tracks_laundry:
            show_toast(request, _("Wash day is %s.") % WEEKDAYS[closet.profile.wash_day])
        else:
            show_toast(request, _("Laundry is off."))
        return redirect("laundry")
    context = {"form": form, "laundry": load_laundry(closet)}
    return render(request, "wardrobe/laundry/laundry.html", context)


@closet_page("POST")
@toast_refusals(otherwise="laundry")
def put_in(request: HttpRequest, closet: Closet) -> HttpResponse:
    items = _read_items(request, closet)
    laundry.put_in_basket(closet=closet, items=items)
    show_toast(request, _("In the basket."), undo_url=_locate("take_from_basket", items))
    return redirect("laundry")


@closet_page("POST")
@toast_refusals(otherwise="laundry")
def take_out(request: HttpRequest, closet: Closet) -> HttpResponse:
    items = _read_items(request, closet)
    laundry.take_out_of_basket(closet=closet, items=items)
    show_toast(request, _("Back in the closet."), undo_url=_locate("put_in_basket", items))
    return redirect("laundry")


@closet_page("POST")
@toast_refusals(otherwise="laundry")
def wash(request: HttpRequest, closet: Closet) -> HttpResponse:
    if washes := laundry.finish_wash(closet=closet, items=_read_items(request, closet) or None):
        text = ngettext("%d piece is clean.", "%d pieces are clean.", len(washes)) % len(washes)
        undo_url = reverse("undo_wash", args=[washes[0].change, washes[-1].change])
        show_toast(request, text, undo_url=undo_url)
    return redirect("laundry")


@closet_page("POST")
def undo_wash(request: HttpRequest, closet: Closet, first: int, last: int) -> HttpResponse:
    laundry.undo_wash(closet=closet, changes=(first, last))
    return go_back(request, otherwise="laundry")


def _read_items(request: HttpRequest, closet: Closet) -> list[Item]:
    return find_items(closet, request.POST.getlist("item") or request.GET.getlist("item"))


def _locate(route: str, items: list[Item]) -> str:
    query = urlencode([("item", item.uid.hex) for item in items])
    return f"{reverse(route)}?{query}" if len(items) <= _MOST_UNDONE else ""
