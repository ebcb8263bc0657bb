"""The closet as a whole: browsing it, its bin, and its room in the plan."""

import uuid
from functools import partial
from urllib.parse import urlencode

from django import forms
from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.access import closet_page, is_htmx
from accounts.models import Allowance, Closet
from wardrobe.details import offer_choices
from wardrobe.models import Item
from wardrobe.pages.item import SEASON_CHOICES
from wardrobe.queries.catalog import OPEN_FACETS, load_catalog
from wardrobe.queries.items import (
    count_awaiting_review,
    count_being_read,
    describe_items,
    find_item,
    list_items,
    measure_usage,
)
from wardrobe.queries.search import Filters, describe_cards, find_cards, leave_out_retired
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
_SORTS = [
    ("name", gettext_lazy("Name")),
    ("-wears", gettext_lazy("Most worn")),
    ("wears", gettext_lazy("Least worn")),
    ("-last_worn", gettext_lazy("Worn lately")),
    ("last_worn", gettext_lazy("Longest unworn")),
    ("-price", gettext_lazy("Highest price")),
    ("price", gettext_lazy("Lowest price")),
    ("-cost_per_wear", gettext_lazy("Highest cost per wear")),
    ("cost_per_wear", gettext_lazy("Lowest cost per wear")),
    ("-added", gettext_lazy("Newest")),
    ("added", gettext_lazy("Oldest")),
]


def _choose_own(label: StrOrPromise) -> forms.Field:
    """Its choices are whatever the closet has."""
    widget = forms.Select(choices=[("", gettext_lazy("Any"))])
    return forms.CharField(label=label, required=False, max_length=100, widget=widget)


class FilterForm(forms.Form):
    q = forms.CharField(required=False, max_length=200)
    type = forms.ChoiceField(
        label=gettext_lazy("Type"), choices=_TYPES, required=False, widget=Chips
    )
    color = _choose_from(gettext_lazy("Colour"), list_choices(terms.BasicColor))
    tag = _choose_from(gettext_lazy("Occasion"), list_choices(terms.Occasion))
    season = _choose_from(gettext_lazy("Season"), SEASON_CHOICES)
    availability = _choose_from(gettext_lazy("Where it is"), list_choices(terms.Availability))
    brand = _choose_own(gettext_lazy("Brand"))
    size = _choose_own(gettext_lazy("Size"))
    pattern = _choose_own(gettext_lazy("Pattern"))
    place = _choose_own(gettext_lazy("Kept in"))
    favorite = forms.BooleanField(label=gettext_lazy("Favourites only"), required=False)
    sort = offer_choices(gettext_lazy("Order"), _SORTS, blank=gettext_lazy("Best match or newest"))


def read_filters(query: QueryDict) -> Filters:
    """A value that makes no sense is passed over."""
    form = FilterForm(query)
    form.is_valid()
    return Filters(**{name: value for name, value in form.cleaned_data.items() if value})


@closet_page("GET")
def show_closet(request: HttpRequest, closet: Closet) -> HttpResponse:
    form, filters = FilterForm({"type": ""} | request.GET.dict()), read_filters(request.GET)
    catalog = load_catalog(closet)
    for name in OPEN_FACETS:
        values = dict.fromkeys([*catalog.list_values(name), getattr(filters, name)])
        form.fields[name].widget.choices += [(value, value) for value in values if value]
    matches = find_cards(closet, filters, catalog=catalog)
    found = leave_out_retired(matches, filters=filters)
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    is_searched = bool(filters.q or filters.facets) and not filters.availability
    stored = [card for card in found if card.availability == terms.Availability.STORED]
    context = {
        "form": form,
        "page": page,
        "shown": describe_cards(closet, page),
        "query": urlencode({name: value for name, value in vars(filters).items() if value}),
        "stored": is_searched and len(stored),
        "retired": is_searched and len(matches) - len(found),
        "is_narrowed": bool(filters.sort or filters.facets.keys() - {"type"}),
    }
    if is_htmx(request):
        part = "_tiles" if "page" in request.GET else "_results"
        return render(request, f"wardrobe/{part}.html", context)
    context |= {
        "is_empty": not catalog.cards,
        "places": catalog.list_values("place"),
        "has_demo": list_items(closet).filter(is_demo=True).exists(),
        "to_review": count_awaiting_review(closet),
        "being_read": count_being_read(closet),
    }
    return render(request, "wardrobe/closet.html", context)


@closet_page("GET")
def match_pieces(request: HttpRequest, closet: Closet) -> HttpResponse:
    """The same search, for a page that holds its tiles already."""
    keys = [card.key for card in find_cards(closet, read_filters(request.GET))]
    ids = list_items(closet).filter(pk__in=keys).values_list("uid", flat=True)
    return JsonResponse({"ids": list(ids)})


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
