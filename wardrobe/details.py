"""An item's details: the fields that are stored just as the person gives them.

To add one, give `Item` a column and name it in `CUT`, `PURCHASE` or `KEEPING`. The form, the API,
the sheets, the archive, sync and the device all take it from here.
"""

from dataclasses import dataclass
from typing import Any, TypeAlias

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from rest_framework import serializers

from wardrobe.models import MAX_NOTES, MAX_QUANTITY, Item
from wardrobe.vocabulary import terms
from wardrobe.vocabulary.descriptions import NOT
from wardrobe.vocabulary.traits import list_shown_traits, split_overrules
from wearly_lib.api import fields
from wearly_lib.api.fields import OPTIONAL, OPTIONAL_TEXT
from wearly_lib.choices import list_choices
from wearly_lib.forms import DateInput, PricedForm

AS_USUAL = _("Wearly’s guess")
_UNSET = _("Not set")
_WARMTH = [
    _("Barely there"),
    _("Light"),
    _("Medium"),
    _("Warm"),
    _("Very warm"),
    _("For deep cold"),
]

ApiField: TypeAlias = "serializers.Field[Any, Any, Any, Any]"


@dataclass(frozen=True)
class Detail:
    """`api` checks a value from a request, a sheet, an archive or a device. Each may be empty."""

    name: str
    api: ApiField
    form: forms.Field
    in_sheets: bool = True

    def __post_init__(self) -> None:
        self.form.required = False


class PhrasesField(serializers.CharField):
    """Free text. `wearly suggest` takes a list of phrases for it too, so this does."""

    def to_internal_value(self, data: Any) -> str:
        if isinstance(data, list) and all(isinstance(phrase, str) for phrase in data):
            data = ", ".join(data)
        return super().to_internal_value(data)


def text(
    name: str,
    label: StrOrPromise,
    *,
    api: type[serializers.CharField] = serializers.CharField,
    **options: Any,
) -> Detail:
    """As long as its column allows. `options` are the form field's."""
    length, checks = _get_length(name), list(options.get("validators", ()))
    form = forms.CharField(label=label, max_length=length, **options)
    return Detail(name, api(max_length=length, validators=checks, **OPTIONAL_TEXT), form)


def offer_choices(label: StrOrPromise, choices: Any, *, blank: StrOrPromise) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", blank), *choices], required=False)


def choice(
    name: str, label: StrOrPromise, among: type[terms.Term], *, blank: StrOrPromise = AS_USUAL
) -> Detail:
    form = offer_choices(label, list_choices(among), blank=blank)
    return Detail(name, fields.TermField(among, **OPTIONAL_TEXT), form)


def day(name: str, label: StrOrPromise) -> Detail:
    form = forms.DateField(label=label, widget=DateInput)
    return Detail(name, serializers.DateField(**OPTIONAL), form)


def word(
    name: str, label: StrOrPromise, among: type[terms.Term], *, blank: StrOrPromise = _UNSET
) -> Detail:
    """The form offers a choice, but any other word is taken too."""
    api = fields.WordField(max_length=_get_length(name), **OPTIONAL_TEXT)
    return Detail(name, api, offer_choices(label, list_choices(among), blank=blank))


def check_traits(words: str) -> None:
    by_label = {terms.fold(e.label): e.name.replace("_", " ") for e in list_shown_traits()}
    for word in (each.removeprefix(NOT).replace("_", " ") for each in split_overrules(words)):
        if word in by_label.values():
            continue
        if word in by_label:
            problem = _("For “%(word)s”, write “%(name)s”.")
            raise ValidationError(problem % {"word": word, "name": by_label[word]})
        problem = _("“%(word)s” is no trait. Use these, with or without “not”: %(known)s.")
        raise ValidationError(problem % {"word": word, "known": _name_traits()})


def _name_traits() -> str:
    return ", ".join(trait.name.replace("_", " ") for trait in list_shown_traits())


