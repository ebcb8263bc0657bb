"""The form that adds or edits an item, and the two pages that have it."""

import json
import uuid
from collections.abc import Iterable, Mapping
from copy import deepcopy
from datetime import timedelta
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import BadRequest, ValidationError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.access import closet_page
from accounts.models import Closet
from wardrobe import details
from wardrobe.details import offer_choices
from wardrobe.models import MAX_TAG_LENGTH, MAX_TAGS, Item
from wardrobe.queries.items import Described, describe_item, find_item
from wardrobe.queries.photos import list_photos
from wardrobe.queries.review import describe_doubts, find_offered_twin
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.items import add_item, add_tag, link_as_suit, update_item
from wardrobe.vocabulary import terms
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import ItemType, Occasion, Slot
from wearly_lib.choices import list_choices
from wearly_lib.forms import (
    MultipleChips,
    PricedForm,
    WordListField,
    catch_problems,
    identify_submission,
)
from wearly_lib.toasts import go_back, show_toast

# So long an item's page offers to undo a split. The whole picture's own page always does.
_SPLIT_IS_FRESH = timedelta(hours=1)

# The API's word for autumn is `fall`.
SEASON_CHOICES = [
    (terms.Season.SPRING.value, gettext_lazy("Spring")),
    (terms.Season.SUMMER.value, gettext_lazy("Summer")),
    (terms.Season.FALL.value, gettext_lazy("Autumn")),
    (terms.Season.WINTER.value, gettext_lazy("Winter")),
    (terms.Season.ALL.value, gettext_lazy("All year")),
]


def group_kinds(vocabulary: Vocabulary) -> list[tuple[str, list[tuple[str, str]]]]:
    return [
        (type.label, sorted((k.name, k.label) for k in vocabulary.kinds if k.type == type))
        for type in terms.ItemType
    ]


def _tick(label: StrOrPromise, choices: Any) -> forms.Field:
    return forms.MultipleChoiceField(
        label=label, choices=choices, required=False, widget=MultipleChips
    )


def _write(label: StrOrPromise, max_length: int, **options: Any) -> forms.Field:
    return forms.CharField(label=label, max_length=max_length, required=False, **options)


def _list_tags(values: Mapping[str, Any]) -> list[str]:
    lists = (values.get("tags"), values.get("other_tags"))
    return [tag for each in lists if isinstance(each, list) for tag in each]


class Fold(NamedTuple):
    narrow: list[forms.BoundField]
    wide: list[forms.BoundField]


class ItemForm(PricedForm):
    """Besides the fields below, it has one for each of the item's details."""

    name = _write(
        gettext_lazy("Name"), 200, help_text=gettext_lazy("Leave it empty and Wearly names it.")
    )
    kind = forms.ChoiceField(label=gettext_lazy("Kind"), required=False)
    color = _write(gettext_lazy("Colour"), 100, widget=forms.TextInput({"list": "colors"}))
    formality = offer_choices(
        gettext_lazy("How dressed up"), list_choices(terms.Formality), blank=details.AS_USUAL
    )
    tags = _tick(gettext_lazy("Wear it for"), list_choices(Occasion))
    season = _tick(gettext_lazy("Seasons"), SEASON_CHOICES)
    other_tags = WordListField(label=gettext_lazy("Other tags"), required=False)

    new_kind = _write(
        gettext_lazy("A kind of your own"),
        60,
        help_text=gettext_lazy("A dirndl, a baju kurung, waders…"),
    )
    slot = offer_choices(gettext_lazy("Worn as"), list_choices(Slot), blank=gettext_lazy("Choose…"))

    # What the form showed when it was opened. A worker or another device may have changed the item
    # since, and only what the person changed from this counts as theirs.
    shown = forms.JSONField(required=False, widget=forms.HiddenInput)

    def __init__(
        self,
        data: Any,
        *,
        vocabulary: Vocabulary,
        described: Described | None = None,
        home_currency: str = "",
    ) -> None:
        super().__init__(data)
        self.fields |= {name: deepcopy(each.form) for name, each in details.DETAILS.items()}
        self.initial = self._read_item(described) if described else {}
        self.home_currency = home_currency
        self.colors = sorted(color.name for color in vocabulary.colors)
        # Staff may have switched its kind off, and saving the form must not lose it.
        kind = self.initial.get("kind", "")
        is_offered = not kind or any(each.name == kind for each in vocabulary.kinds)
        own_kind = [] if is_offered else [(kind, kind.capitalize())]
        self._offer("kind", [("", gettext_lazy("Choose…")), *own_kind, *group_kinds(vocabulary)])
        for name in details.DETAILS:
            own, choices = self.initial.get(name), dict(getattr(self.fields[name], "choices", ()))
            if own and choices and own not in choices:
                # The API may take any word here, and opening the form must not lose it.
                self._offer(name, choices | {own: str(own).capitalize()})
        self.initial["shown"] = json.loads(json.dumps(self.initial, default=str))

    @property
    def cut(self) -> Fold:
        return self._fold(details.CUT)

    @property
    def purchase(self) -> Fold:
        return self._fold(details.PURCHASE)

    @property
    def keeping(self) -> Fold:
        return self._fold(details.KEEPING)

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("new_kind") and not self.cleaned_data.get("slot"):
            self.add_error("slot", gettext_lazy("Say where this kind is worn."))
        if len(self.cleaned_data.get("other_tags", ())) > MAX_TAGS:
            self.add_error(
                "other_tags", gettext_lazy("An item can have %d tags at most.") % MAX_TAGS
            )
        if any(len(tag) > MAX_TAG_LENGTH for tag in self.cleaned_data.get("other_tags", ())):
            self.add_error(
                "other_tags", gettext_lazy("A tag can be %d characters at most.") % MAX_TAG_LENGTH
            )

    def list_changes(self) -> dict[str, Any]:
        sent = self.cleaned_data
        shown = sent["shown"] if isinstance(sent["shown"], dict) else self.initial
        # A field that the page did not have comes back empty, but nobody emptied it.
        values = {n: v if v or self._was_on_page(n) else shown.get(n) for n, v in sent.items()}
        changed = {
            name
            for name in self.fields.keys() - {"shown", "slot"}
            if self._spell(name, values[name]) != self._spell(name, shown.get(name))
        }
        changes = {name: values[name] for name in changed - {"new_kind", "other_tags"}}
        if changed & {"tags", "other_tags"}:
            # Only the difference, so that a tag which was added elsewhere meanwhile stays.
            before, now, typed = map(_list_tags, (shown, self.initial, values))
            kept = [tag for tag in now if tag in typed or tag not in before]
            changes["tags"] = list(dict.fromkeys(kept + [e for e in typed if e not in before]))
        if sent["new_kind"]:
            changes |= {"kind": sent["new_kind"], "slot": sent["slot"]}
        return changes

    def _was_on_page(self, name: str) -> bool:
        """A browser sends nothing for a box that is not ticked, so only `shown` tells of one."""
        shown = self.cleaned_data["shown"]
        is_box = not self.fields[name].widget.value_omitted_from_data({}, self.files, name)
        return name in self.data or (is_box and isinstance(shown, dict) and name in shown)

    def _spell(self, name: str, value: Any) -> list[str] | str:
        if isinstance(value, list):
            return sorted(map(str, value)) or ""
        is_unticked = value is False and self[name].widget_type == "checkbox"
        return "" if value is None or is_unticked else str(value).replace("\r\n", "\n")

    def _fold(self, members: Iterable[details.Detail]) -> Fold:
        fields = [self[each.name] for each in members]
        wide = [e for e in fields if e.help_text or e.widget_type in ("checkbox", "textarea")]
        return Fold([each for each in fields if each not in wide], wide)

    def _offer(self, name: str, choices: Any) -> None:
        self.fields[name].choices = choices  # type: ignore[attr-defined]

    def _read_item(self, described: Described) -> dict[str, Any]:
        item, occasions = described.item, set(terms.Occasion)
        stored = {name: getattr(item, name) for name in self.fields if hasattr(item, name)}
        return stored | {
            "tags": [str(tag) for tag in described.tags if tag in occasions],
            "other_tags": [tag for tag in described.tags if tag not in occasions],
            "season": [str(season) for season in described.season],
        }


