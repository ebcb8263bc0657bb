"""The forms for a link, a wish and a store."""

import base64
import zlib
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Closet
from shopping.links import HOW_TO_SEARCH
from shopping.models import Priority
from shopping.queries.previews import MAX_PAGE_BYTES
from shopping.queries.wishes import list_favorites
from wardrobe.models import MAX_NOTES
from wardrobe.pages.item import group_kinds
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.uploads import read_upload
from wardrobe.vocabulary.terms import Occasion
from wearly_lib.choices import list_choices
from wearly_lib.forms import Chips, MultipleChips, PricedForm

_GAPS = [
    ("top", _("Top")),
    ("bottom", _("Bottom")),
    ("shoes", _("Shoes")),
    ("outerwear", _("Outerwear")),
]
_GZIP = zlib.MAX_WBITS | 16


def _ask_for_text(
    label: StrOrPromise, max_length: int, *, suggestions: str = ""
) -> forms.CharField:
    widget = forms.TextInput({"list": suggestions} if suggestions else {})
    return forms.CharField(label=label, max_length=max_length, required=False, widget=widget)


def _ask_for_link(
    label: StrOrPromise, *, required: bool = False, **options: Any
) -> forms.CharField:
    """Not `type="url"`, for which a browser would refuse `shop.example` and shared sentences."""
    attributes = {"inputmode": "url", "autocapitalize": "none", "spellcheck": "false"}
    widget = forms.TextInput(attributes | {"autocomplete": "off", "placeholder": "https://"})
    return forms.CharField(label=label, required=required, widget=widget, **options)


def _ask_for_notes() -> forms.CharField:
    widget = forms.Textarea({"rows": 3})
    return forms.CharField(label=_("Notes"), max_length=MAX_NOTES, required=False, widget=widget)


class LinkForm(forms.Form):
    url = _ask_for_link(_("Link to a product"), required=True)
    page = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_page(self) -> bytes | None:
        """What the bookmarklet packed. If it was cut short on the way, its start still serves."""
        packed = self.cleaned_data["page"]
        try:
            data = base64.b64decode(packed[: len(packed) // 4 * 4])
            return zlib.decompressobj(_GZIP).decompress(data, MAX_PAGE_BYTES) if packed else None
        except (ValueError, zlib.error):
            return b""


class WishForm(PricedForm):
    name = forms.CharField(label=_("Name"), max_length=200)
    kind = forms.ChoiceField(label=_("Kind"), required=False)
    color = _ask_for_text(_("Colour"), 100, suggestions="colors")
    brand = _ask_for_text(_("Brand"), 100)
    store = _ask_for_text(_("Store"), 100, suggestions="stores")
    priority = forms.ChoiceField(
        label=_("Priority"),
        choices=Priority.choices,
        initial=Priority.MEDIUM.value,
        required=False,
        widget=Chips,
    )
    linked_gap = forms.ChoiceField(label=_("The gap that it closes"), required=False)
    tags = forms.MultipleChoiceField(label=_("Wear it for"), required=False, widget=MultipleChips)
    source_url = _ask_for_link(_("Link"))
    notes = _ask_for_notes()
    photo = forms.FileField(
        label=_("Your own picture"),
        required=False,
        widget=forms.FileInput({"accept": "image/*,.heic,.heif,.avif"}),
    )

    def __init__(self, *sent: Any, closet: Closet, **options: Any) -> None:
        super().__init__(*sent, **options)
        self.home_currency = closet.profile.currency
        vocabulary = load_vocabulary(closet)
        self.colors = sorted(color.name for color in vocabulary.colors)
        self.stores = [each.store.name for each in list_favorites(closet)]
        # The API and imports take any word in these, and opening the form must not lose it.
        kind, gap = self.initial.get("kind", ""), self.initial.get("linked_gap", "")
        own_kinds = [(kind, kind)] if kind and not vocabulary.find_kind(kind) else []
        tags = {tag: tag.capitalize() for tag in self.initial.get("tags", ())}
        choices = {
            "kind": [("", _("Choose…")), *own_kinds, *group_kinds(vocabulary)],
            "linked_gap": list(({"": _("None"), gap: gap or _("None")} | dict(_GAPS)).items()),
            "tags": list((dict(list_choices(Occasion)) | tags).items()),
        }
        for name, offered in choices.items():
            self.fields[name].choices = offered  # type: ignore[attr-defined]

    def list_changes(self) -> dict[str, Any]:
        values = {name: self.cleaned_data[name] for name in WishForm.base_fields if name != "photo"}
        return values | {"priority": values["priority"] or None}

    def read_photo(self) -> bytes | None:
        photo = self.cleaned_data["photo"]
        return read_upload(photo) if photo else None


class ProductForm(WishForm):
    image_url = forms.CharField(required=False, widget=forms.HiddenInput)


class StoreForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=100, widget=forms.TextInput({"list": "directory"})
    )
    url = _ask_for_link(_("Website"))
    search_url = _ask_for_link(_("Its search"), help_text=HOW_TO_SEARCH)
    notes = _ask_for_notes()
