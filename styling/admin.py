"""Lets staff curate the shared vocabulary. It is here because its checks ask the engine."""

import re
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.forms.models import construct_instance
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from styling.engine import reading
from styling.engine.pieces import FORMALITY_RANKS
from styling.engine.purpose import find_refusal
from styling.engine.wording import find_forbidden_words, render
from wardrobe.models import (
    ColorRow,
    Item,
    KeywordRow,
    KindRow,
    PaletteRow,
    SituationRow,
    VocabularyRow,
)
from wardrobe.queries.vocabulary import load_vocabulary, read_entry
from wardrobe.services.items import SLOTS_BY_TYPE
from wardrobe.services.vocabulary import curate_row, delete_row, find_shipped_entry, restore_row
from wardrobe.vocabulary import lookup, terms
from wardrobe.vocabulary.descriptions import read_description
from wardrobe.vocabulary.situations import DRESS_CODE_PRIORITY, HINT, Keyword, split_need
from wardrobe.vocabulary.terms import Formality, ItemType, Occasion, Season, Slot
from wardrobe.vocabulary.traits import list_known_traits
from wearly_lib.admin_pages import show_admin_page
from wearly_lib.choices import list_choices
from wearly_lib.forms import WordListField

# A field's name, and a sentence about it.
Problems = Iterator[tuple[str, str]]

MAX_SYNONYMS = 100
MAX_WORD_LENGTH = 60
MAX_TRIAL_LENGTH = 500
PRIORITIES = range(HINT - 1, DRESS_CODE_PRIORITY + 1)

_PLAIN_WORDS = re.compile(r"(?:[^\W_]|[ '’&.-])+")


def check_kind(row: KindRow) -> Problems:
    if row.pk and not row.enabled:
        yield from _check_kind_can_go(row)
        return
    yield from _check_words(row)
    yield from _check_wording("label", row.label)
    slots = SLOTS_BY_TYPE[ItemType(row.type)]
    if not row.pk and row.slot not in slots and "filed_anywhere" not in row.traits:
        problem = _("A kind of type %(type)s is worn as one of: %(slots)s.")
        yield "slot", problem % {"type": row.type, "slots": ", ".join(sorted(slots))}
    if Season.ALL in row.seasons and len(row.seasons) > 1:
        yield "seasons", _("Choose either All or single seasons.")
    garments = [
        kind for kind in lookup.load_shipped_vocabulary().kinds if kind.slot != Slot.ACCESSORY
    ]
    misplaced = set(row.traits).difference(*(kind.traits for kind in garments))
    if misplaced and row.slot != Slot.ACCESSORY:
        yield "traits", _("Only an accessory can be: %s.") % ", ".join(sorted(misplaced))


def check_color(row: ColorRow) -> Problems:
    if row.enabled or not row.pk:
        yield from _check_words(row)
    before = load_vocabulary()
    others = [color for color in before.colors if color.name != row.name]
    after = replace(
        before, colors=(*others, *([read_entry(row, lookup.Color)] if row.enabled else ()))
    )
    for basic in {each.basic for each in before.colors} - {each.basic for each in after.colors}:
        problem = _("This is the last shade of %s, and photos need one to be named by.")
        yield "basic" if row.enabled else "enabled", problem % basic
    for palette in before.palettes:
        for name in (*palette.best, *palette.good, *palette.avoid):
            if before.find_color(name) and not after.find_color(name):
                problem = _("The palette “%(palette)s” uses “%(name)s”. Take it out there first.")
                field = "synonyms" if row.enabled else "enabled"
                yield field, problem % {"palette": palette.name, "name": name}


def check_palette(row: PaletteRow) -> Problems:
    if not row.pk:
        yield from _check_wording("name", row.name)
        if terms.fold(row.name) in map(
            terms.fold, PaletteRow.objects.values_list("name", flat=True)
        ):
            yield "name", _("There is already a palette for “%s”.") % row.name
    elif not row.enabled:
        return
    if not row.best:
        yield "best", _("Name at least one colour.")
    vocabulary = load_vocabulary()
    places: dict[lookup.Color, str] = {}
    for part in ("best", "good", "avoid"):
        names = getattr(row, part)
        if unknown := [name for name in names if not vocabulary.find_color(name)]:
            yield part, _("Add these as colours first: %s.") % ", ".join(unknown)
        for color in filter(None, map(vocabulary.find_color, names)):
            if places.setdefault(color, part) != part:
                problem = _("“%(name)s” is already under %(part)s.")
                yield part, problem % {"name": color.name, "part": places[color]}


