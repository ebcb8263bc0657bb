"""What waits for the person's eye."""

from django.db.models import Q

from accounts.models import Closet
from wardrobe.models import Item, Photo
from wardrobe.models.item import AWAITING_PERSON, ItemQuerySet
from wardrobe.queries.items import list_items
from wardrobe.vocabulary.entries import Kind
from wardrobe.vocabulary.lookup import Vocabulary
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


def list_next_best(item: Item, *, vocabulary: Vocabulary) -> list[Kind]:
    names = [guess["kind"] for guess in item.cover.guesses] if item.cover else []
    kinds = [vocabulary.find_kind(name) for name in names if name != item.kind]
    return [kind for kind in kinds if kind][:NEXT_BEST_GUESSES]
