"""Lets staff curate kinds, colours, palettes and occasion keywords."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from wardrobe.models import ColorRow, KeywordRow, KindRow, PaletteRow, VocabularyRow
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.vocabulary import curate_row, delete_rows
from wardrobe.vocabulary.terms import Occasion, Season
from wearly_lib.choices import list_choices
from wearly_lib.forms import WordListField


def _list_words(**options: Any) -> WordListField:
    widget = forms.Textarea({"rows": 2, "cols": 80})
    return WordListField(required=False, widget=widget, help_text="Separated by commas.", **options)


def _check_colors(names: list[str]) -> None:
    vocabulary = load_vocabulary()
    if unknown := [name for name in names if not vocabulary.find_color(name)]:
        raise forms.ValidationError(f"Add these as colours first: {', '.join(unknown)}.")


class KindForm(forms.ModelForm[KindRow]):
    seasons = forms.MultipleChoiceField(
        choices=list_choices(Season), widget=forms.CheckboxSelectMultiple
    )
    extra_tags = forms.MultipleChoiceField(
        choices=list_choices(Occasion), widget=forms.CheckboxSelectMultiple, required=False
    )
    synonyms = _list_words()
    traits = _list_words()


class ColorForm(forms.ModelForm[ColorRow]):
    synonyms = _list_words()


class PaletteForm(forms.ModelForm[PaletteRow]):
    best = _list_words(validators=[_check_colors])
    good = _list_words(validators=[_check_colors])
    avoid = _list_words(validators=[_check_colors])


class CuratedAdmin(admin.ModelAdmin[Any]):
    search_fields = ["name"]
    ordering = ["name"]

    def get_readonly_fields(
        self, request: HttpRequest, obj: VocabularyRow | None = None
    ) -> list[str]:
        """Items and profiles refer to a row by its name, so a name stays once it is given."""
        return ["curated", *self.search_fields[:1]] if obj else []

    def save_model(self, request: HttpRequest, obj: VocabularyRow, form: Any, change: bool) -> None:
        curate_row(obj)

    def delete_model(self, request: HttpRequest, obj: VocabularyRow) -> None:
        delete_rows([obj])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[VocabularyRow]) -> None:
        delete_rows(queryset)


@admin.register(KindRow)
class KindAdmin(CuratedAdmin):
    form = KindForm
    list_display = ["name", "type", "slot", "formality", "warmth", "enabled", "curated"]
    list_filter = ["type", "slot", "curated"]


@admin.register(ColorRow)
class ColorAdmin(CuratedAdmin):
    form = ColorForm
    list_display = ["name", "hex", "basic", "neutral", "enabled", "curated"]
    list_filter = ["basic", "curated"]


@admin.register(PaletteRow)
class PaletteAdmin(CuratedAdmin):
    form = PaletteForm
    list_display = ["name", "enabled", "curated"]


@admin.register(KeywordRow)
class KeywordAdmin(CuratedAdmin):
    list_display = ["phrase", "occasion", "formality", "priority", "enabled", "curated"]
    list_filter = ["occasion", "curated"]
    search_fields = ["phrase"]
    ordering = ["phrase"]
