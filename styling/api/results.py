"""Fills a result in with whole items."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest

from accounts.models import Closet
from styling.queries.showing import describe_by_id
from wardrobe.api.item_shape import write_item
from wardrobe.vocabulary.lookup import Vocabulary


def fill_in_items(
    written: Mapping[str, Any],
    *,
    closet: Closet,
    request: HttpRequest,
    vocabulary: Vocabulary | None = None,
) -> dict[str, Any]:
    """An item that has been deleted since is left out."""
    outfits = [written["recommendation"], *written["alternatives"]]
    ids = (item["id"] for outfit in outfits for item in outfit)
    described = describe_by_id(closet, ids, vocabulary=vocabulary)
    items = {id: write_item(each, request=request) for id, each in described.items()}
    first, *others = ([items[i["id"]] for i in outfit if i["id"] in items] for outfit in outfits)
    return {**written, "recommendation": first, "alternatives": others}