def _check_kind_can_go(row: KindRow) -> Problems:
    """Its items will be taken for another kind, which must be worn in the same place."""
    if any(row.name == name for name, _slot in lookup.PLAIN_KINDS.values()):
        yield "enabled", _("Items of no known kind fall back on “%s”, so it stays on.") % row.name
        return
    before = load_vocabulary()
    after = replace(before, kinds=tuple(kind for kind in before.kinds if kind.name != row.name))
    heir = after.resolve_kind(kind=row.name, name="", type=ItemType(row.type))
    is_on = len(after.kinds) < len(before.kinds)
    if is_on and heir.slot != row.slot and Item.objects.filter(kind=row.name).exists():
        problem = _("People own this kind. Without it, theirs would be worn as “%s”.")
        yield "enabled", problem % heir.name


def _check_words(row: KindRow | ColorRow) -> Problems:
    """A word belongs to one row, even a row that is off: items may still carry its name."""
    if len(row.synonyms) > MAX_SYNONYMS:
        yield "synonyms", _("Give %d synonyms at most.") % MAX_SYNONYMS
        return
    others = type(row).objects.exclude(name=row.name) if row.pk else type(row).objects.all()
    owners = {
        terms.fold(word): each.name for each in others for word in (each.name, *each.synonyms)
    }
    words = [("synonyms", word) for word in row.synonyms]
    for field, word in words if row.pk else [("name", row.name), *words]:
        yield from _check_wording(field, word)
        if len(terms.split_words(word)) > lookup.LONGEST_NAME_IN_WORDS:
            problem = _("“%(word)s” would never be spotted: use %(most)d words at most.")
            yield field, problem % {"word": word, "most": lookup.LONGEST_NAME_IN_WORDS}
        if owner := owners.get(terms.fold(word)):
            problem = _("“%(word)s” already means “%(owner)s”.")
            yield field, problem % {"word": word, "owner": owner}


def _check_wording(field: str, text: str) -> Problems:
    """These words end up in the names of people's items, and in the engine's sentences."""
    if len(text) > MAX_WORD_LENGTH:
        yield field, _("A word or phrase can be %d characters at most.") % MAX_WORD_LENGTH
    elif not (terms.fold(text) and _PLAIN_WORDS.fullmatch(text)):
        yield field, _("Write “%s” in letters and digits, with spaces or hyphens.") % text
    elif unkind := find_forbidden_words(text):
        yield field, _("Wearly speaks kindly of bodies, and never says “%s”.") % unkind[0]


_EVERYDAY = (Formality.CASUAL, Formality.SMART_CASUAL, Formality.BUSINESS)
# Outside these, the occasion would ask for one set of clothes and the formality for another.
_FORMALITIES: Mapping[Occasion, tuple[Formality, ...]] = {
    Occasion.WORK: (*_EVERYDAY, Formality.FORMAL),
    Occasion.CASUAL: (Formality.ATHLETIC, *_EVERYDAY),
    Occasion.DINNER: (*_EVERYDAY, Formality.FORMAL),
    Occasion.GYM: (Formality.ATHLETIC,),
    Occasion.FORMAL: (Formality.SMART_CASUAL, Formality.BUSINESS, Formality.FORMAL),
}
_SMALL_WORDS = reading.FILLERS | reading.NEGATIONS | reading.ASIDES


_DESCRIBING = ("needs", "takes", "prefers", "avoids", "never", "allows")


def check_situation(row: SituationRow) -> Problems:
    if row.name in tuple(Occasion) and not (row.enabled and row.occasion == row.name):
        problem = _("Wearly asks people to answer “%s”, so it stays on and keeps its meaning.")
        yield "occasion" if row.enabled else "enabled", problem % row.name
    if row.pk and not row.enabled:
        return
    yield from _check_wording("label", row.label) if row.pk else _check_wording("name", row.name)
    for field in ("gist", "why", "needs", "takes"):
        if unkind := find_forbidden_words(str(getattr(row, field))):
            yield field, _("Wearly speaks kindly of bodies, and never says “%s”.") % unkind[0]
    ranks = [FORMALITY_RANKS.get(Formality(e), -1) for e in (row.least, row.formality, row.most)]
    if row.formality not in (fitting := _FORMALITIES[Occasion(row.occasion)]):
        names = ", ".join(each.label.lower() for each in fitting)
        problem = _("For %(occasion)s, choose one of: %(names)s.")
        yield "formality", problem % {"occasion": row.occasion, "names": names}
    elif ranks != sorted(ranks) or min(ranks) < 0:
        yield "least", _("The formality must lie between the least and the most.")
    yield from _check_demands(row)


