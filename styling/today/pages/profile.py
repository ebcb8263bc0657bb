"""The style profile, whose every question can be skipped, and the taste that was learnt."""

import uuid
from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from accounts.access import closet_page
from accounts.models import Closet, Profile, Units
from accounts.zones import list_time_zones
from styling.engine.request import BodyArea, ComfortNeed, Modesty, Request, Runs, load_coloring
from styling.today.models import Rejection
from styling.today.queries.request import build_request, list_unsettled, read_profile
from styling.today.queries.showing import describe_by_id
from styling.today.services import profile as style
from styling.today.services.choices import allow_again
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.items import update_item
from wardrobe.vocabulary.terms import Fit, Hem, Neckline, Sleeve, Style
from wearly_lib.choices import list_choices
from wearly_lib.forms import Chips, CurrencyField, MultipleChips, WordListField, catch_problems
from wearly_lib.toasts import show_toast

_PAGE_SIZE = 40
_QUESTIONS = {
    "sleeve": (gettext_lazy("Sleeves"), tuple(Sleeve)),
    "neckline": (gettext_lazy("Neckline"), tuple(Neckline)),
    "hem": (gettext_lazy("Hem"), tuple(Hem)),
}


def _choose_one(label: StrOrPromise, terms: Iterable[StrEnum], **options: Any) -> forms.ChoiceField:
    choices = [("", gettext_lazy("Skip")), *list_choices(terms)]
    return forms.ChoiceField(label=label, choices=choices, required=False, widget=Chips, **options)


def _choose_any(label: StrOrPromise, terms: Iterable[StrEnum]) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, choices=list_choices(terms), required=False, widget=MultipleChips
    )


class ProfilePart(forms.Form):
    def __init__(self, data: Any, *, profile: Profile) -> None:
        stored = {
            name: getattr(profile, name) for name in self.base_fields if hasattr(profile, name)
        }
        super().__init__(data, initial=stored)

    def list_changes(self) -> dict[str, Any]:
        return self.cleaned_data


