"""Lets a template show a photo, and what there is to say about an item's pictures."""

from dataclasses import dataclass

from django import template

from wardrobe.models import Item, Photo, Rendition
from wardrobe.pages.doubts import Doubt, describe_doubts
from wardrobe.queries.items import Described, describe_item
from wardrobe.queries.photos import list_photos
from wardrobe.queries.pictures import locate_picture
from wardrobe.queries.review import find_offered_twin
from wardrobe.queries.vocabulary import load_vocabulary

register = template.Library()


@dataclass(frozen=True, kw_only=True)
class Gallery:
    photos: list[Photo]
    doubts: list[Doubt]
    twin: Described | None


@register.filter
def locate(photo: Photo, rendition: str) -> str:
    return locate_picture(photo, Rendition(rendition))


@register.simple_tag
def describe_gallery(item: Item) -> Gallery:
    twin = item.cover and find_offered_twin(item.cover)
    return Gallery(
        photos=list(list_photos(item.closet).filter(item=item)),
        doubts=describe_doubts(item, vocabulary=load_vocabulary(item.closet)),
        twin=describe_item(twin) if twin else None,
    )
