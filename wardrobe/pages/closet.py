"""Browsing, searching and filtering the closet."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.access import closet_page, is_htmx
from accounts.models import Closet
from wardrobe.pages.seasons import SEASON_CHOICES
from wardrobe.queries.items import count_awaiting_review, count_being_read, list_items
from wardrobe.queries.search import Filters, search_items
from wardrobe.vocabulary import terms
from wearly_lib.choices import list_choices
from wearly_lib.forms import Chips

PAGE_SIZE = 60

_TYPES = [
    ("", _("All")),
    (terms.ItemType.TOP.value, _("Tops")),
    (terms.ItemType.BOTTOM.value, _("Bottoms")),
    (terms.ItemType.DRESS.value, _("Dresses")),
    (terms.ItemType.OUTERWEAR.value, _("Outerwear")),
    (terms.ItemType.ACTIVEWEAR.value, _("Activewear")),
    (terms.ItemType.SHOES.value, _("Shoes")),
    (terms.ItemType.ACCESSORY.value, _("Accessories")),
]


def _choose_from(label: object, choices: type[terms.Term]) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,  # type: ignore[arg-type]
        choices=[("", _("Any")), *list_choices(choices)],
        required=False,
    )


class FilterForm(forms.Form):
    q = forms.CharField(required=False, max_length=200)
    type = forms.ChoiceField(label=_("Type"), choices=_TYPES, required=False, widget=Chips)
    color = _choose_from(_("Colour"), terms.BasicColor)
    tag = _choose_from(_("Occasion"), terms.Occasion)
    season = forms.ChoiceField(
        label=_("Season"), choices=[("", _("Any")), *SEASON_CHOICES], required=False
    )
    availability = _choose_from(_("Where it is"), terms.Availability)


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
