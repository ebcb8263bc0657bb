"""The addresses of pictures: stable ones for pages, signed ones for the API."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django.urls import reverse

from wardrobe.drawings.catalog import choose_drawing
from wardrobe.models import Photo, Rendition
from wardrobe.vocabulary.entries import Kind
from wardrobe.vocabulary.terms import Pattern
from wearly_lib.signed_links import sign_link

UNKNOWN_COLOR = "#b9b2a7"


def locate_picture(photo: Photo, rendition: Rendition) -> str:
    """Only its owner can open it. The version lets a browser keep it until it changes."""
    if rendition not in photo.files:
        return ""
    return f"{reverse('picture', args=[photo.uid, rendition.value])}?v={photo.version}"


def sign_picture(photo: Photo, rendition: Rendition) -> str:
    if rendition not in photo.files:
        return ""
    path = reverse("signed_picture", args=[photo.closet_id, photo.uid, rendition.value])
    return f"{sign_link(path)}&v={photo.version}"


def locate_drawing(kind: Kind, *, hexes: Sequence[str] = (), pattern: str = "") -> str:
    """A drawing says nothing of whose it is, so it needs no sign-in."""
    colors = dict(zip(("color", "accent"), hexes or [UNKNOWN_COLOR], strict=False))
    query = {name: value.removeprefix("#") for name, value in colors.items()}
    if pattern in tuple(Pattern) and pattern != Pattern.SOLID:
        query["pattern"] = pattern
    path = reverse("drawing", args=[choose_drawing(kind=kind.name, slot=kind.slot)])
    return f"{path}?{urlencode(query)}"
