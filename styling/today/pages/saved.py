"""Saved outfits, the canvas on which they are made, and the picker of pieces."""

import uuid
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.access import closet_page
from accounts.models import Closet
from styling.today.api.saved import LayoutEntrySerializer
from styling.today.flatlay import SMALLEST_SPOT
from styling.today.models import MAX_NAME_LENGTH, LayoutEntry, SavedOutfit
from styling.today.pages.undoing import find_for_undo, keep_for_undo
from styling.today.queries.composing import list_comments, shuffle_outfit
from styling.today.queries.saved import (
    build_looks,
    describe_saved,
    find_saved_with,
    list_lookbooks,
    list_saved_outfits,
    paint_saved,
)
from styling.today.services.saved import (
    delete_outfit,
    keep_places,
    restore_outfit,
    revise_outfit,
    save_outfit,
)
from wardrobe.api.wears import MAX_PIECES
from wardrobe.models import Item, Wear
from wardrobe.pages.pictures import answer_store_failures
from wardrobe.queries.items import describe_items, find_items, list_items
from wardrobe.services.wears import delete_wear
from wardrobe.vocabulary.terms import Occasion, Slot
from wearly_lib.choices import list_choices
from wearly_lib.forms import Chips, catch_problems
from wearly_lib.signed_links import check_link
from wearly_lib.toasts import go_back, show_toast, toast_refusals

_DOWNLOAD_WIDTH = 1200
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


class CanvasForm(OutfitForm):
    layout = forms.JSONField(required=False, widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any]:
        """The canvas remembers where a piece lay after it is taken off, and the outfit does not."""
        sent = super().clean()
        entries = LayoutEntrySerializer(data=sent.get("layout") or [], many=True)
        if "layout" in self.errors or not entries.is_valid():
            raise forms.ValidationError(_("That arrangement cannot be read. Tap Tidy, then save."))
        sent["layout"] = keep_places(entries.validated_data, item_ids=sent["item_ids"])
        return sent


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


def _find_picked(request: HttpRequest, closet: Closet) -> list[Item]:
    try:
        return find_items(closet, list_picked(request.GET), even_in_bin=True)
    except forms.ValidationError:
        return []


@closet_page("GET")
def preview(request: HttpRequest, closet: Closet) -> HttpResponse:
    (look,) = build_looks(closet, [_find_picked(request, closet)], small=False)
    return render(request, "styling/today/saved/_preview.html", {"look": look})


@closet_page("GET")
def list_saved(request: HttpRequest, closet: Closet) -> HttpResponse:
    saved = describe_saved(closet, list_saved_outfits(closet, even_in_bin=True))
    context = {"saved": saved, "lookbooks": list_lookbooks(closet)}
    return render(request, "styling/today/saved/saved_list.html", context)


