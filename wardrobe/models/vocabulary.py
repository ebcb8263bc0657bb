"""The vocabulary as tables that staff curate, and the kinds that people add for themselves."""

import uuid

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models

from accounts.models import SyncedRow
from wardrobe.vocabulary import terms
from wearly_lib.choices import list_choices


class VocabularyRevision(models.Model):
    """One row. Its token changes with any edit, which tells every process to read again."""

    token = models.UUIDField(default=uuid.uuid4)

    def __str__(self) -> str:
        return str(self.token)


class VocabularyRow(models.Model):
    """Apart from these two, a row's fields are those of its entry in `wardrobe.vocabulary`."""

    enabled = models.BooleanField(
        default=True, help_text="Switch a shipped row off here. Deleted, it would come back."
    )
    curated = models.BooleanField(
        default=False, editable=False, help_text="Edited by staff, so upgrades leave it alone."
    )

    class Meta:
        abstract = True


class KindRow(VocabularyRow):
    name = models.CharField(max_length=60, unique=True)
    label = models.CharField(max_length=60)
    type = models.CharField(max_length=20, choices=list_choices(terms.ItemType))
    slot = models.CharField(max_length=20, choices=list_choices(terms.Slot))
    formality = models.CharField(max_length=20, choices=list_choices(terms.Formality))
    warmth = models.PositiveSmallIntegerField(
        default=2, validators=[MaxValueValidator(terms.MAX_WARMTH)]
    )
    seasons = models.JSONField(default=list)
    wears_between_washes = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1)]
    )
    extra_tags = models.JSONField(default=list, blank=True)
    synonyms = models.JSONField(default=list, blank=True)
    style = models.CharField(max_length=20, blank=True, choices=list_choices(terms.Style))
    sleeve = models.CharField(max_length=20, blank=True, choices=list_choices(terms.Sleeve))
    neckline = models.CharField(max_length=20, blank=True, choices=list_choices(terms.Neckline))
    hem = models.CharField(max_length=20, blank=True, choices=list_choices(terms.Hem))
    waterproof = models.BooleanField(default=False)
    traits = models.JSONField(default=list, blank=True)

    class Meta:
        verbose_name = "kind"

    def __str__(self) -> str:
        return self.name


class ColorRow(VocabularyRow):
    name = models.CharField(max_length=60, unique=True)
    hex = models.CharField(
        max_length=7, validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", "Write it as #1f2a44.")]
    )
    basic = models.CharField(max_length=20, choices=list_choices(terms.BasicColor))
    family = models.CharField(max_length=20, choices=list_choices(terms.ColorFamily))
    neutral = models.BooleanField(default=False)
    synonyms = models.JSONField(default=list, blank=True)

    class Meta:
        verbose_name = "colour"

    def __str__(self) -> str:
        return self.name


class PaletteRow(VocabularyRow):
    name = models.CharField("skin tone", max_length=60, unique=True)
    best = models.JSONField(default=list, blank=True)
    good = models.JSONField(default=list, blank=True)
    avoid = models.JSONField(default=list, blank=True)

    class Meta:
        verbose_name = "palette"

    def __str__(self) -> str:
        return self.name


class KeywordRow(VocabularyRow):
    phrase = models.CharField(max_length=100, unique=True)
    occasion = models.CharField(max_length=20, choices=list_choices(terms.Occasion))
    formality = models.CharField(max_length=20, choices=list_choices(terms.Formality))
    priority = models.SmallIntegerField(default=0, help_text="The higher one wins a tie.")
    comfort = models.BooleanField(default=False, help_text="Leans to comfortable pieces.")

    class Meta:
        verbose_name = "occasion keyword"

    def __str__(self) -> str:
        return self.phrase


class CustomKind(SyncedRow):
    """A kind that only one closet knows, such as a kimono."""

    name = models.CharField(max_length=60)
    type = models.CharField(max_length=20, choices=list_choices(terms.ItemType))
    slot = models.CharField(max_length=20, choices=list_choices(terms.Slot))

    class Meta(SyncedRow.Meta):
        constraints = [
            *SyncedRow.Meta.constraints,
            models.UniqueConstraint(fields=["closet", "name"], name="wardrobe_customkind_name"),
        ]

    def __str__(self) -> str:
        return self.name
