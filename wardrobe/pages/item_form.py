"""The form that adds or edits an item."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from wardrobe.models.item import MAX_NOTES, MAX_TAG_LENGTH, MAX_TAGS
from wardrobe.pages.seasons import SEASON_CHOICES
from wardrobe.queries.items import Described
from wardrobe.vocabulary import terms
from wardrobe.vocabulary.lookup import Vocabulary
from wearly_lib.choices import list_choices
from wearly_lib.forms import DateInput, MultipleChips, PricedForm, WordListField

_NO_OPINION = _("Usual for its kind")
_WARMTH = [
    _("Barely there"),
    _("Light"),
    _("Medium"),
    _("Warm"),
    _("Very warm"),
    _("For deep cold"),
]


def group_kinds(vocabulary: Vocabulary) -> list[tuple[str, list[tuple[str, str]]]]:
    return [
        (type.label, sorted((k.name, k.label) for k in vocabulary.kinds if k.type == type))
        for type in terms.ItemType
    ]


def _choose(
    label: StrOrPromise, choices: Iterable[terms.Term], *, blank: StrOrPromise = _NO_OPINION
) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=[("", blank), *list_choices(choices)], required=False
    )


def _tick(label: StrOrPromise, choices: Iterable[terms.Term]) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, choices=list_choices(choices), required=False, widget=MultipleChips
    )


def _write(label: StrOrPromise, max_length: int, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=max_length, required=False, **options)


def _list_tags(values: Mapping[str, Any]) -> list[str]:
    lists = (values.get("tags"), values.get("other_tags"))
    return [tag for each in lists if isinstance(each, list) for tag in each]


class ItemForm(PricedForm):
    name = _write(_("Name"), 200, help_text=_("Leave it empty and Wearly names it."))
    kind = forms.ChoiceField(label=_("Kind"), required=False)
    color = _write(_("Colour"), 100, widget=forms.TextInput({"list": "colors"}))
    formality = _choose(_("How dressed up"), terms.Formality)
    tags = _tick(_("Wear it for"), terms.Occasion)
    season = forms.MultipleChoiceField(
        label=_("Seasons"), choices=SEASON_CHOICES, required=False, widget=MultipleChips
    )

    new_kind = _write(_("A kind of your own"), 60, help_text=_("A kimono, a sari, dungarees…"))
    slot = _choose(_("Worn as"), terms.Slot, blank=_("Choose…"))

    pattern = _choose(_("Pattern"), terms.Pattern, blank=_("Not set"))
    style = _choose(_("Style"), terms.Style)
    fit = _choose(_("Fit"), terms.Fit, blank=_("Not set"))
    fabric = _write(_("Fabric"), 100)
    sleeve = _choose(_("Sleeves"), terms.Sleeve)
    neckline = _choose(_("Neckline"), terms.Neckline)
    hem = _choose(_("Hem"), terms.Hem)
    warmth = forms.TypedChoiceField(
        label=_("Warmth"),
        choices=[("", _NO_OPINION), *enumerate(_WARMTH)],
        coerce=int,
        empty_value=None,
        required=False,
    )
    waterproof = forms.NullBooleanField(
        label=_("Waterproof"),
        required=False,
        widget=forms.Select(choices=[("", _NO_OPINION), (True, _("Yes")), (False, _("No"))]),
    )
    wears_between_washes = forms.IntegerField(
        label=_("Wears between washes"),
        min_value=1,
        max_value=terms.MAX_WEARS_BETWEEN_WASHES,
        required=False,
    )
    comfort = _write(_("Comfort"), 200, help_text=_("Such as soft, stretchy or breathable."))
    other_tags = WordListField(label=_("Other tags"), required=False)
    always_worn = forms.BooleanField(
        label=_("I always wear one of these, such as a headscarf"), required=False
    )

    brand = _write(_("Brand"), 100)
    size = _write(_("Size"), 40)
    purchased_on = forms.DateField(label=_("Bought on"), required=False, widget=DateInput)
    source_url = _write(
        _("Link"), 2000, validators=[URLValidator(["http", "https"])], widget=forms.URLInput
    )
    notes = _write(_("Notes"), MAX_NOTES, widget=forms.Textarea({"rows": 3}))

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
        super().__init__(data, initial=self._read_item(described) if described else {})
        self.home_currency = home_currency
        self.colors = sorted(color.name for color in vocabulary.colors)
        # Staff may have switched its kind off, and saving the form must not lose it.
        kind = self.initial.get("kind", "")
        is_offered = not kind or any(each.name == kind for each in vocabulary.kinds)
        own_kind = [] if is_offered else [(kind, kind.capitalize())]
        self._offer("kind", [("", _("Choose…")), *own_kind, *group_kinds(vocabulary)])
        for name in ("pattern", "style", "fit"):
            # The API takes any word here, and opening the form must not lose it.
            choices = dict(self.fields[name].choices)  # type: ignore[attr-defined]
            choices.setdefault(own := self.initial.get(name, ""), own.capitalize())
            self._offer(name, list(choices.items()))
        self.initial["shown"] = json.loads(json.dumps(self.initial, default=str))

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("new_kind") and not self.cleaned_data.get("slot"):
            self.add_error("slot", _("Say where this kind is worn."))
        if len(self.cleaned_data.get("other_tags", ())) > MAX_TAGS:
            self.add_error("other_tags", _("An item can have %d tags at most.") % MAX_TAGS)
        if any(len(tag) > MAX_TAG_LENGTH for tag in self.cleaned_data.get("other_tags", ())):
            self.add_error("other_tags", _("A tag can be %d characters at most.") % MAX_TAG_LENGTH)

    def list_changes(self) -> dict[str, Any]:
        values = self.cleaned_data
        shown = values["shown"] if isinstance(values["shown"], dict) else self.initial
        changed = {name for name in self.fields if self._differs(name, shown)} - {"shown", "slot"}
        changes = {name: values[name] for name in changed - {"new_kind", "other_tags"}}
        if changed & {"tags", "other_tags"}:
            # Only the difference, so that a tag which was added elsewhere meanwhile stays.
            before, now, typed = map(_list_tags, (shown, self.initial, values))
            kept = [tag for tag in now if tag in typed or tag not in before]
            changes["tags"] = list(dict.fromkeys(kept + [e for e in typed if e not in before]))
        if values["new_kind"]:
            changes |= {"kind": values["new_kind"], "slot": values["slot"]}
        return changes

    def _differs(self, name: str, shown: Mapping[str, Any]) -> bool:
        def spell(value: Any) -> Any:
            if isinstance(value, list):
                return sorted(map(str, value))
            is_unticked = value is False and name == "always_worn"
            return "" if value is None or is_unticked else str(value).replace("\r\n", "\n")

        return bool((spell(self.cleaned_data[name]) or "") != (spell(shown.get(name)) or ""))

    def _offer(self, name: str, choices: Any) -> None:
        self.fields[name].choices = choices  # type: ignore[attr-defined]

    def _read_item(self, described: Described) -> dict[str, Any]:
        item, occasions = described.item, set(terms.Occasion)
        stored = {name: getattr(item, name) for name in self.base_fields if hasattr(item, name)}
        return stored | {
            "tags": [str(tag) for tag in described.tags if tag in occasions],
            "other_tags": [tag for tag in described.tags if tag not in occasions],
            "season": [str(season) for season in described.season],
        }
