"""Choosing pieces by hand, beside a flat-lay that follows the choice."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.access import closet_page
from accounts.models import Closet
from styling.journal.looks import build_looks
from styling.models.saved import MAX_NAME_LENGTH
from wardrobe.api.wears import MAX_PIECES
from wardrobe.models import Item
from wardrobe.queries.items import describe_items, find_items, list_items
from wardrobe.vocabulary.terms import Occasion, Slot
from wearly_lib.choices import list_choices
from wearly_lib.forms import Chips

_RAILS = (
    (_("Tops"), {Slot.UPPER}),
    (_("Bottoms"), {Slot.LOWER}),
    (_("Dresses and one-pieces"), {Slot.ONE_PIECE}),
    (_("Shoes"), {Slot.SHOES}),
    (_("Knits and layers"), {Slot.MID_LAYER}),
    (_("Jackets and coats"), {Slot.JACKET, Slot.COAT}),
    (_("Accessories"), {Slot.ACCESSORY}),
)


class PiecesForm(forms.Form):
    """The pieces are the values named `item`."""

    field_order = ["name", "occasion"]
    occasion = forms.ChoiceField(
        label=_("Occasion"),
        choices=[("", _("Any")), *list_choices(Occasion)],
        required=False,
        widget=Chips,
    )

    def clean(self) -> dict[str, Any]:
        self.cleaned_data["item_ids"] = ids = list_picked(self.data)
        if len(ids) > MAX_PIECES:
            raise forms.ValidationError(_("Choose %d pieces at most.") % MAX_PIECES)
        return self.cleaned_data


class OutfitForm(PiecesForm):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME_LENGTH, required=False)


class WearForm(PiecesForm):
    name = forms.CharField(label=_("What was it for?"), max_length=200, required=False)


def list_picked(data: object) -> list[str]:
    return data.getlist("item") if isinstance(data, QueryDict) else []


def write_pieces(items: Sequence[Item], *, name: str, occasion: str) -> str:
    """The query string from which a `PiecesForm` brings back something deleted."""
    values = {"item": [item.uid.hex for item in items], "name": name, "occasion": occasion}
    return "?" + urlencode(values, doseq=True)


def describe_picker(closet: Closet, *, picked: Sequence[str]) -> dict[str, Any]:
    """The context of `journal/_picker.html`."""
    owned = [
        (each, each.kind.slot, str(each.item.uid) in picked)
        for each in describe_items(closet, list_items(closet, even_in_bin=True))
        if each.kind and (not each.absence or str(each.item.uid) in picked)
    ]
    owned.sort(key=lambda row: not row[2])
    rails = [(title, [row for row in owned if row[1] in slots]) for title, slots in _RAILS]
    chosen = [each.item for each, _slot, is_picked in owned if is_picked]
    return {
        "rails": [(title, rows) for title, rows in rails if rows],
        "look": build_looks(closet, [chosen], small=False)[0],
    }


@closet_page("GET")
def preview(request: HttpRequest, closet: Closet) -> HttpResponse:
    try:
        items = find_items(closet, list_picked(request.GET), even_in_bin=True)
    except forms.ValidationError:
        items = []
    (look,) = build_looks(closet, [items], small=False)
    return render(request, "styling/journal/_preview.html", {"look": look})
