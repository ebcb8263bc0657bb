"""The closet as a whole: browsing it, its bin, and its room in the plan."""

import uuid
from functools import partial

from django import forms
from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import closet_page, is_htmx
from accounts.models import Allowance, Closet
from wardrobe.details import offer_choices
from wardrobe.models import Item
from wardrobe.pages.item import SEASON_CHOICES
from wardrobe.queries.items import (
    Filters,
    count_awaiting_review,
    count_being_read,
    describe_items,
    find_item,
    list_items,
    measure_usage,
    search_items,
)
from wardrobe.services.bin import BIN_LIFE, bin_item, empty_bin
from wardrobe.services.gallery import restore_from_bin
from wardrobe.vocabulary import terms
from wearly_lib.choices import list_choices
from wearly_lib.forms import Chips
from wearly_lib.toasts import go_back, show_toast

PAGE_SIZE = 60

_TYPES = [
    ("", gettext_lazy("All")),
    (terms.ItemType.TOP.value, gettext_lazy("Tops")),
    (terms.ItemType.BOTTOM.value, gettext_lazy("Bottoms")),
    (terms.ItemType.DRESS.value, gettext_lazy("Dresses")),
    (terms.ItemType.OUTERWEAR.value, gettext_lazy("Outerwear")),
    (terms.ItemType.ACTIVEWEAR.value, gettext_lazy("Activewear")),
    (terms.ItemType.SHOES.value, gettext_lazy("Shoes")),
    (terms.ItemType.ACCESSORY.value, gettext_lazy("Accessories")),
]

_choose_from = partial(offer_choices, blank=gettext_lazy("Any"))


class FilterForm(forms.Form):
    q = forms.CharField(required=False, max_length=200)
    type = forms.ChoiceField(
        label=gettext_lazy("Type"), choices=_TYPES, required=False, widget=Chips
    )
    color = _choose_from(gettext_lazy("Colour"), list_choices(terms.BasicColor))
    tag = _choose_from(gettext_lazy("Occasion"), list_choices(terms.Occasion))
    season = _choose_from(gettext_lazy("Season"), SEASON_CHOICES)
    availability = _choose_from(gettext_lazy("Where it is"), list_choices(terms.Availability))


@closet_page("GET")
def show_closet(request: HttpRequest, closet: Closet) -> HttpResponse:
    form = FilterForm({"type": ""} | request.GET.dict())
    form.is_valid()
    filters = Filters(**form.cleaned_data)
    found = search_items(closet, filters)
    context = {
        "form": form,
        "page": Paginator(found, PAGE_SIZE).get_page(request.GET.get("page")),
        "is_filtered": filters != Filters(),
        "is_narrowed": any((filters.color, filters.tag, filters.season, filters.availability)),
    }
    if is_htmx(request):
        part = "_tiles" if "page" in request.GET else "_results"
        return render(request, f"wardrobe/{part}.html", context)
    context |= {
        "is_empty": not (found or list_items(closet).exists()),
        "has_demo": list_items(closet).filter(is_demo=True).exists(),
        "to_review": count_awaiting_review(closet),
        "being_read": count_being_read(closet),
    }
    return render(request, "wardrobe/closet.html", context)


@closet_page("GET", "POST")
def show_bin(request: HttpRequest, closet: Closet) -> HttpResponse:
    if request.method == "POST":
        empty_bin(closet=closet)
        show_toast(request, _("The bin is empty."))
        return redirect("bin")
    items = Item.objects.of(closet).binned().select_related("cover__same_as").order_by("-binned_at")
    context = {"binned": describe_items(closet, items), "days": BIN_LIFE.days}
    return render(request, "wardrobe/bin.html", context)


@closet_page("POST")
def delete(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    item = find_item(closet, uid)
    bin_item(item=item)
    undo_url = reverse("restore_item", args=[uid])
    show_toast(request, _("“%s” is in the bin.") % item.name, undo_url=undo_url)
    return go_back(request, otherwise="closet")


@closet_page("POST")
def restore(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    item = restore_from_bin(item=Item.objects.find(closet, uid))
    text = _("“%s” is back.") if item.uid == uid else _("“%s” has its picture back.")
    show_toast(request, text % item.name)
    return go_back(request, otherwise="closet")


@closet_page("GET")
def show_usage(request: HttpRequest, closet: Closet) -> HttpResponse:
    plan, uses = measure_usage(closet)
    if not settings.LLM_IS_CONFIGURED:
        uses = [use for use in uses if use.allowance != Allowance.MODEL_CALLS]
    return render(request, "wardrobe/usage.html", {"plan": plan, "uses": uses})