def _check_demands(row: SituationRow) -> Problems:
    known = list_known_traits(load_vocabulary())
    for field in _DESCRIBING:
        for line in getattr(row, field):
            descriptions = split_need(line)[1:] if field in ("needs", "takes") else [line]
            words = frozenset().union(*(read_description(each).words for each in descriptions))
            if unknown := sorted(words - known):
                yield (
                    field,
                    _("No piece can be “%s”. Use a kind, a colour or a trait.") % unknown[0],
                )
    for name, _colon, cues in (turn.partition(": ") for turn in row.turns):
        if not terms.fold(cues):
            yield "turns", _("Say which words make it “%s”, after a colon.") % name
        elif not SituationRow.objects.filter(name=name).exists():
            yield "turns", _("There is no situation “%s”.") % name


def check_keyword(row: KeywordRow) -> Problems:
    if not row.pk:
        yield from _check_phrase(row)
    if row.phrase in tuple(Occasion) and not (row.enabled and row.situation == row.phrase):
        problem = _("Wearly asks people to answer “%s”, so it stays on and keeps its meaning.")
        yield "situation" if row.enabled else "enabled", problem % row.phrase
    if row.pk and not row.enabled:
        return
    if row.priority not in PRIORITIES:
        limits = {"low": PRIORITIES[0], "high": PRIORITIES[-1]}
        yield "priority", _("Choose a priority from %(low)d to %(high)d.") % limits


def _check_phrase(row: KeywordRow) -> Problems:
    stems, most = terms.split_stems(row.phrase), reading.LONGEST_PHRASE_IN_WORDS
    phrases = KeywordRow.objects.values_list("phrase", flat=True)
    if not stems:
        yield "phrase", _("A keyword needs at least one letter or digit.")
    elif len(stems) > most:
        yield "phrase", _("A keyword can be %d words at most.") % most
    elif twin := next((each for each in phrases if terms.split_stems(each) == stems), None):
        yield "phrase", _("This reads the same as the keyword “%s”. Edit that one.") % twin
    elif _SMALL_WORDS.issuperset(stems):
        yield "phrase", _("These words are in too many sentences to name an occasion.")
    elif not _can_match(read_entry(row, Keyword)):
        problem = _("It would never match: words such as “then” and “cancelled” are read first.")
        yield "phrase", problem


def _can_match(keyword: Keyword) -> bool:
    alone = replace(load_vocabulary(), keywords=(keyword,))
    found = reading.read_situation(keyword.phrase, alone)
    return bool(found and found.phrase == keyword.phrase)


def _list_words() -> WordListField:
    widget = forms.Textarea({"rows": 2, "cols": 80})
    return WordListField(
        required=False, widget=widget, help_text=gettext_lazy("Separated by commas.")
    )


def _tick_some(choices: Any, **options: Any) -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple({"class": "ticks"})
    return forms.MultipleChoiceField(choices=choices, widget=widget, **options)


def _list_traits() -> list[tuple[str, str]]:
    """A trait means something only if a rule reads it, and each of those ships on some kind."""
    traits = {trait for kind in lookup.load_shipped_vocabulary().kinds for trait in kind.traits}
    return [(trait, trait.replace("_", " ").capitalize()) for trait in sorted(traits)]


class CheckedForm(forms.ModelForm[Any]):
    """Checks the row as it would be saved, once each field is good by itself."""

    find_problems: Callable[[Any], Problems]

    def clean(self) -> None:
        super().clean()
        values = self.cleaned_data
        for name in values.keys() & {"name", "phrase"}:
            values[name] = " ".join(values[name].lower().split())
        # Boxes come back in the order in which they are shown, which is no edit.
        for name in values.keys() - set(self.changed_data):
            if isinstance(self.fields[name], forms.MultipleChoiceField):
                values[name] = getattr(self.instance, name)
        if not self.errors:
            row = construct_instance(self, copy(self.instance))
            for name, problem in list(self.find_problems(row)):
                self.add_error(name if name in self.fields else None, problem)


