"""Finds items, and describes each with its kind's defaults filled in."""

import uuid
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet
from wardrobe.models import Item, Rendition
from wardrobe.models.item import AWAITING_PERSON, BEING_READ, ItemQuerySet
from wardrobe.queries.pictures import locate_drawing, locate_picture
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vocabulary.defaults import derive_tags
from wardrobe.vocabulary.entries import Kind
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import Availability, Formality, ItemType, Season


@dataclass(frozen=True, kw_only=True)
class Described:
    """An item as people see it. Until its photo has been read it has no kind."""

    item: Item
    kind: Kind | None
    formality: Formality | None
    season: tuple[str, ...]
    tags: tuple[str, ...]

    @property
    def absence(self) -> str:
        """Why it is out of the closet, for an outfit or a day that still shows it."""
        if self.item.binned_at:
            return _("In the bin")
        return _("Retired") if self.item.availability == Availability.RETIRED else ""

    @property
    def thumbnail_url(self) -> str:
        return self._locate(Rendition.THUMBNAIL) or self.drawing_url

    @property
    def image_url(self) -> str:
        return self._locate(Rendition.CUTOUT) or self._locate(Rendition.PICTURE) or self.drawing_url

    @property
    def drawing_url(self) -> str:
        if self.kind is None:
            return ""
        hexes = [color["hex"] for color in self.item.colors if color["hex"]]
        return locate_drawing(self.kind, hexes=hexes, pattern=self.item.pattern)

    def _locate(self, rendition: Rendition) -> str:
        return locate_picture(self.item.cover, rendition) if self.item.cover else ""


def list_items(closet: Closet, *, even_in_bin: bool = False) -> ItemQuerySet:
    """Newest first."""
    items = Item.objects.of(closet).select_related("cover").defer("cover__embedding")
    return (items if even_in_bin else items.kept()).order_by("-id")


def find_item(closet: Closet, uid: uuid.UUID | str) -> Item:
    return list_items(closet).find(closet, uid)


def find_items(
    closet: Closet,
    uids: Iterable[uuid.UUID | str],
    *,
    field: str = "item_ids",
    even_in_bin: bool = False,
) -> list[Item]:
    """The items in the order given. An id from elsewhere is an error that names `field`."""
    try:
        wanted = list(dict.fromkeys(uuid.UUID(str(uid)) for uid in uids))
    except ValueError:
        raise ValidationError({field: _("An item's id is a UUID.")}) from None
    items = list_items(closet, even_in_bin=even_in_bin).filter(uid__in=wanted)
    found = {item.uid: item for item in items}
    if missing := [str(uid) for uid in wanted if uid not in found]:
        raise ValidationError({field: _("This closet has no item %s.") % missing[0]})
    return [found[uid] for uid in wanted]


def count_awaiting_review(closet: Closet) -> int:
    return list_items(closet).filter(classification_status__in=AWAITING_PERSON).count()


def count_being_read(closet: Closet) -> int:
    """A page that polls asks this before it lists, or it could stop on a list from before."""
    return list_items(closet).filter(classification_status__in=BEING_READ).count()


def describe_item(item: Item) -> Described:
    return describe_items(item.closet, [item])[0]


def describe_items(
    closet: Closet, items: Iterable[Item], *, vocabulary: Vocabulary | None = None
) -> Sequence[Described]:
    vocabulary = vocabulary or load_vocabulary(closet)
    dress_code = Formality(closet.profile.dress_code) if closet.profile.dress_code else None
    return [_describe(item, vocabulary=vocabulary, dress_code=dress_code) for item in items]


def _describe(item: Item, *, vocabulary: Vocabulary, dress_code: Formality | None) -> Described:
    formality = Formality(item.formality) if item.formality else None
    kind: Kind | None = None
    season: tuple[str, ...] = (Season.ALL,)
    tags: tuple[str, ...] = ()
    if item.type:
        kind = vocabulary.resolve_kind(kind=item.kind, name=item.name, type=ItemType(item.type))
        is_for_sport = item.type == ItemType.ACTIVEWEAR
        formality = formality or (Formality.ATHLETIC if is_for_sport else kind.formality)
        season, tags = (
            kind.seasons,
            derive_tags(kind=kind, formality=formality, dress_code=dress_code),
        )
    return Described(
        item=item,
        kind=kind,
        formality=formality,
        season=tuple(item.season or season),
        tags=tuple(tags if item.tags is None else item.tags),
    )