@closet_page("GET", "POST")
def add_by_hand(request: HttpRequest, closet: Closet) -> HttpResponse:
    form = _open_form(request, closet)
    if form.is_valid():
        changes = form.list_changes()
        with catch_problems(form):
            if "kind" not in changes:
                raise ValidationError({"kind": _("Choose what this is.")})
            item, _is_new = add_item(
                closet=closet, changes=changes, uid=identify_submission(request)
            )
            show_toast(request, _("Added “%s”.") % item.name)
            return redirect("closet")
    return render(request, "wardrobe/add_by_hand.html", {"form": form})


@closet_page("GET", "POST")
def edit_item(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    item = find_item(closet, uid)
    described = describe_item(item)
    form = _open_form(request, closet, described)
    if form.is_valid():
        with catch_problems(form):
            update_item(item=item, changes=form.list_changes())
            show_toast(request, _("Saved."))
            return redirect("item", uid)
    context = {
        "form": form,
        "each": described,
        "item": item,
        "gallery": describe_gallery(item),
        "suit_partners": _list_suit_partners(described),
    }
    return render(request, "wardrobe/edit_item.html", context)


@closet_page("POST")
def tag_item(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    item = find_item(closet, uid)
    if request.POST.get("tag") not in tuple(Occasion):
        raise BadRequest("Unknown occasion.")
    add_tag(item=item, tag=request.POST["tag"])
    words = {"item": item.name, "tag": request.POST["tag"]}
    show_toast(request, _("“%(item)s” now counts for %(tag)s too.") % words)
    return go_back(request, otherwise="closet")


@closet_page("POST")
def link_suit(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    item, partner = find_item(closet, uid), request.POST.get("partner")
    link_as_suit(item=item, partner=Item.objects.find(closet, partner) if partner else None)
    show_toast(request, _("Saved."))
    return redirect("edit_item", uid)


def _open_form(
    request: HttpRequest, closet: Closet, described: Described | None = None
) -> ItemForm:
    return ItemForm(
        request.POST or None,
        vocabulary=load_vocabulary(closet),
        described=described,
        home_currency=closet.profile.currency,
    )


def describe_gallery(item: Item) -> dict[str, Any]:
    cover, photos = item.cover, list(list_photos(item.closet).filter(item=item))
    twin = cover and find_offered_twin(cover)
    is_fresh = cover and cover.created_at > timezone.now() - _SPLIT_IS_FRESH
    wholes = [each for each in photos if cover and is_fresh and cover.is_cut_from(each)]
    return {
        "photos": photos,
        "just_split": wholes[0] if wholes else None,
        "doubts": describe_doubts(item, vocabulary=load_vocabulary(item.closet)),
        "twin": twin and describe_item(twin),
    }


def _list_suit_partners(described: Described) -> list[Item]:
    """A suit is made from its jacket's page, and can be undone from either piece's."""
    item = described.item
    offered = Q(uid=item.linked_id) | Q(linked_id=item.uid)
    if described.kind and described.kind.slot == Slot.JACKET:
        offered |= Q(type__in=(ItemType.BOTTOM, ItemType.DRESS), binned_at=None)
    return list(Item.objects.of(item.closet).filter(offered).exclude(pk=item.pk).order_by("-id"))