@closet_page("GET")
def show_saved(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    (saved,) = describe_saved(closet, [SavedOutfit.objects.find(closet, uid)], small=False)
    today = closet.profile.today
    collected_in = set(saved.outfit.lookbooks.all())
    context = {
        "saved": saved,
        "today": today,
        "tomorrow": today + timedelta(days=1),
        "comments": list_comments(closet, saved.look.item_ids, occasion=saved.outfit.occasion),
        "lookbooks": [(each, each in collected_in) for each in list_lookbooks(closet)],
    }
    return render(request, "styling/today/saved/saved.html", context)


@closet_page("GET")
@answer_store_failures
def download(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    (saved,) = describe_saved(closet, [SavedOutfit.objects.find(closet, uid)])
    name = slugify(saved.title, allow_unicode=True)[:MAX_NAME_LENGTH] or "outfit"
    return HttpResponse(
        paint_saved(closet, saved, width=_DOWNLOAD_WIDTH),
        content_type="image/png",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.png")},
    )


@require_safe
@answer_store_failures
@cache_control(private=True, max_age=600)
def show_arranged(request: HttpRequest, closet_id: int, uid: uuid.UUID) -> HttpResponse:
    check_link(request)
    closet = get_object_or_404(Closet, pk=closet_id)
    (saved,) = describe_saved(closet, [SavedOutfit.objects.find(closet, uid)])
    return HttpResponse(paint_saved(closet, saved), content_type="image/png")


@closet_page("GET", "POST")
def compose(
    request: HttpRequest, closet: Closet, uid: uuid.UUID | None = None, *, is_copy: bool = False
) -> HttpResponse:
    source = SavedOutfit.objects.find(closet, uid) if uid else None
    outfit = None if is_copy else source
    start = source or SavedOutfit()
    initial = {"name": outfit and outfit.name, "occasion": start.occasion, "layout": start.layout}
    form = CanvasForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        sent = form.cleaned_data
        with catch_problems(form):
            if outfit:
                revise_outfit(outfit=outfit, even_in_bin=True, **sent)
            else:
                _spare_original(closet, sent["item_ids"], layout=sent["layout"], is_copy=is_copy)
                outfit, _is_new = save_outfit(closet=closet, even_in_bin=True, **sent)
            show_toast(request, _("Saved."))
            return redirect("saved_outfit", outfit.uid)
    picked = list_picked(form.data if form.is_bound else request.GET)
    if source and not form.is_bound:
        picked = [str(item.uid) for item in source.items.all()]
    picker = describe_picker(closet, picked=picked)
    occasion = form.cleaned_data.get("occasion", "") if form.is_bound else start.occasion
    context = {
        "form": form,
        "outfit": outfit,
        "is_copy": is_copy,
        "smallest": str(SMALLEST_SPOT),
        "comments": list_comments(closet, picker["look"].item_ids, occasion=occasion),
        **picker,
    }
    return render(request, "styling/today/saved/compose.html", context)


def _spare_original(
    closet: Closet, item_ids: Sequence[str], *, layout: Sequence[LayoutEntry], is_copy: bool
) -> None:
    """The same pieces are saved only once, so saving them anew would change that outfit."""
    items = find_items(closet, item_ids, even_in_bin=True)
    same = find_saved_with(closet, [str(item.uid) for item in items])
    if same and (is_copy or (layout and same.layout and layout != same.layout)):
        raise ValidationError(_("These pieces are already a saved outfit. Change one of them."))


@closet_page("GET")
def draft(request: HttpRequest, closet: Closet) -> HttpResponse:
    """The canvas's pieces and the comments on them, after a shuffle if one is asked for."""
    form = PiecesForm(request.GET)
    occasion = form.cleaned_data["occasion"] if form.is_valid() else ""
    ids = before = [str(item.uid) for item in _find_picked(request, closet)]
    if is_shuffled := "shuffle" in request.GET:
        held = [id for id in request.GET.get("held", "").split() if id in before]
        ids = shuffle_outfit(closet, item_ids=before, held_ids=held, occasion=occasion)
    (look,) = build_looks(closet, [find_items(closet, ids, even_in_bin=True)], small=False)
    context = {
        "look": look,
        "comments": list_comments(closet, look.item_ids, occasion=occasion),
        "shuffled": ids if is_shuffled else [],
        "is_stuck": is_shuffled and set(ids) == set(before),
    }
    return render(request, "styling/today/saved/draft.html", context)


@closet_page("POST")
@toast_refusals(otherwise="saved_outfits")
def save(request: HttpRequest, closet: Closet) -> HttpResponse:
    """One tap on an outfit."""
    form = OutfitForm(request.POST)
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
    deleted = delete_outfit(outfit=SavedOutfit.objects.find(closet, uid))
    undo_url = f"{reverse('restore_outfit')}?id={uid}"
    keep_for_undo(request, closet, deleted, undo_url=undo_url)
    show_toast(request, _("No longer saved."), undo_url=undo_url)
    return go_back(request, otherwise="saved_outfits")


@closet_page("POST")
@toast_refusals(otherwise="saved_outfits")
def restore(request: HttpRequest, closet: Closet) -> HttpResponse:
    restore_outfit(closet=closet, deleted=find_for_undo(request, closet))
    show_toast(request, _("The outfit is back."))
    return go_back(request, otherwise="saved_outfits")
