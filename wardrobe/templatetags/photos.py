"""Lets a template show a photo, and say whose picture an item in the bin holds."""

from django import template

from wardrobe.models import Photo, Rendition
from wardrobe.queries.items import locate_picture
from wardrobe.queries.photos import find_picture_owner

register = template.Library()
register.filter("picture_owner", find_picture_owner)


@register.filter
def locate(photo: Photo, rendition: str) -> str:
    return locate_picture(photo, Rendition(rendition))
