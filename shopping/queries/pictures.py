"""The addresses of a wish's picture, and of a shop's picture before anything is saved."""

import hashlib

from django.core import signing
from django.urls import reverse

from accounts.models import Closet
from shopping.models import Wish
from wardrobe.queries.pictures import locate_drawing
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import ItemType
from wearly_lib.signed_links import LINK_LIFE, sign_link


def locate_wish_picture(wish: Wish, *, vocabulary: Vocabulary) -> str:
    """Its own picture, or else a drawing of its kind. Empty if it has neither."""
    if wish.picture:
        return f"{reverse('wish_picture', args=[wish.uid])}?v={name_version(wish)}"
    if not wish.category:
        return ""
    kind = vocabulary.resolve_kind(kind=wish.kind, name=wish.name, type=ItemType(wish.category))
    color = vocabulary.find_color(wish.color) or vocabulary.infer_color(wish.color)
    return locate_drawing(kind, hexes=[color.hex] if color else [])


def sign_wish_picture(wish: Wish) -> str:
    if not wish.picture:
        return ""
    path = reverse("signed_wish_picture", args=[wish.closet_id, wish.uid])
    return f"{sign_link(path)}&v={name_version(wish)}"


def name_version(wish: Wish) -> str:
    return hashlib.sha256(wish.picture.encode()).hexdigest()[:8]


def locate_shop_picture(closet: Closet, url: str) -> str:
    """Pages show nothing from other hosts, so the site relays it: only this one, to this person."""
    if not url:
        return ""
    return f"{reverse('shop_picture')}?link={signing.dumps(url, salt=_name_salt(closet))}"


def read_shop_picture_link(closet: Closet, token: str) -> str:
    try:
        return str(signing.loads(token, salt=_name_salt(closet), max_age=LINK_LIFE))
    except signing.BadSignature:
        return ""


def _name_salt(closet: Closet) -> str:
    return f"wearly.shop-picture.{closet.pk}"
