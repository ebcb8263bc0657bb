"""The page about one piece, and the changes that take a tap or two there."""

import uuid
from collections.abc import Iterable
from copy import deepcopy
from datetime import date
from decimal import Decimal
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import closet_page
from accounts.models import Closet
from wardrobe.details import DETAILS, KEEPING
from wardrobe.models import Item
from wardrobe.pages.item import describe_gallery, edit_item
from wardrobe.queries.items import describe_item, find_item
from wardrobe.queries.keeping import list_usual_places
from wardrobe.queries.wears import Tally, tally_wears
from wardrobe.services import keeping
from wardrobe.vocabulary.terms import Availability, Parting
from wearly_lib.choices import list_choices
from wearly_lib.forms import Chips
from wearly_lib.toasts import go_back, show_toast

# The details that the page lists: under its question of where the piece is, and further down.
WHEREABOUTS = ("lent_to", "lent_on", "parted_as", "parted_on", "sold_for", "place")
FACTS = ("quantity", "care", "fabric", "brand", "size", "price", "purchased_on", "notes")
_DAYS_SHOWN = 6


class KeepingForm(forms.Form):
    """Several small forms share these fields, so only those that were sent count."""

    availability = forms.ChoiceField(choices=list_choices(Availability), required=False)

    def __init__(self, data: QueryDict | None = None, *, item: Item | None = None) -> None:
        super().__init__(data, initial={e.name: getattr(item, e.name, None) for e in KEEPING})
        self.fields |= {each.name: deepcopy(each.form) for each in KEEPING}
        self.fields["parted_as"].widget = Chips(choices=list_choices(Parting))
        self.fields["lent_on"].label = gettext_lazy("Since")
        self.fields["parted_on"].label = gettext_lazy("When")
        self.fields["sold_for"].widget.attrs["inputmode"] = "decimal"
        if item and (currency := item.currency or item.closet.profile.currency):
            self.fields["sold_for"].label = _("Sold for, in %s") % currency

    def list_changes(self) -> dict[str, Any]:
        sent = {name: value for name, value in self.cleaned_data.items() if name in self.data}
        if sent.get("parted_as", Parting.SOLD) != Parting.SOLD:
            sent["sold_for"] = None
        if not sent.get("availability"):
            sent.pop("availability", None)
        return sent


@closet_page("GET", "POST")
def show_item(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponseBase:
    if request.method == "POST":
        # The edit form once had this address, and may still be open in a tab.
        return edit_item(request, uid=uid)
    item = find_item(closet, uid)
    tally = tally_wears(closet, [item]).get(item.pk, Tally())
    days = list(item.wears.order_by("-date").values_list("date", flat=True).distinct())
    context = {
        "item": item,
        "each": describe_item(item),
        "gallery": describe_gallery(item),
        "tally": tally,
        "cost_per_wear": tally.cost_per_wear(item.price),
        "days": days[:_DAYS_SHOWN],
        "earlier_days": days[_DAYS_SHOWN:],
        "facts": _list_facts(item, FACTS),
        "whereabouts": _list_facts(item, WHEREABOUTS),
        "availabilities": list(Availability),
        "form": KeepingForm(item=item),
        "places": list_usual_places(closet),
    }
    return render(request, "wardrobe/item.html", context)


@closet_page("POST")
def set_availability(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    item = find_item(closet, uid)
    if request.POST.get("availability") not in tuple(Availability):
        raise BadRequest("Unknown availability.")
    changes = {"availability": request.POST["availability"]}
    _announce(request, keeping.note_keeping(item=item, changes=changes))
    return go_back(request, otherwise="closet")


@closet_page("POST")
def note_keeping(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    item = find_item(closet, uid)
    form = KeepingForm(request.POST, item=item)
    if not form.is_valid():
        sent = [field for field in form if field.name in request.POST]
        return render(request, "wardrobe/keeping.html", {"item": item, "fields": sent})
    noted = keeping.note_keeping(item=item, changes=form.list_changes())
    # The heart shows its own state, and is its own way back.
    if noted.former.keys() != {"favorite"}:
        _announce(request, noted)
    return _go_back(request, item=item)


@closet_page("POST")
def undo_keeping(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    item = find_item(closet, uid)
    keeping.restore_keeping(item=item, former=_read_former(request))
    return _go_back(request, item=item)


@closet_page("POST")
def finish_repair(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    item = find_item(closet, uid)
    if item.repair:
        keeping.finish_repair(item=item)
        undo_url = f"{reverse('reopen_repair', args=[uid])}?{urlencode({'repair': item.repair})}"
        show_toast(request, _("Mended, and noted with today’s date."), undo_url=undo_url)
    return _go_back(request, item=item)


@closet_page("POST")
def reopen_repair(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    item = find_item(closet, uid)
    if repair := _read_former(request).get("repair"):
        keeping.reopen_repair(item=item, repair=repair)
    return _go_back(request, item=item)


def _list_facts(item: Item, names: Iterable[str]) -> list[tuple[object, str]]:
    return [(DETAILS[name].form.label, text) for name in names if (text := _spell(item, name))]


def _spell(item: Item, name: str) -> str:
    if name == "place" and item.availability == Availability.RETIRED:
        return ""
    value = getattr(item, name)
    if isinstance(value, date):
        return date_format(value)
    if isinstance(value, Decimal):
        currency = item.currency or item.closet.profile.currency
        return f"{number_format(value, 2, force_grouping=True)} {currency}".strip()
    return Parting(value).label if name == "parted_as" and value else str(value or "")


def _announce(request: HttpRequest, noted: keeping.Noted) -> None:
    undo_url = ""
    if noted.wash:
        undo_url = reverse("undo_wash", args=[noted.wash.change] * 2)
    elif noted.former:
        query = {name: "" if value is None else value for name, value in noted.former.items()}
        undo_url = f"{reverse('undo_keeping', args=[noted.item.uid])}?{urlencode(query)}"
    show_toast(request, f"{noted.item.name}: {_word_whereabouts(noted.item)}.", undo_url=undo_url)


def _word_whereabouts(item: Item) -> str:
    if item.availability == Availability.LOANED_OUT and item.lent_to:
        return _("lent to %s") % item.lent_to
    if item.availability == Availability.STORED and item.place:
        return _("stored (%s)") % item.place
    if item.availability == Availability.RETIRED and item.parted_as:
        return Parting(item.parted_as).label.lower()
    return Availability(item.availability).label.lower()


def _read_former(request: HttpRequest) -> dict[str, Any]:
    """An Undo carries what to put back in its address."""
    form = KeepingForm(request.GET)
    if not form.is_valid():
        raise BadRequest("This is not the address of an Undo.")
    return form.list_changes()


def _go_back(request: HttpRequest, *, item: Item) -> HttpResponse:
    return go_back(request, otherwise=reverse("item", args=[item.uid]))