def _get_length(name: str) -> int:
    return getattr(Item._meta.get_field(name), "max_length", None) or MAX_NOTES


# The form's folds, each in the order in which it shows them.
CUT = (
    word("pattern", _("Pattern"), terms.Pattern),
    text("fabric", _("Fabric")),
    word("style", _("Style"), terms.Style, blank=AS_USUAL),
    word("fit", _("Fit"), terms.Fit),
    choice("sleeve", _("Sleeves"), terms.Sleeve),
    choice("neckline", _("Neckline"), terms.Neckline),
    choice("hem", _("Hem"), terms.Hem),
    Detail(
        "warmth",
        fields.RangeField(0, terms.MAX_WARMTH, hint="0 is a vest and 5 a parka.", **OPTIONAL),
        forms.TypedChoiceField(
            label=_("Warmth"),
            choices=[("", AS_USUAL), *enumerate(_WARMTH)],
            coerce=int,
            empty_value=None,
        ),
    ),
    Detail(
        "waterproof",
        serializers.BooleanField(**OPTIONAL),
        forms.NullBooleanField(
            label=_("Waterproof"),
            widget=forms.Select(choices=[("", AS_USUAL), (True, _("Yes")), (False, _("No"))]),
        ),
    ),
    Detail(
        "wears_between_washes",
        fields.RangeField(1, terms.MAX_WEARS_BETWEEN_WASHES, **OPTIONAL),
        forms.IntegerField(
            label=_("Wears between washes"), min_value=1, max_value=terms.MAX_WEARS_BETWEEN_WASHES
        ),
        in_sheets=False,
    ),
    text(
        "traits",
        _("What it is like"),
        api=PhrasesField,
        validators=[check_traits],
        help_text=format_lazy(
            _("Where Wearly has it wrong, such as “sparkly, not delicate”. It knows: {known}."),
            known=_name_traits(),
        ),
    ),
    text(
        "comfort",
        _("Comfort"),
        api=PhrasesField,
        help_text=_("Such as soft, stretchy or breathable."),
    ),
    Detail(
        "always_worn",
        serializers.BooleanField(**OPTIONAL),
        forms.BooleanField(label=_("I always wear one of these, such as a headscarf")),
        in_sheets=False,
    ),
)
PURCHASE = (
    text("brand", _("Brand")),
    text("size", _("Size")),
    Detail("price", fields.PriceField(**OPTIONAL), PricedForm.base_fields["price"]),
    Detail("currency", fields.CurrencyField(**OPTIONAL_TEXT), PricedForm.base_fields["currency"]),
    day("purchased_on", _("Bought on")),
    text(
        "source_url", _("Link"), validators=[URLValidator(["http", "https"])], widget=forms.URLInput
    ),
    text("notes", _("Notes"), widget=forms.Textarea({"rows": 3})),
)
KEEPING = (
    text("place", _("Kept in")),
    Detail(
        "quantity",
        fields.RangeField(1, MAX_QUANTITY, **OPTIONAL),
        forms.IntegerField(label=_("Quantity"), min_value=1, max_value=MAX_QUANTITY),
    ),
    text("lent_to", _("Lent to")),
    day("lent_on", _("Lent on")),
    choice("parted_as", _("Parted with"), terms.Parting, blank=_UNSET),
    day("parted_on", _("Parted with on")),
    Detail(
        "sold_for",
        fields.PriceField(**OPTIONAL),
        forms.DecimalField(label=_("Sold for"), min_value=0, max_digits=12, decimal_places=2),
    ),
    text("care", _("Care"), help_text=_("Such as hand wash, or dry flat.")),
    text("repair", _("Needs mending"), help_text=_("Such as a loose button.")),
    Detail(
        "favorite",
        serializers.BooleanField(**OPTIONAL),
        forms.BooleanField(label=_("Favourite")),
    ),
)

DETAILS = {each.name: each for each in (*PURCHASE, *CUT, *KEEPING)}
