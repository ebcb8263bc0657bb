"""What waits for the person's eye."""

from accounts.models import Closet
from wardrobe.models import Item
from wardrobe.models.item import AWAITING_PERSON, ItemQuerySet
from wardrobe.queries.items import list_items
from wardrobe.vocabulary.entries import Kind
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import ClassificationStatus

NEXT_BEST_GUESSES = 2


def list_awaiting_review(closet: Closet) -> ItemQuerySet:
    return list_items(closet).filter(classification_status__in=AWAITING_PERSON).order_by("id")


def list_confident(closet: Closet) -> list[Item]:
    """Held only because the person asked to see every photo."""
    held = list_items(closet).filter(classification_status=ClassificationStatus.NEEDS_REVIEW)
    return [item for item in held if item.kind and item.cover and not item.cover.review_reasons]


def list_next_best(item: Item, *, vocabulary: Vocabulary) -> list[Kind]:
    names = [guess["kind"] for guess in item.cover.guesses] if item.cover else []
    kinds = [vocabulary.find_kind(name) for name in names if name != item.kind]
    return [kind for kind in kinds if kind][:NEXT_BEST_GUESSES]
