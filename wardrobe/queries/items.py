"""Finds items, and describes each with its kind's defaults and its pictures."""

import uuid
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Closet, Plan
from accounts.services.plans import Use, find_plan, list_uses
from wardrobe.drawings.drawing import choose_drawing
from wardrobe.models import AWAITING_PERSON, BEING_READ, Item, ItemQuerySet, Photo, Rendition
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vocabulary import terms
from wardrobe.vocabulary.lookup import Kind, Vocabulary, derive_tags
from wardrobe.vocabulary.traits import Trait, list_shown_traits, read_piece
from wearly_lib.signed_links import sign_link

UNKNOWN_COLOR = "#b9b2a7"


def locate_picture(photo: Photo | None, rendition: Rendition) -> str:
    """Only its owner can open it. The version lets a browser keep it until it changes."""
    if photo is None or rendition not in photo.files:
        return ""
    return f"{reverse('picture', args=[photo.uid, rendition.value])}?v={photo.version}"


def sign_picture(photo: Photo | None, rendition: Rendition) -> str:
    if photo is None or rendition not in photo.files:
        return ""
    path = reverse("signed_picture", args=[photo.closet_id, photo.uid, rendition.value])
    return f"{sign_link(path)}&v={photo.version}"


def locate_drawing(kind: Kind, *, hexes: Sequence[str] = (), pattern: str = "") -> str:
    """A drawing says nothing of whose it is, so it needs no sign-in."""
    colors = dict(zip(("color", "accent"), hexes or [UNKNOWN_COLOR], strict=False))
    query = {name: value.removeprefix("#") for name, value in colors.items()}
    if pattern in tuple(terms.Pattern) and pattern != terms.Pattern.SOLID:
        query["pattern"] = pattern
    path = reverse("drawing", args=[choose_drawing(kind=kind.name, slot=kind.slot)])
    return f"{path}?{urlencode(query)}"


@dataclass(frozen=True, kw_only=True)
class Described:
    """An item as people see it. Until its photo has been read it has no kind."""

    item: Item
    kind: Kind | None
    formality: terms.Formality | None
    season: tuple[str, ...]
    tags: tuple[str, ...]
    traits: frozenset[str]

    @property
    def shown_traits(self) -> list[Trait]:
        return [trait for trait in list_shown_traits() if trait.name in self.traits]

    @property
    def absence(self) -> str:
        """Why it is out of the closet, for an outfit or a day that still shows it."""
        if self.item.binned_at:
            return _("In the bin")
        return _("Retired") if self.item.availability == terms.Availability.RETIRED else ""

    @property
    def wash_limit(self) -> int | None:
        """Wears until every one of them needs a wash. With none, they never do."""
        usual = self.kind.wears_between_washes if self.kind else None
        each = self.item.wears_between_washes or usual
        return each and each * (self.item.quantity or 1)

    @property
    def likeness(self) -> Photo | None:
        """The photo that stands for it in outfits, emails and on devices: never one of a person."""
        cover = self.item.cover
        return None if cover and cover.has_person_uncut else cover

    @property
    def thumbnail_url(self) -> str:
        return locate_picture(self.likeness, Rendition.THUMBNAIL) or self.drawing_url

    @property
    def image_url(self) -> str:
        cutout = locate_picture(self.likeness, Rendition.CUTOUT)
        return cutout or locate_picture(self.likeness, Rendition.PICTURE) or self.drawing_url

    @property
    def drawing_url(self) -> str:
        if self.kind is None:
            return ""
        hexes = [color["hex"] for color in self.item.colors if color["hex"]]
        return locate_drawing(self.kind, hexes=hexes, pattern=self.item.pattern)


def list_items(closet: Closet, *, even_in_bin: bool = False) -> ItemQuerySet:
    """Newest first."""
    items = (
        Item.objects.of(closet).select_related("cover").defer("cover__embedding", "cover__meaning")
    )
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
    dress_code = terms.Formality(closet.profile.dress_code) if closet.profile.dress_code else None
    return [_describe(item, vocabulary=vocabulary, dress_code=dress_code) for item in items]


def _describe(
    item: Item, *, vocabulary: Vocabulary, dress_code: terms.Formality | None
) -> Described:
    formality = terms.Formality(item.formality) if item.formality else None
    kind: Kind | None = None
    season: tuple[str, ...] = (terms.Season.ALL,)
    tags: tuple[str, ...] = ()
    traits: frozenset[str] = frozenset()
    if item.type:
        kind = vocabulary.resolve_kind(
            kind=item.kind, name=item.name, type=terms.ItemType(item.type)
        )
        read = read_piece(
            kind=kind,
            type=terms.ItemType(item.type),
            text=f"{item.name} {item.fabric} {item.comfort}",
            color=vocabulary.infer_color(item.color or item.name),
            formality=formality,
            seasons=item.season or (),
            warmth=item.warmth,
            is_linked=bool(item.linked_id),
            overrules=item.traits,
            **{
                name: getattr(item, name)
                for name in ("sleeve", "neckline", "hem", "pattern", "fit")
            },
        )
        formality, traits = read.formality, read.traits
        season, tags = (
            kind.seasons,
            derive_tags(kind=kind, formality=formality, dress_code=dress_code),
        )
    return Described(
        item=item,
        kind=kind,
        formality=formality,
        traits=traits,
        season=tuple(item.season or season),
        tags=tuple(tags if item.tags is None else item.tags),
    )


def measure_usage(closet: Closet) -> tuple[Plan, list[Use]]:
    plan = find_plan(closet)
    return plan, list_uses(closet, plan=plan, items=Item.objects.of(closet).kept().count())
