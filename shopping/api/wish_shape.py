"""A wish as JSON: what a client may send, and what it gets back."""

from typing import Any

from django.http import HttpRequest
from rest_framework import serializers

from shopping.models import Priority, Wish
from shopping.queries.pictures import sign_wish_picture
from wardrobe.models.item import MAX_NOTES, MAX_TAG_LENGTH, MAX_TAGS
from wearly_lib.api.fields import (
    OPTIONAL,
    OPTIONAL_TEXT,
    CurrencyField,
    PriceField,
    SetField,
    TermField,
    WordField,
)
from wearly_lib.api.input import StrictSerializer

_TEXTS = (
    *("name", "category", "kind", "color", "brand", "currency", "priority", "store", "notes"),
    *("source_url", "linked_gap"),
)


class PurchaseSerializer(StrictSerializer):
    """What differs from the wish."""

    kind = WordField(max_length=60, required=False)
    size = serializers.CharField(max_length=40, required=False)
    price = PriceField(**OPTIONAL)
    currency = CurrencyField(required=False)
    purchased_on = serializers.DateField(required=False)


class WishSerializer(StrictSerializer):
    id = serializers.UUIDField(required=False, help_text="A client may choose it when adding.")
    name = serializers.CharField(max_length=200)
    category = WordField(max_length=60, help_text="An item type, or a kind.", **OPTIONAL_TEXT)
    kind = WordField(max_length=60, **OPTIONAL_TEXT)
    color = WordField(max_length=100, **OPTIONAL_TEXT)
    brand = serializers.CharField(max_length=100, **OPTIONAL_TEXT)
    price = PriceField(**OPTIONAL)
    currency = CurrencyField(**OPTIONAL_TEXT)
    priority = TermField(Priority, **OPTIONAL)
    store = serializers.CharField(max_length=100, help_text="Its name.", **OPTIONAL_TEXT)
    tags = SetField(child=WordField(max_length=MAX_TAG_LENGTH), max_length=MAX_TAGS, **OPTIONAL)
    notes = serializers.CharField(max_length=MAX_NOTES, **OPTIONAL_TEXT)
    source_url = serializers.CharField(**OPTIONAL_TEXT)
    linked_gap = serializers.CharField(
        max_length=200, help_text="The gap that it closes, such as `shoes`.", **OPTIONAL_TEXT
    )
    added_on = serializers.DateField(**OPTIONAL)
    photo_url = serializers.CharField(
        write_only=True,
        help_text="A picture to fetch, such as a preview's `image_url`. Null removes the picture.",
        **OPTIONAL,
    )
    image_url = serializers.URLField(read_only=True, allow_null=True)
    bought_on = serializers.DateField(read_only=True, allow_null=True)
    item_id = serializers.UUIDField(read_only=True, allow_null=True)


class WishPhotoSerializer(WishSerializer):
    photo = serializers.FileField(required=False, allow_empty_file=True, write_only=True)


def write_wish(wish: Wish, *, request: HttpRequest) -> dict[str, Any]:
    picture = sign_wish_picture(wish)
    return {
        "id": str(wish.uid),
        **{name: getattr(wish, name) or None for name in _TEXTS},
        "price": None if wish.price is None else f"{wish.price:.2f}",
        "tags": wish.tags,
        "added_on": wish.added_on.isoformat(),
        "image_url": request.build_absolute_uri(picture) if picture else None,
        "bought_on": wish.bought_on and wish.bought_on.isoformat(),
        "item_id": str(wish.item.uid) if wish.item and wish.bought_on else None,
    }
