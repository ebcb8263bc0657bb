"""Words a photo's doubts for the review and item pages."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from wardrobe.models import Item
from wardrobe.queries.doubts import Choice, list_choices, list_doubtful_fields
from wardrobe.vision.findings import Field, ReviewReason
from wardrobe.vocabulary.lookup import Vocabulary

_LABELS = {
    Field.KIND: _("Kind"),
    Field.COLOR: _("Colour"),
    Field.PATTERN: _("Pattern"),
    Field.SLEEVE: _("Sleeves"),
    Field.STYLE: _("Style"),
    Field.FORMALITY: _("Formality"),
}
_WHY_HELD = {
    ReviewReason.NO_MODEL: _(
        "Recognition is not ready yet. Say what this is, or leave it and Wearly will catch up."
    ),
    ReviewReason.UNFAMILIAR: _("This is unlike the clothes that Wearly knows."),
    ReviewReason.UNSURE_TYPE: _("Wearly is not sure what this is."),
    ReviewReason.DOUBTFUL_CUTOUT: _("The cut-out may have missed something."),
}


@dataclass(frozen=True, kw_only=True)
class Doubt:
    field: Field
    label: StrOrPromise
    choices: Sequence[Choice]


def describe_doubts(item: Item, *, vocabulary: Vocabulary) -> list[Doubt]:
    """People choose a kind, never a type, so a doubt about the type is put as one about that."""
    fields = {Field.KIND if name == Field.TYPE else name for name in list_doubtful_fields(item)}
    return [
        Doubt(
            field=name, label=label, choices=list_choices(item, field=name, vocabulary=vocabulary)
        )
        for name, label in _LABELS.items()
        if name in fields
    ]


def explain_hold(item: Item) -> StrOrPromise:
    """The weightiest reason why the item waits in review."""
    reasons = item.cover.review_reasons if item.cover else []
    return next((text for reason, text in _WHY_HELD.items() if reason in reasons), "")
