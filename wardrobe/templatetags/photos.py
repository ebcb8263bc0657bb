"""Lets a template show a photo, and what there is to say about an item's pictures."""

from dataclasses import dataclass
from datetime import timedelta

from django import template
from django.utils import timezone

from wardrobe.models import Item, Photo, Rendition
from wardrobe.pages.review import Doubt, describe_doubts
from wardrobe.queries.items import Described, describe_item, locate_picture
from wardrobe.queries.photos import find_picture_owner, list_photos
from wardrobe.queries.review import find_offered_twin
from wardrobe.queries.vocabulary import load_vocabulary

# So long an item's page offers to undo a split. The whole picture's own page always does.
_SPLIT_IS_FRESH = timedelta(hours=1)

register = template.Library()
register.filter("picture_owner", find_picture_owner)


@dataclass(frozen=True, kw_only=True)
class Gallery:
    photos: list[Photo]
    doubts: list[Doubt]
    twin: Described | None
    just_split: Photo | None


@register.filter
def locate(photo: Photo, rendition: str) -> str:
    return locate_picture(photo, Rendition(rendition))


@register.simple_tag
def describe_gallery(item: Item) -> Gallery:
    twin = item.cover and find_offered_twin(item.cover)
    photos = list(list_photos(item.closet).filter(item=item))
    fresh = timezone.now() - _SPLIT_IS_FRESH
    parts = [each for each in photos if each == item.cover and each.created_at > fresh]
    return Gallery(
        photos=photos,
        just_split=next(
            (each for each in photos for part in parts if part.is_cut_from(each)), None
        ),
        doubts=describe_doubts(item, vocabulary=load_vocabulary(item.closet)),
        twin=describe_item(twin) if twin else None,
    )