class BasicsForm(ProfilePart):
    name = forms.CharField(label=gettext_lazy("Your name"), max_length=100, required=False)
    workdays = forms.TypedMultipleChoiceField(
        label=gettext_lazy("Workdays"),
        choices=list(WEEKDAYS_ABBR.items()),
        coerce=int,
        required=False,
        widget=MultipleChips,
    )
    dress_code = _choose_one(
        gettext_lazy("Dress code at work"),
        style.DRESS_CODES,
        help_text=gettext_lazy("Casual lets jeans into the office."),
    )
    units = forms.ChoiceField(label=gettext_lazy("Units"), choices=Units, widget=Chips)
    timezone = forms.ChoiceField(
        label=gettext_lazy("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in sorted(list_time_zones())],
    )
    currency = CurrencyField()
    review_every_photo = forms.BooleanField(
        label=gettext_lazy("Let me confirm every photo, even when Wearly is sure"), required=False
    )
    shopping_suggestions = forms.BooleanField(
        label=gettext_lazy("Describe a piece to look for when my closet has a gap"), required=False
    )


class FitForm(ProfilePart):
    modesty_preference = _choose_one(
        gettext_lazy("Coverage"),
        Modesty,
        help_text=gettext_lazy(
            "Moderate leaves out sleeveless pieces, low necklines and mini hems. "
            "High also asks for long sleeves and hems below the knee."
        ),
    )
    comfort_needs = _choose_any(gettext_lazy("Comfort"), ComfortNeed)
    preferred_fit = _choose_one(gettext_lazy("The fit you like"), Fit)
    style_goals = _choose_any(gettext_lazy("Styles you are drawn to"), Style)
    highlight_features = _choose_any(gettext_lazy("What you like to show off"), BodyArea)
    balance_areas = _choose_any(gettext_lazy("Where you like a sense of balance"), BodyArea)
    body_shape = forms.CharField(
        label=gettext_lazy("Body shape, in your own words"),
        max_length=60,
        required=False,
        help_text=gettext_lazy("Only ever what you say. Wearly never guesses it from a picture."),
    )
    runs = _choose_one(gettext_lazy("You tend to run"), Runs)
    cold_indoors = forms.BooleanField(
        label=gettext_lazy("It is often cold indoors"), required=False
    )

    def __init__(self, data: Any, *, profile: Profile) -> None:
        super().__init__(data, profile=profile)
        # The API takes any word here, and saving this form must not lose it.
        for name in ("style_goals", "highlight_features", "balance_areas"):
            field: Any = self.fields[name]
            own = {word: word.capitalize() for word in self.initial[name]}
            field.choices = list((dict(field.choices) | own).items())


class ColorsForm(ProfilePart):
    skin_tone = forms.ChoiceField(label=gettext_lazy("Skin tone"), required=False, widget=Chips)
    best = WordListField(label=gettext_lazy("Your best colours"), required=False)
    good = WordListField(label=gettext_lazy("Good colours"), required=False)
    avoid = WordListField(
        label=gettext_lazy("Colours you would rather skip"),
        required=False,
        help_text=gettext_lazy(
            "Separate colours with commas. These are laid over those of the skin tone."
        ),
    )

    def __init__(self, data: Any, *, profile: Profile) -> None:
        super().__init__(data, profile=profile)
        # Staff may have switched its palette off, and saving this form must not lose it.
        names = dict.fromkeys([*(p.name for p in load_vocabulary().palettes), profile.skin_tone])
        tones = [(name, name.capitalize()) for name in names if name]
        self.fields["skin_tone"].choices = [("", gettext_lazy("Skip")), *tones]  # type: ignore[attr-defined]
        self.initial.update(profile.palette or {})

    def list_changes(self) -> dict[str, Any]:
        palette = {part: self.cleaned_data[part] for part in style.PALETTE_PARTS}
        return {"skin_tone": self.cleaned_data["skin_tone"], "palette": palette}


@closet_page("GET", "POST")
def edit_basics(request: HttpRequest, closet: Closet) -> HttpResponse:
    return _edit(request, closet, part=BasicsForm, page="basics")


@closet_page("GET", "POST")
def edit_fit(request: HttpRequest, closet: Closet) -> HttpResponse:
    unsettled = len(list_unsettled(closet)) if closet.profile.modesty_preference else 0
    return _edit(request, closet, part=FitForm, page="fit", unsettled=unsettled)


@closet_page("GET", "POST")
def edit_colors(request: HttpRequest, closet: Closet) -> HttpResponse:
    vocabulary, profile = load_vocabulary(), closet.profile
    asked = Request(
        vocabulary=vocabulary, closet=(), date=profile.today, profile=read_profile(profile)
    )
    coloring = load_coloring(asked)
    swatches = {
        part: list(filter(None, map(vocabulary.find_color, getattr(coloring.palette, part))))
        for part in style.PALETTE_PARTS
        if coloring.is_personal
    }
    return _edit(request, closet, part=ColorsForm, page="colors", swatches=swatches)


@closet_page("GET", "POST")
def show_taste(request: HttpRequest, closet: Closet) -> HttpResponse:
    if request.method == "POST":
        style.reset_taste(closet=closet)
        show_toast(request, _("Wearly starts learning afresh."))
        return redirect("taste")
    bans = Rejection.objects.of(closet).filter(is_permanent=True, item__binned_at=None)
    context = {
        "sentences": build_request(closet, on=closet.profile.today).taste.sentences,
        "bans": bans.select_related("item"),
        "page": "taste",
    }
    return render(request, "styling/today/profile/taste.html", context)


@closet_page("POST")
def lift_ban(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    allow_again(closet=closet, rejection=Rejection.objects.find(closet, uid))
    return redirect("taste")


def _edit(
    request: HttpRequest, closet: Closet, *, part: type[ProfilePart], page: str, **context: Any
) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = part(data, profile=closet.profile)
    if form.is_valid():
        with catch_problems(form):
            style.update_style_profile(closet=closet, changes=form.list_changes())
            show_toast(request, _("Saved."))
            return redirect(request.path)
    return render(
        request, f"styling/today/profile/{page}.html", {"form": form, "page": page, **context}
    )


@closet_page("GET", "POST")
def settle_cuts(request: HttpRequest, closet: Closet) -> HttpResponse:
    unsettled = list_unsettled(closet)
    if request.method == "POST":
        answers: dict[str, dict[str, str]] = {}
        for id, fields in unsettled.items():
            for field in fields:
                if (value := request.POST.get(f"{id}.{field}", "")) in _QUESTIONS[field][1]:
                    answers.setdefault(id, {})[field] = value
        with closet.lock():
            for id, each in describe_by_id(closet, answers).items():
                update_item(item=each.item, changes=answers[id])
        count = len(answers)
        show_toast(request, ngettext("Settled %d piece.", "Settled %d pieces.", count) % count)
        return redirect("settle_cuts")
    described = describe_by_id(closet, list(unsettled)[:_PAGE_SIZE])
    cards = [
        (each, [(field, *_QUESTIONS[field]) for field in unsettled[id]])
        for id, each in described.items()
    ]
    return render(
        request, "styling/today/profile/cuts.html", {"cards": cards, "count": len(unsettled)}
    )
