"""What waits for the person's eye, and the answers that one tap can give."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist

from django.db.models import Q
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise
from PIL import ImageColor

from accounts.models import Closet
from wardrobe.models import AWAITING_PERSON, BEING_READ, Item, ItemQuerySet, Photo
from wardrobe.queries.items import list_items
from wardrobe.vision.findings import Field, ReviewReason
from wardrobe.vocabulary.lookup import Kind, Vocabulary
from wardrobe.vocabulary.terms import ClassificationStatus

NEXT_BEST_GUESSES = 2

_HAS_TWIN = Q(cover__same_as__isnull=False, cover__same_as__binned_at=None)


def list_questions(closet: Closet) -> ItemQuerySet:
    """Held items, and those that may be owned twice. The latter stay in outfits meanwhile."""
    is_held = Q(classification_status__in=AWAITING_PERSON)
    return list_items(closet).filter(is_held | _HAS_TWIN).order_by("id")


def list_twins(closet: Closet) -> ItemQuerySet:
    return list_items(closet).filter(_HAS_TWIN).order_by("id")


def find_offered_twin(photo: Photo) -> Item | None:
    """The item that this may be another picture of, until the person has answered."""
    twin = photo.same_as
    return twin if twin and not twin.binned_at else None


def list_confident(closet: Closet) -> list[Item]:
    """Held only because the person asked to see every photo."""
    held = list_items(closet).filter(classification_status=ClassificationStatus.NEEDS_REVIEW)
    return [
        item
        for item in held.exclude(kind="").filter(cover__same_as=None)
        if item.cover and not item.cover.review_reasons
    ]


def list_worn_together(item: Item) -> list[Item]:
    """The pieces from one photo of a person that still wait, if this is one of them."""
    if not (item.cover and item.awaits_review and ReviewReason.WORN in item.cover.review_reasons):
        return []
    waiting = list_items(item.closet).filter(
        cover__sha256=item.cover.sha256, classification_status__in=(*AWAITING_PERSON, *BEING_READ)
    )
    return list(waiting.exclude(cover__worn_as="").order_by("id"))


def list_next_best(item: Item, *, vocabulary: Vocabulary) -> list[Kind]:
    names = [guess["kind"] for guess in item.cover.guesses] if item.cover else []
    kinds = [vocabulary.find_kind(name) for name in names if name != item.kind]
    return [kind for kind in kinds if kind][:NEXT_BEST_GUESSES]


COLOR_CHOICES = 5
_LABELS = {
    Field.KIND: gettext_lazy("Kind"),
    Field.COLOR: gettext_lazy("Colour"),
    Field.PATTERN: gettext_lazy("Pattern"),
    Field.SLEEVE: gettext_lazy("Sleeves"),
    Field.NECKLINE: gettext_lazy("Neckline"),
    Field.HEM: gettext_lazy("Length"),
    Field.STYLE: gettext_lazy("Style"),
    Field.FORMALITY: gettext_lazy("Formality"),
}


@dataclass(frozen=True, kw_only=True)
class Choice:
    value: str
    label: str
    hex: str = ""


@dataclass(frozen=True, kw_only=True)
class Doubt:
    field: Field
    label: StrOrPromise
    choices: Sequence[Choice]


def list_doubtful_fields(item: Item) -> list[Field]:
    """A doubt ends when the person sets the field. Choosing a kind settles the type too."""
    if item.cover is None:
        return []
    settled = {*item.set_by_person, *([Field.TYPE] if item.is_identified_by_person else [])}
    return [name for name in Field if name in item.cover.doubtful_fields and name not in settled]


def describe_doubts(item: Item, *, vocabulary: Vocabulary) -> list[Doubt]:
    """People choose a kind, never a type, so a doubt about the type is put as one about that."""
    fields = {Field.KIND if name == Field.TYPE else name for name in list_doubtful_fields(item)}
    return [
        Doubt(field=name, label=label, choices=_list_choices(item, name, vocabulary=vocabulary))
        for name, label in _LABELS.items()
        if name in fields
    ]


def _list_choices(item: Item, field: Field, *, vocabulary: Vocabulary) -> list[Choice]:
    """The best guess comes first."""
    if field == Field.COLOR:
        return _list_colors(item, vocabulary=vocabulary)
    if field == Field.KIND:
        kinds = [vocabulary.find_kind(item.kind), *list_next_best(item, vocabulary=vocabulary)]
        return [Choice(value=kind.name, label=kind.label) for kind in kinds if kind]
    guess = item.cover.attributes.get(field) if item.cover else None
    return [_offer(guess["value"])] if guess else []


def _list_colors(item: Item, *, vocabulary: Vocabulary) -> list[Choice]:
    """The colours found, then the nearest shade of each other basic colour: navy beside black."""
    found = item.cover.colors if item.cover else []
    if not found:
        return []
    seen = ImageColor.getrgb(found[0]["hex"])
    choices = [_offer(color["name"], hex=color["hex"]) for color in found]
    basics = {color["basic"] for color in found}
    for color in sorted(
        vocabulary.colors, key=lambda each: dist(seen, ImageColor.getrgb(each.hex))
    ):
        if color.basic not in basics:
            basics.add(color.basic)
            choices.append(_offer(color.name, hex=color.hex))
    return choices[:COLOR_CHOICES]


def _offer(value: str, *, hex: str = "") -> Choice:
    return Choice(value=value, label=value.replace("_", " ").capitalize(), hex=hex)