class KindForm(CheckedForm):
    seasons = _tick_some(list_choices(Season))
    extra_tags = _tick_some(
        list_choices(Occasion),
        required=False,
        help_text=gettext_lazy("Occasions beyond those that the formality brings."),
    )
    traits = _tick_some(
        _list_traits, required=False, help_text=gettext_lazy("Facts that rules read.")
    )
    synonyms = _list_words()
    wears_between_washes = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=terms.MAX_WEARS_BETWEEN_WASHES,
        help_text=gettext_lazy("Leave it empty for what is never washed."),
    )
    find_problems = staticmethod(check_kind)


class ColorForm(CheckedForm):
    synonyms = _list_words()
    find_problems = staticmethod(check_color)


class PaletteForm(CheckedForm):
    best = _list_words()
    good = _list_words()
    avoid = _list_words()
    find_problems = staticmethod(check_palette)


class LinesField(forms.CharField):
    widget = forms.Textarea({"rows": 4, "cols": 80})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        lines = (" ".join(line.split()) for line in (super().to_python(value) or "").splitlines())
        return list(filter(None, lines))


def _list_lines(help_text: StrOrPromise) -> LinesField:
    return LinesField(required=False, help_text=help_text)


class SituationForm(CheckedForm):
    needs = _list_lines(gettext_lazy("One to a line, as in “something dark: dark + main”."))
    takes = _list_lines(
        gettext_lazy("Like needs, but never a gap: “a tie: tie if not womenswear”.")
    )
    prefers = _list_lines(gettext_lazy("One to a line. “+” means and, and “|” means or."))
    avoids = _list_lines(gettext_lazy("Worn only when nothing else is left."))
    never = _list_lines(gettext_lazy("Not worn at all."))
    allows = _list_lines(gettext_lazy("Specialist kit, and pieces outside its range of formality."))
    turns = _list_lines(gettext_lazy("Words that make it another, as in “beach wedding: beach”."))
    find_problems = staticmethod(check_situation)


class KeywordForm(CheckedForm):
    situation = forms.ChoiceField(
        choices=lambda: list(SituationRow.objects.order_by("name").values_list("name", "name"))
    )
    find_problems = staticmethod(check_keyword)


_SWATCH = (
    '<svg class="swatch" viewBox="0 0 1 1" role="img">'
    '<title>{}</title><rect width="1" height="1" fill="{}"/></svg>'
)
_HELP = {
    "enabled": gettext_lazy(
        "Untick it to take the row out of use. One that staff added can then be deleted."
    ),
    "label": gettext_lazy(
        "As it reads in a list, such as “T-shirt”, or for a situation after “for”."
    ),
    "slot": gettext_lazy("Where it is worn. The name, type and slot cannot be changed once saved."),
    "warmth": gettext_lazy("From 0, a vest, to 5, a parka."),
    "hex": gettext_lazy("Such as #1f2a44."),
    "neutral": gettext_lazy("Goes with any other colour."),
    "priority": gettext_lazy(
        "From -2, weaker than a hint, to 6, a stated dress code. The higher wins."
    ),
    "least": gettext_lazy("The most relaxed that a piece can be."),
    "most": gettext_lazy("The most dressed up that a piece can be."),
    "gist": gettext_lazy("As in “A funeral, so dark and plain”."),
    "why": gettext_lazy("One sentence, for the trail."),
}


class CuratedAdmin(admin.ModelAdmin[Any]):
    search_fields = ["name"]
    ordering = ["name"]
    actions = ["restore"]
    # People's items and profiles rest on these, so they stay once they are given.
    settled_fields = ["name"]

    def get_readonly_fields(
        self, request: HttpRequest, obj: VocabularyRow | None = None
    ) -> list[str]:
        return self.settled_fields if obj else []

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        return super().get_form(request, obj, change, help_texts=_HELP, **options)

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions = super().get_actions(request)
        actions.pop("delete_selected", None)
        return actions

    def has_delete_permission(self, request: HttpRequest, obj: VocabularyRow | None = None) -> bool:
        """Switching a row off is what gets checked. A shipped row would only come back."""
        is_kept = obj and (obj.enabled or find_shipped_entry(obj))
        return not is_kept and super().has_delete_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: VocabularyRow, form: Any, change: bool) -> None:
        curate_row(obj)

    def delete_model(self, request: HttpRequest, obj: VocabularyRow) -> None:
        delete_row(obj)

    @admin.action(description=gettext_lazy("Put back as shipped"), permissions=["change"])
    def restore(self, request: HttpRequest, rows: QuerySet[VocabularyRow]) -> None:
        restored = [row for row in rows.filter(curated=True) if restore_row(row)]
        for row in restored:
            self.log_change(request, row, "Put back as shipped.")
        text = ngettext("%d row was put back.", "%d rows were put back.", len(restored))
        self.message_user(request, text % len(restored))


