"""Changes the pieces that were selected in the closet, and swaps a season's."""

import uuid
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.access import closet_page
from accounts.models import Closet
from wardrobe.details import DETAILS
from wardrobe.models import BulkChange
from wardrobe.pages.closet import read_filters
from wardrobe.pages.item import ItemForm
from wardrobe.queries.catalog import load_catalog
from wardrobe.queries.items import Described, describe_items, find_items, list_items
from wardrobe.queries.search import find_cards, leave_out_retired
from wardrobe.queries.seasons import find_coming_season, propose_swap
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.bulk import IS_BINNED, change_items, undo_change
from wardrobe.services.items import Changes
from wardrobe.vocabulary.terms import Availability, Occasion, Season
from wearly_lib.forms import catch_problems
from wearly_lib.toasts import go_back, show_toast

_AT_A_TAP: Mapping[str, Changes] = {
    **{each.value: {"availability": each} for each in Availability},
    "bin": {IS_BINNED: True},
}
# A search finds these too, but they are not to hand, and moving one would forget where it is.
_OUT_OF_REACH: Mapping[str, tuple[Availability, ...]] = {
    Availability.IN_LAUNDRY: (Availability.LOANED_OUT, Availability.STORED, Availability.RETIRED),
    Availability.STORED: (Availability.LOANED_OUT, Availability.RETIRED),
}


class BulkForm(ItemForm):
    """An item's form, blank. What is filled in is set, and the rest stays as each piece has it."""

    emptied = forms.ChoiceField(
        label=gettext_lazy("Empty this field"),
        choices=[
            ("", gettext_lazy("None")),
            *((n, each.form.label) for n, each in DETAILS.items()),
        ],
        required=False,
    )

    def __init__(self, data: Any, *, closet: Closet) -> None:
        vocabulary, currency = load_vocabulary(closet), closet.profile.currency
        super().__init__(data, vocabulary=vocabulary, home_currency=currency)
        self.fields["name"].help_text = ""
        for name, field in self.fields.items():
            if name != "emptied" and type(field.widget) is forms.Select:
                field.widget.choices = [("", _("Leave as it is")), *list(field.widget.choices)[1:]]

    def list_changes(self) -> dict[str, Any]:
        changes = super().list_changes()
        if "price" not in changes and not self.data.get("currency"):
            changes.pop("currency", None)
        emptied = changes.pop("emptied", "")
        return {emptied: None, **changes} if emptied else changes

    def list_changes_for(self, pieces: Iterable[Described]) -> dict[int, Changes]:
        """Occasions and other tags share one list. The half that is left blank stays."""
        changes, occasions = self.list_changes(), set(Occasion)
        stays = {True: not self.cleaned_data["tags"], False: not self.cleaned_data["other_tags"]}

        def fit(each: Described) -> Changes:
            kept = [str(tag) for tag in each.tags if stays[tag in occasions]]
            return changes | {"tags": list(dict.fromkeys([*kept, *changes["tags"]]))}

        return {each.item.pk: fit(each) if "tags" in changes else changes for each in pieces}


@closet_page("POST")
def change(request: HttpRequest, closet: Closet) -> HttpResponse:
    """The bar's buttons post here, and so does the form that its Edit leads to."""
    keys, action = _read_selection(request, closet), request.POST.get("action", "")
    if not keys:
        raise ValidationError(_("Select some pieces first."))
    items = list_items(closet).filter(pk__in=keys)
    if action in _AT_A_TAP:
        changes = {
            **_AT_A_TAP[action],
            **_read_place(request, is_asked=action == Availability.STORED),
        }
        away = items.filter(availability__in=_OUT_OF_REACH.get(action, ()))
        left = set(away.values_list("pk", flat=True))
        return _apply(request, closet, dict.fromkeys(set(keys) - left, changes), left=len(left))
    form = BulkForm(request.POST if action == "save" else None, closet=closet)
    if form.is_valid():
        with catch_problems(form):
            return _apply(request, closet, form.list_changes_for(describe_items(closet, items)))
    uids = items.values_list("uid", flat=True)
    context = {
        "form": form,
        "count": len(keys),
        "ids": " ".join(uid.hex for uid in uids),
        "back": go_back(request, otherwise="closet").url,
    }
    return render(request, "wardrobe/change_many.html", context)


@closet_page("POST")
def undo(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    count = undo_change(change=BulkChange.objects.find(closet, uid))
    text = ngettext("%d piece is as it was.", "%d pieces are as they were.", count)
    show_toast(request, text % count)
    return go_back(request, otherwise="closet")


@closet_page("GET", "POST")
def swap_seasons(request: HttpRequest, closet: Closet) -> HttpResponse:
    if request.method == "POST":
        away, out = (find_items(closet, request.POST.getlist(name)) for name in ("away", "out"))
        stored = {"availability": Availability.STORED, **_read_place(request, is_asked=True)}
        changes: dict[int, Changes] = {item.pk: stored for item in away}
        changes |= {item.pk: {"availability": Availability.AVAILABLE} for item in out}
        return _apply(request, closet, changes)
    asked, halves = request.GET.get("for", ""), (Season.SUMMER, Season.WINTER)
    season = Season(asked) if asked in halves else find_coming_season(closet.profile)
    context = {
        "season": season,
        "swap": propose_swap(closet, season=season),
        "places": load_catalog(closet).list_values("place"),
    }
    return render(request, "wardrobe/swap.html", context)


def _read_selection(request: HttpRequest, closet: Closet) -> list[int]:
    """With `matching`, a closet page's query, `ids` are the exceptions."""
    listed = [item.pk for item in find_items(closet, request.POST.get("ids", "").split())]
    if "matching" not in request.POST:
        return listed
    filters = read_filters(QueryDict(request.POST["matching"]))
    cards = leave_out_retired(find_cards(closet, filters), filters=filters)
    return sorted({card.key for card in cards} - set(listed))


def _read_place(request: HttpRequest, *, is_asked: bool) -> Changes:
    place = DETAILS["place"].form.clean(request.POST.get("place")) if is_asked else ""
    return {"place": place} if place else {}


def _apply(
    request: HttpRequest, closet: Closet, changes: Mapping[int, Changes], *, left: int = 0
) -> HttpResponse:
    done, back = change_items(closet=closet, changes=changes), go_back(request, otherwise="closet")
    count = len(done.before)
    lines = [ngettext("Changed %d piece.", "Changed %d pieces.", count) % count] if count else []
    if left:
        text = ngettext("Left %d that is not to hand.", "Left %d that are not to hand.", left)
        lines.append(text % left)
    undo_url = f"{reverse('undo_bulk', args=[done.uid])}?{urlencode({'next': back.url})}"
    text = " ".join(lines) or _("Nothing needed changing.")
    show_toast(request, text, undo_url=undo_url if count else "")
    return back
