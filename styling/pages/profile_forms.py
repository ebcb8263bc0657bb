"""The questions of the style profile. Every one can be skipped."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from django import forms
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Profile, Units
from accounts.zones import list_time_zones
from styling import engine
from styling.services.profile import DRESS_CODES, PALETTE_PARTS
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import Fit, Style
from wearly_lib.choices import list_choices
from wearly_lib.forms import Chips, CurrencyField, MultipleChips, WordListField


def _choose_one(label: StrOrPromise, terms: Iterable[StrEnum], **options: Any) -> forms.ChoiceField:
    choices = [("", _("Skip")), *list_choices(terms)]
    return forms.ChoiceField(label=label, choices=choices, required=False, widget=Chips, **options)


def _choose_any(label: StrOrPromise, terms: Iterable[StrEnum]) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, choices=list_choices(terms), required=False, widget=MultipleChips
    )


class ProfilePart(forms.Form):
    def __init__(self, data: Any, *, profile: Profile, vocabulary: Vocabulary) -> None:
        stored = {
            name: getattr(profile, name) for name in self.base_fields if hasattr(profile, name)
        }
        super().__init__(data, initial=stored)

    def list_changes(self) -> dict[str, Any]:
        return self.cleaned_data


class BasicsForm(ProfilePart):
    name = forms.CharField(label=_("Your name"), max_length=100, required=False)
    workdays = forms.TypedMultipleChoiceField(
        label=_("Workdays"),
        choices=list(WEEKDAYS_ABBR.items()),
        coerce=int,
        required=False,
        widget=MultipleChips,
    )
    dress_code = _choose_one(
        _("Dress code at work"), DRESS_CODES, help_text=_("Casual lets jeans into the office.")
    )
    units = forms.ChoiceField(label=_("Units"), choices=Units, widget=Chips)
    timezone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in sorted(list_time_zones())],
    )
    currency = CurrencyField()
    review_every_photo = forms.BooleanField(
        label=_("Let me confirm every photo, even when Wearly is sure"), required=False
    )
    shopping_suggestions = forms.BooleanField(
        label=_("Describe a piece to look for when my closet has a gap"), required=False
    )


class FitForm(ProfilePart):
    modesty_preference = _choose_one(
        _("Coverage"),
        engine.Modesty,
        help_text=_(
            "Moderate leaves out sleeveless pieces, low necklines and mini hems. "
            "High also asks for long sleeves and hems below the knee."
        ),
    )
    comfort_needs = _choose_any(_("Comfort"), engine.ComfortNeed)
    preferred_fit = _choose_one(_("The fit you like"), Fit)
    style_goals = _choose_any(_("Styles you are drawn to"), Style)
    highlight_features = _choose_any(_("What you like to show off"), engine.BodyArea)
    balance_areas = _choose_any(_("Where you like a sense of balance"), engine.BodyArea)
    body_shape = forms.CharField(
        label=_("Body shape, in your own words"),
        max_length=60,
        required=False,
        help_text=_("Only ever what you say. Wearly never guesses it from a picture."),
    )
    runs = _choose_one(_("You tend to run"), engine.Runs)
    cold_indoors = forms.BooleanField(label=_("It is often cold indoors"), required=False)

    def __init__(self, data: Any, *, profile: Profile, vocabulary: Vocabulary) -> None:
        super().__init__(data, profile=profile, vocabulary=vocabulary)
        # The API takes any word here, and saving this form must not lose it.
        for name in ("style_goals", "highlight_features", "balance_areas"):
            field: Any = self.fields[name]
            own = {word: word.capitalize() for word in self.initial[name]}
            field.choices = list((dict(field.choices) | own).items())


class ColorsForm(ProfilePart):
    skin_tone = forms.ChoiceField(label=_("Skin tone"), required=False, widget=Chips)
    best = WordListField(label=_("Your best colours"), required=False)
    good = WordListField(label=_("Good colours"), required=False)
    avoid = WordListField(
        label=_("Colours you would rather skip"),
        required=False,
        help_text=_("Separate colours with commas. Your own lists replace those of the skin tone."),
    )

    def __init__(self, data: Any, *, profile: Profile, vocabulary: Vocabulary) -> None:
        super().__init__(data, profile=profile, vocabulary=vocabulary)
        # Staff may have switched its palette off, and saving this form must not lose it.
        names = dict.fromkeys([*(each.name for each in vocabulary.palettes), profile.skin_tone])
        tones = [(name, name.capitalize()) for name in names if name]
        self.fields["skin_tone"].choices = [("", _("Skip")), *tones]  # type: ignore[attr-defined]
        self.initial.update(profile.palette or {})

    def list_changes(self) -> dict[str, Any]:
        palette = {part: self.cleaned_data[part] for part in PALETTE_PARTS}
        return {"skin_tone": self.cleaned_data["skin_tone"], "palette": palette}