@admin.register(KindRow)
class KindAdmin(CuratedAdmin):
    form = KindForm
    list_display = ["name", "type", "slot", "formality", "warmth", "enabled", "curated"]
    list_filter = ["type", "slot", "enabled", "curated"]
    search_fields = ["name", "synonyms"]
    settled_fields = ["name", "type", "slot"]
    fieldsets = [
        (None, {"fields": ["name", "label", "type", "slot", "synonyms", "enabled"]}),
        (
            gettext_lazy("Until an item’s owner says otherwise"),
            {
                "fields": [
                    *("formality", "extra_tags", "warmth", "seasons", "wears_between_washes"),
                    *("style", "sleeve", "neckline", "hem", "waterproof", "traits"),
                ]
            },
        ),
    ]


@admin.register(ColorRow)
class ColorAdmin(CuratedAdmin):
    form = ColorForm
    list_display = ["name", "swatch", "hex", "basic", "neutral", "enabled", "curated"]
    list_filter = ["basic", "enabled", "curated"]
    search_fields = ["name", "synonyms"]
    fields = ["name", "hex", "basic", "family", "neutral", "synonyms", "enabled"]

    @admin.display(description=gettext_lazy("Swatch"))
    def swatch(self, row: ColorRow) -> str:
        return format_html(_SWATCH, row.name, row.hex)


@admin.register(PaletteRow)
class PaletteAdmin(CuratedAdmin):
    form = PaletteForm
    list_display = ["name", "swatches", "enabled", "curated"]
    fields = ["name", "best", "good", "avoid", "enabled"]

    @admin.display(description=gettext_lazy("Best"))
    def swatches(self, row: PaletteRow) -> str:
        colors = filter(None, map(load_vocabulary().find_color, row.best))
        return format_html_join(" ", _SWATCH, ((color.name, color.hex) for color in colors))


@admin.register(SituationRow)
class SituationAdmin(CuratedAdmin):
    form = SituationForm
    list_display = ["name", "occasion", "formality", "setting", "enabled", "curated"]
    list_filter = ["occasion", "setting", "enabled", "curated"]
    fields = [
        *("name", "label", "occasion", "formality", "least", "most", "setting", "gist", "why"),
        *(*_DESCRIBING, "turns", "enabled"),
    ]


class TrialForm(forms.Form):
    phrase = forms.CharField(max_length=MAX_TRIAL_LENGTH, required=False)


@admin.register(KeywordRow)
class KeywordAdmin(CuratedAdmin):
    form = KeywordForm
    change_list_template = "admin/keywords.html"
    list_display = ["phrase", "situation", "priority", "enabled", "curated"]
    list_filter = ["situation", "enabled", "curated"]
    search_fields = ["phrase"]
    ordering = ["phrase"]
    settled_fields = ["phrase"]
    fields = ["phrase", "situation", "priority", "enabled"]

    def get_urls(self) -> list[URLPattern]:
        trial = path("try/", self.admin_site.admin_view(self.try_phrase), name="try_phrase")
        return [trial, *super().get_urls()]

    def try_phrase(self, request: HttpRequest) -> HttpResponse:
        """Reads it as Today would, for someone with no dress code."""
        form = TrialForm(request.GET)
        phrase = form.cleaned_data["phrase"] if form.is_valid() else ""
        found, refusal = reading.read_situation(phrase, load_vocabulary()), find_refusal(phrase)
        context = {
            "title": _("Try a phrase"),
            "form": form,
            "phrase": phrase,
            "refusal": refusal and render(refusal),
            "reading": found,
            "situation": found and SituationRow.objects.filter(name=found.situation.name).first(),
            "keyword": found and KeywordRow.objects.filter(phrase=found.phrase).first(),
        }
        return show_admin_page(self, request, "admin/try_phrase.html", context)
