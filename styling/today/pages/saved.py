"""Saved outfits, and the picker in which pieces are chosen by hand."""

import uuid
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import closet_page
from accounts.models import Closet
from styling.today.models import MAX_NAME_LENGTH, SavedOutfit
from styling.today.queries.saved import build_looks, describe_saved, list_saved_outfits
from styling.today.services.saved import delete_outfit, revise_outfit, save_outfit
from wardrobe.api.wears import MAX_PIECES
from wardrobe.models import Item, Wear
from wardrobe.queries.items import describe_items, find_items, list_items
from wardrobe.services.wears import delete_wear
from wardrobe.vocabulary.terms import Occasion, Slot
from wearly_lib.choices import list_choices
from wearly_lib.forms import Chips, catch_problems
from wearly_lib.toasts import go_back, show_toast, toast_refusals

_RAILS = (
    (gettext_lazy("Tops"), {Slot.UPPER}),
    (gettext_lazy("Bottoms"), {Slot.LOWER}),
    (gettext_lazy("Dresses and one-pieces"), {Slot.ONE_PIECE}),
    (gettext_lazy("Shoes"), {Slot.SHOES}),
    (gettext_lazy("Knits and layers"), {Slot.MID_LAYER}),
    (gettext_lazy("Jackets and coats"), {Slot.JACKET, Slot.COAT}),
    (gettext_lazy("Accessories"), {Slot.ACCESSORY}),
)


class PiecesForm(forms.Form):
    """The pieces are the values named `item`."""

    field_order = ["name", "occasion"]
    occasion = forms.ChoiceField(
        label=gettext_lazy("Occasion"),
        choices=[("", gettext_lazy("Any")), *list_choices(Occasion)],
        required=False,
        widget=Chips,
    )

    def clean(self) -> dict[str, Any]:
        self.cleaned_data["item_ids"] = ids = list_picked(self.data)
        if len(ids) > MAX_PIECES:
            raise forms.ValidationError(gettext_lazy("Choose %d pieces at most.") % MAX_PIECES)
        return self.cleaned_data


class OutfitForm(PiecesForm):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_NAME_LENGTH, required=False)


def list_picked(data: object) -> list[str]:
    return data.getlist("item") if isinstance(data, QueryDict) else []


def write_pieces(items: Iterable[Item], **fields: str) -> str:
    """The query string from which a `PiecesForm` brings back something deleted."""
    return "?" + urlencode({"item": [item.uid.hex for item in items], **fields}, doseq=True)


def remove_from_journal(request: HttpRequest, wear: Wear) -> None:
    fields = {name: getattr(wear, name) for name in ("occasion", "note", "rating")}
    query = write_pieces(wear.items.all(), name=wear.event, **fields)
    delete_wear(wear=wear)
    undo_url = reverse("add_wear", args=[wear.date]) + query
    show_toast(request, _("Removed from your journal."), undo_url=undo_url)


def describe_picker(closet: Closet, *, picked: Sequence[str]) -> dict[str, Any]:
    """The context of `saved/_picker.html`."""
    owned = [
        (each, each.kind.slot, str(each.item.uid) in picked)
        for each in describe_items(closet, list_items(closet, even_in_bin=True))
        if each.kind and (not each.absence or str(each.item.uid) in picked)
    ]
    owned.sort(key=lambda row: not row[2])
    rails = [
        (title, [(each, is_picked) for each, slot, is_picked in owned if slot in slots])
        for title, slots in _RAILS
    ]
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
    return render(request, "styling/today/saved/_preview.html", {"look": look})


@closet_page("GET")
def list_saved(request: HttpRequest, closet: Closet) -> HttpResponse:
    saved = describe_saved(closet, list_saved_outfits(closet, even_in_bin=True))
    return render(request, "styling/today/saved/saved_list.html", {"saved": saved})


@closet_page("GET")
def show_saved(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    (saved,) = describe_saved(closet, [SavedOutfit.objects.find(closet, uid)], small=False)
    today = closet.profile.today
    context = {"saved": saved, "today": today, "tomorrow": today + timedelta(days=1)}
    return render(request, "styling/today/saved/saved.html", context)


@closet_page("GET", "POST")
def compose(request: HttpRequest, closet: Closet, uid: uuid.UUID | None = None) -> HttpResponse:
    outfit = SavedOutfit.objects.find(closet, uid) if uid else None
    initial = {"name": outfit.name, "occasion": outfit.occasion} if outfit else {"occasion": ""}
    form = OutfitForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        with catch_problems(form):
            if outfit:
                revise_outfit(outfit=outfit, even_in_bin=True, **form.cleaned_data)
            else:
                outfit, _is_new = save_outfit(closet=closet, even_in_bin=True, **form.cleaned_data)
            show_toast(request, _("Saved."))
            return redirect("saved_outfit", outfit.uid)
    picked = list_picked(form.data)
    if outfit and not form.is_bound:
        picked = [str(item.uid) for item in outfit.items.all()]
    context = {"form": form, "outfit": outfit, **describe_picker(closet, picked=picked)}
    return render(request, "styling/today/saved/compose.html", context)


@closet_page("POST")
@toast_refusals(otherwise="saved_outfits")
def save(request: HttpRequest, closet: Closet) -> HttpResponse:
    """One tap on an outfit, and the undo of a deletion, whose pieces come in the query string."""
    form = OutfitForm(request.GET or request.POST)
    if not form.is_valid():
        raise ValidationError(form.errors.as_data())
    outfit, is_new = save_outfit(closet=closet, even_in_bin=True, **form.cleaned_data)
    if is_new:
        show_toast(
            request, _("Outfit saved."), undo_url=reverse("delete_outfit", args=[outfit.uid])
        )
    else:
        show_toast(request, _("That outfit is already saved."))
    return go_back(request, otherwise="saved_outfits")


@closet_page("POST")
def delete(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    outfit = SavedOutfit.objects.find(closet, uid)
    items = list(outfit.items.all())
    delete_outfit(outfit=outfit)
    query = write_pieces(items, name=outfit.name, occasion=outfit.occasion)
    show_toast(request, _("No longer saved."), undo_url=reverse("save_outfit") + query)
    return go_back(request, otherwise="saved_outfits")
