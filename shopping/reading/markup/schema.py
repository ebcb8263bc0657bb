"""Picks the page's own product out of schema.org objects, and reads it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import parse_qsl, unquote

from shopping.reading.findings import Claim
from shopping.reading.loose_json import Node, dig_text, list_objects, list_values
from shopping.reading.money import Price
from shopping.reading.page import Page, measure_overlap, split_link, strip_markup

_PRODUCT = re.compile(r"\b(individual|some)?product(s|group|model)?$|\b(book|car|vehicle)$")
_OTHERS_KEYS = ("itemlistelement", "isrelatedto", "issimilarto", "isaccessoryorsparepartfor")
_NOT_WHAT_IS_PAID = re.compile("list|strike|msrp|srp|regular", re.IGNORECASE)
_SAME_NAME = 0.6
_MOST_PRODUCTS = 300


def read_schema(nodes: Sequence[Node], *, page: Page, heading: str) -> Claim:
    """`heading` is the page's visible title, by which its own product is told from others."""
    by_id = {dig_text(node, "@id"): node for node in nodes if len(node) > 1 and "@id" in node}
    products = _choose_products(nodes, page=page, titles=[heading, *page.titles])
    variants = [v for each in products for v in _follow(each.get("hasvariant"), by_id)]
    variants = sorted(variants[:_MOST_PRODUCTS], key=lambda each: -_match_link(each, page))
    matches = [_match_link(each, page) for each in variants]
    linked = variants[:1] if variants and matches[0] > matches[-1] else []
    sources = [*linked, *products, *variants]
    offers = [offer for each in sources for offer in _list_offers(each, by_id)]
    offers = offers or _find_lone_offer(nodes)
    offers = sorted(offers[:_MOST_PRODUCTS], key=lambda each: -_count_shared_options(each, page))
    prices = (price for offer in offers for price in _read_offer(offer, page))
    images = (link for each in sources for link in _list_images(each, by_id))
    brands = (_read_label(each.get("brand"), by_id) for each in (*products, *variants))
    return Claim(
        name=next(filter(None, map(_read_name, products)), ""),
        brand=next(filter(None, brands), ""),
        color=_read_color([*linked, *products] if linked else sources, is_chosen=bool(linked)),
        image_url=next(filter(None, map(page.resolve, images)), ""),
        prices=tuple(dict.fromkeys(prices)),
        has_variants=bool(variants),
    )


def _choose_products(nodes: Sequence[Node], *, page: Page, titles: Sequence[str]) -> list[Node]:
    """The product that the page is about, with any other objects that describe the same one."""
    inner = {
        id(each)
        for node in nodes
        for key in ("hasvariant", "item", *_OTHERS_KEYS)
        for each in list_objects(node.get(key))
    }
    products = [each for each in nodes if _is_a(each, _PRODUCT) and id(each) not in inner]
    products = products[:_MOST_PRODUCTS]

    def measure_fit(product: Node) -> float:
        name = _read_name(product)
        fits = (measure_overlap(name, title) for title in titles)
        return max(fits) + measure_overlap(titles[0], name) / 4 + min(_match_link(product, page), 1)

    fits = {id(each): measure_fit(each) for each in products}
    best = max(products, key=lambda each: fits[id(each)], default={})
    if best and fits[id(best)] < _SAME_NAME:
        unnamed = [each for each in products if not _read_name(each)]
        is_alone = len({_read_name(each) for each in products}) == 1
        return products if is_alone and ("offers" in best or not any(titles)) else unnamed[:1]
    same = [each for each in products if _read_name(each) in ("", _read_name(best))]
    return sorted(same, key=lambda each: (not _read_name(each), -_match_link(each, page)))


def _is_a(node: Node, pattern: re.Pattern[str]) -> bool:
    return any(pattern.search(str(each).lower()) for each in list_values(node.get("@type")))


def _find_lone_offer(nodes: Sequence[Node]) -> list[Node]:
    """Themes often close the product's element before its offer."""
    held = {id(offer) for node in nodes for offer in list_objects(node.get("offers"))}
    offers = [each for each in nodes if _is_a(each, re.compile("offer$")) and id(each) not in held]
    return offers if len(offers) == 1 else []


def _follow(value: object, by_id: Mapping[str, Node]) -> list[Node]:
    objects = list_objects(value)
    return [by_id.get(dig_text(each, "@id"), each) if len(each) == 1 else each for each in objects]


def _read_name(product: Node) -> str:
    return strip_markup(dig_text(product, "name") or dig_text(product, "name", "@value"))


def _read_label(value: object, by_id: Mapping[str, Node]) -> str:
    labels = [_read_name(each) or dig_text(each, "@text") for each in _follow(value, by_id)]
    labels += [each for each in list_values(value) if isinstance(each, str)]
    return next((strip_markup(each) for each in labels if each and "://" not in each), "")


def _read_color(sources: Sequence[Node], *, is_chosen: bool) -> str:
    """Of several colours, the first listed need not be the one on the page."""
    colors = list(dict.fromkeys(filter(None, (dig_text(each, "color") for each in sources))))
    return strip_markup(colors[0]) if colors and (is_chosen or len(colors) == 1) else ""


def _list_images(product: Node, by_id: Mapping[str, Node]) -> Iterator[str]:
    for image in list_values(product.get("image")):
        if isinstance(image, str):
            yield image
        for each in _follow(image, by_id):
            yield dig_text(each, "contenturl") or dig_text(each, "url")


def _list_offers(product: Node, by_id: Mapping[str, Node]) -> Iterator[Node]:
    for offer in _follow(product.get("offers") or product.get("offer"), by_id):
        yield offer
        for inner in _follow(offer.get("offers"), by_id):
            yield {"pricecurrency": offer.get("pricecurrency"), **inner}
    if "price" in product:
        yield product


def _read_offer(offer: Node, page: Page) -> Iterator[Price]:
    specifications = [
        each
        for each in list_objects(offer.get("pricespecification"))
        if not _NOT_WHAT_IS_PAID.search(dig_text(each, "pricetype"))
        and "validformembertier" not in each
    ]
    for part in (offer, *specifications):
        currency = dig_text(part, "pricecurrency") or dig_text(offer, "pricecurrency")
        for key in ("price", "lowprice", "minprice", "highprice"):
            for value in list_values(part.get(key))[:_MOST_PRODUCTS]:
                if isinstance(value, dict):
                    value = value.get("value") or value.get("amount") or dig_text(value, "@text")
                yield from page.read_prices(value, currency=currency)


def _match_link(product: Node, page: Page) -> int:
    """One for the page's own path, and one more for each option of the page's link."""
    link = dig_text(product, "url") or dig_text(product, "offers", "url")
    path = unquote(split_link(page.resolve(link)).path).rstrip("/")
    if not path or path != unquote(page.address.path).rstrip("/"):
        return 0
    return 1 + _count_shared_options({"url": link}, page)


def _count_shared_options(offer: Node, page: Page) -> int:
    options = parse_qsl(split_link(dig_text(offer, "url")).query)
    return len(set(options) & set(parse_qsl(page.address.query)))
