"""Shopify. Its amounts are hundredths in every currency, the yen included."""

import re
from typing import Any
from urllib.parse import parse_qs

from shopping.reading.findings import Claim
from shopping.reading.loose_json import dig, dig_text, list_objects, parse_first_json
from shopping.reading.money import read_minor_units
from shopping.reading.page import Page

_HANDLE = re.compile(r"/products/[^/.]+(?=/?$)")


def read_page(page: Page) -> Claim:
    """Whatever the theme, Shopify's analytics script holds the product."""
    if not _is_shopify(page):
        return Claim()
    return read_feed(dig(parse_first_json(page.find_script("var meta =")), "product"), page)


def locate_feed(page: Page) -> str:
    handle = _HANDLE.search(page.address.path)
    if handle is None or not _is_shopify(page):
        return ""
    return page.resolve(f"{page.address.path[: handle.end()]}.js")


def read_feed(feed: Any, page: Page) -> Claim:
    chosen = parse_qs(page.address.query).get("variant", [])
    variants = list_objects(dig(feed, "variants"))
    variants.sort(key=lambda each: str(each.get("id")) not in chosen)
    active = dig_text(parse_first_json(page.find_script("Shopify.currency =")), "active")
    currency = active or next(iter(page.likely_currencies), "")
    amounts = [each.get("price") for each in variants] or [dig(feed, "price")]
    prices = (read_minor_units(a, currency=currency) for a in amounts if isinstance(a, int))
    return Claim(
        name=dig_text(feed, "title"),
        brand=dig_text(feed, "vendor"),
        image_url=page.resolve(dig_text(feed, "featured_image") or dig_text(feed, "images")),
        prices=tuple(dict.fromkeys(filter(None, prices))),
    )


def _is_shopify(page: Page) -> bool:
    assets = ':is([src*="cdn.shopify.com"], [href*="cdn.shopify.com"], [src*="/cdn/shop/"])'
    return bool(page.find_script("Shopify")) or page.tree.css_first(assets) is not None
