"""Reads what the public search of a Shopify or WooCommerce shop answers."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from shopping.reading.loose_json import Node, dig, dig_text, list_objects, list_values
from shopping.reading.money import Price, read_price
from shopping.reading.page import strip_markup
from shopping.reading.shops import read_woocommerce_price

# All that Shopify will give.
MOST_PRODUCTS = 10
_LONGEST_NAME = 200
_MOST_LABELS = 50
_COLOR = re.compile(r"colou?r\W*", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Product:
    """`labels` are the shop's categories and tags. Links are as the shop wrote them."""

    name: str
    url: str
    image_url: str
    price: Price | None
    labels: tuple[str, ...]
    colors: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Catalog:
    """`read` gives what is in stock, or None if the answer is not this platform's.

    `currency_path` names the currency of a platform whose search does not.
    """

    locate: Callable[[str], str]
    read: Callable[[Any], list[Product] | None]
    currency_path: str = ""


def _locate_shopify(words: str) -> str:
    query = {"q": words, "resources[type]": "product", "resources[limit]": MOST_PRODUCTS}
    return f"/search/suggest.json?{urlencode(query)}"


def _read_shopify(answer: Any) -> list[Product] | None:
    """Unlike its other feeds, this one gives prices in whole units: "62.00"."""
    if not isinstance(products := dig(answer, "resources", "results", "products"), list):
        return None
    return [
        Product(
            name=_read_name(each, "title"),
            # The query only tells the shop which search led there.
            url=dig_text(each, "url").partition("?")[0],
            image_url=dig_text(each, "image") or dig_text(each, "featured_image", "url"),
            price=read_price(each.get("price")),
            labels=(labels := _tidy([each.get("type"), *list_values(each.get("tags"))])),
            colors=tuple(tag[found.end() :] for tag in labels if (found := _COLOR.match(tag))),
        )
        for each in list_objects(products)[:MOST_PRODUCTS]
        if each.get("available") is not False
    ]


def _locate_woocommerce(words: str) -> str:
    return (
        f"/wp-json/wc/store/v1/products?{urlencode({'search': words, 'per_page': MOST_PRODUCTS})}"
    )


def _read_woocommerce(answer: Any) -> list[Product] | None:
    if not isinstance(answer, list):
        return None
    return [
        Product(
            name=_read_name(each, "name"),
            url=dig_text(each, "permalink"),
            image_url=dig_text(each, "images", "src"),
            price=read_woocommerce_price(each),
            labels=_list_names(each.get("categories")) + _list_names(each.get("tags")),
            colors=tuple(
                name
                for attribute in list_objects(each.get("attributes"))
                if _COLOR.match(dig_text(attribute, "name"))
                for name in _list_names(attribute.get("terms"))
            )[:_MOST_LABELS],
        )
        for each in list_objects(answer)[:MOST_PRODUCTS]
        if each.get("is_in_stock") is not False
    ]


def _read_name(product: Node, key: str) -> str:
    return strip_markup(dig_text(product, key))[:_LONGEST_NAME]


def _list_names(entries: Any) -> tuple[str, ...]:
    return _tidy([each.get("name") for each in list_objects(entries)])


def _tidy(values: list[Any]) -> tuple[str, ...]:
    texts = (each for each in values[:_MOST_LABELS] if isinstance(each, str))
    return tuple(filter(None, (strip_markup(each)[:_LONGEST_NAME] for each in texts)))


CATALOGS = (
    Catalog(locate=_locate_shopify, read=_read_shopify, currency_path="/cart.js"),
    Catalog(locate=_locate_woocommerce, read=_read_woocommerce),
)
