"""Searches a store's public catalogue. Nothing is stored."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any
from urllib.parse import urljoin

from django.core.exceptions import ValidationError

from shopping.links import check_link, read_host
from shopping.reading.catalogs import CATALOGS, Catalog, Product
from shopping.reading.loose_json import dig_text, parse_json
from shopping.reading.money import Price
from wearly_lib.outbound import Deadline, Failure, FetchError, fetch

STORE_SECONDS = 12.0
_MAX_BYTES = 2 * 1024 * 1024
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; Wearly)", "Accept": "application/json"}
# How a shop on other software answers an address that it does not have.
_NOT_THIS_PLATFORM = (
    Failure.GONE,
    Failure.DENIED,
    Failure.BROKEN,
    Failure.REDIRECTS,
    Failure.TOO_LARGE,
)


class Access(StrEnum):
    SEARCHED = "searched"
    NO_CATALOG = "no_catalog"
    UNREACHABLE = "unreachable"


@dataclass(frozen=True, kw_only=True)
class Shelf:
    """Every product's link leads to the store itself."""

    access: Access
    products: Sequence[Product] = ()


def search_catalog(url: str, *, phrases: Sequence[str]) -> Shelf:
    """All the requests to one store share one deadline, and what came before it is kept."""
    deadline, (first, *others) = Deadline(STORE_SECONDS), phrases
    for catalog in CATALOGS:
        try:
            products = _search(url, catalog=catalog, words=first, deadline=deadline)
        except FetchError as error:
            if error.failure in _NOT_THIS_PLATFORM:
                continue
            return Shelf(access=Access.UNREACHABLE)
        if products is None:
            continue
        with suppress(FetchError):
            for words in others:
                products += _search(url, catalog=catalog, words=words, deadline=deadline) or []
        if products and catalog.currency_path:
            with suppress(FetchError):
                cart, _source = _ask(urljoin(url, catalog.currency_path), deadline=deadline)
                products = _price_in(dig_text(cart, "currency"), products=products)
        return Shelf(access=Access.SEARCHED, products=[*{p.url: p for p in products}.values()])
    return Shelf(access=Access.NO_CATALOG)


def _search(url: str, *, catalog: Catalog, words: str, deadline: Deadline) -> list[Product] | None:
    answer, source = _ask(urljoin(url, catalog.locate(words)), deadline=deadline)
    if (products := catalog.read(answer)) is None:
        return None
    linked = (
        replace(each, url=_resolve(each.url, source), image_url=_resolve(each.image_url, source))
        for each in products
    )
    return [each for each in linked if each.name and read_host(each.url) == read_host(source)]


def _ask(url: str, *, deadline: Deadline) -> tuple[Any, str]:
    found = fetch(url, max_bytes=_MAX_BYTES, seconds=deadline.require_time(), headers=_HEADERS)
    return parse_json(found.body.decode("utf-8-sig", errors="replace").strip())[0], found.url


def _resolve(link: str, source: str) -> str:
    try:
        resolved = urljoin(source, link)
        check_link(resolved)
    except (ValidationError, ValueError):
        return ""
    return resolved if link and resolved.isprintable() else ""


def _price_in(currency: str, *, products: list[Product]) -> list[Product]:
    if not re.fullmatch("[A-Z]{3}", currency):
        return products
    return [replace(p, price=p.price and Price(p.price.amount, currency)) for p in products]
