"""Reads the product out of what a page says to programs: schema.org, Open Graph and scripts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any
from urllib.parse import parse_qsl, unquote

from selectolax.lexbor import LexborNode

from shopping.reading.loose_json import (
    Node,
    dig_text,
    list_objects,
    list_values,
    parse_first_json,
    parse_json,
    walk_objects,
)
from shopping.reading.money import Price, read_minor_units
from shopping.reading.page import Claim, Page, measure_overlap, read_text, split_link, strip_markup
from shopping.reading.shown import read_passages
from wearly_lib.currencies import WITHOUT_CENTS

_VALUE = r'"{key}"\s*+:\s*+(?:"([^"]{{1,2000}}+)"|([\d.]++))'


def list_json_ld(page: Page) -> list[Node]:
    """Keys come in lower case, since shops write `lowprice` and `Price` too."""
    nodes: list[Node] = []
    for script in page.tree.css('script[type*="ld+json" i]'):
        text = script.text()
        for node in walk_objects(parse_first_json(text) or _salvage(text)):
            lowered = {key.lower(): value for key, value in node.items()}
            node.clear()
            node.update(lowered)
            nodes.append(node)
    return nodes


def _salvage(text: str) -> Node | None:
    """An unescaped quote in a description spoils the JSON, but not the lines that matter."""
    product = re.search(r'"@type"\s*:\s*"Product"', text, re.IGNORECASE)
    if product is None:
        return None

    def find(key: str) -> str | None:
        found = re.search(_VALUE.format(key=key), text[product.end() :])
        return (found[1] or found[2]) if found else None

    offer = {key: find(key) for key in ("price", "lowPrice", "priceCurrency")}
    return {"@type": "Product", "name": find("name"), "image": find("image"), "offers": offer}


_SCOPES = "[itemscope], [itemtype], [typeof]"
_LINKS = {"image": ("src", "href", "data-src"), "url": ("href",), "contenturl": ("src", "href")}
_PRICES = frozenset({"price", "lowprice", "highprice"})
_TEXTS = frozenset({"name", "brand", "color", "pricecurrency", "pricetype", "sku"})
_NODES_IN_PRICE = 60
_MOST_PROPERTIES = 3000


def list_microdata(page: Page) -> list[Node]:
    scopes: dict[int, Node] = {}
    for element in page.tree.css(_SCOPES):
        attributes = element.attributes
        scopes[element.mem_id] = {"@type": attributes.get("itemtype") or attributes.get("typeof")}
    for element in page.tree.css("[itemprop], [typeof] [property]")[:_MOST_PROPERTIES]:
        owner = element.parent
        while owner is not None and owner.mem_id not in scopes:
            owner = owner.parent
        if owner is None:
            continue
        attributes = element.attributes
        for word in (attributes.get("itemprop") or attributes.get("property") or "").split():
            name = re.split("[:/]", word.lower())[-1]
            if scope := scopes.get(element.mem_id):
                scope.setdefault("@text", _read_value(element, name))
            if value := scope or _read_value(element, name):
                values = scopes[owner.mem_id].setdefault(name.lstrip("@"), [])
                values.append(value)
    return list(scopes.values())


def _read_value(element: LexborNode, name: str) -> str:
    attributes = element.attributes
    stated = (attributes.get(key) or "" for key in ("content", "value", *_LINKS.get(name, ())))
    if value := next((each for each in stated if each and not each.startswith("data:")), ""):
        return value
    if name in _PRICES:
        # Its cents may stand in an element of their own.
        return " ".join(each.text for each in read_passages(element, most_nodes=_NODES_IN_PRICE))
    return read_text(element) if name in _TEXTS else ""


_AMOUNTS = (
    *("product:sale_price:amount", "product:price:amount", "og:price:amount"),
    *("og:product:price:amount", "product:price", "og:price"),
)
_CURRENCIES = ("product:price:currency", "og:price:currency", "og:product:price:currency")


def read_open_graph(page: Page) -> Claim:
    """Its title is left to `choose_name`, which trims the shop's name off it."""
    images = (
        page.find_meta("og:image", "og:image:secure_url", "og:image:url"),
        page.find_meta("twitter:image", "twitter:image:src"),
        page.find_attribute('link[rel="image_src"]', "href"),
    )
    amounts = [page.find_meta(name) for name in _AMOUNTS]
    if page.find_meta("twitter:label1").lower() == "price":
        amounts.append(page.find_meta("twitter:data1"))
    # Outside any product's scope a price is this product's only if there is no other.
    loose = page.tree.css('meta[name="price" i], meta[itemprop="price" i]')
    if len({node.attributes.get("content") for node in loose}) == 1:
        amounts.append(page.find_meta("price"))
    return Claim(
        brand=page.find_meta("product:brand", "og:brand"),
        color=page.find_meta("product:color", "og:color"),
        image_url=next(filter(None, map(page.resolve, images)), ""),
        prices=page.read_prices(*amounts, currency=page.find_meta(*_CURRENCIES)),
    )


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


_NAME_KEYS = ("name", "title", "productname", "producttitle", "displayname", "itemname")
# What is paid comes before what it was reduced from.
_PRICE_KEYS = (
    *("saleprice", "finalprice", "currentprice", "specialprice", "sellingprice", "offerprice"),
    *("discountedprice", "price", "productprice", "prices", "priceinfo", "pricing", "unitprice"),
)
_INNER_KEYS = (*_PRICE_KEYS, "sale", "promo", "current", "now", "base", "value", "amount")
_JSON_START = re.compile(r'\{\s*+"')
_QUOTED_JSON = re.compile(r'"(?=\{\\")')
_FLAT_OBJECT = re.compile(r"\{[^{}]{10,3000}+\}")
_PAIR = re.compile(r"""\b(\w{2,30}+)["']?\s*+:\s*+\[?(?:"([^"]*+)"|'([^']*+)'|([\d.]++))""")
_FRACTIONAL_PRICE = re.compile(r"""rice\\?["']?: ?\\?["']?\d+\.\d""")
_SAME_NAME_IN_SCRIPTS = 0.8
_MOST_OBJECTS = 30_000
_MOST_TRIES = 100
_DEEPEST_PRICE = 3
# Below this, a whole number is too small to be a price in cents.
_FEWEST_CENTS = 300


def read_state(page: Page, *, name: str) -> Claim:
    """Only an object that bears the product's name counts: the others are recommendations."""
    for script in [each for each in page.scripts if name and "rice" in each][:_MOST_TRIES]:
        has_fractions = bool(_FRACTIONAL_PRICE.search(script))
        for raw in islice(_list_objects(script), _MOST_OBJECTS):
            node = _fold_keys(raw)
            label = next(filter(None, (dig_text(node, key) for key in _NAME_KEYS)), "")
            if not label or node.keys().isdisjoint(_PRICE_KEYS) or not _is_same(label, name):
                continue
            if price := _read_price(node, page=page, has_fractions=has_fractions):
                brand = dig_text(node, "brand") or dig_text(node, "brand", "name")
                return Claim(brand=strip_markup(brand), prices=(price,))
    return Claim()


def _list_objects(script: str) -> Iterator[Node]:
    for pattern in (_JSON_START, _QUOTED_JSON):
        end = 0
        for _ in range(_MOST_TRIES):
            if not (opening := pattern.search(script, end)):
                break
            value, end = parse_json(script, start=opening.start())
            yield from walk_objects(parse_json(value)[0] if isinstance(value, str) else value)
    # Analytics calls are written in JavaScript, which is not JSON.
    for found in _FLAT_OBJECT.finditer(script):
        if "rice" in found[0]:
            yield {key: "".join(values) for key, *values in _PAIR.findall(found[0])}


def _fold_keys(node: Node) -> Node:
    return {key.lower().replace("_", ""): value for key, value in node.items()}


def _is_same(label: str, name: str) -> bool:
    overlaps = measure_overlap(label, name), measure_overlap(name, label)
    return max(overlaps) >= _SAME_NAME_IN_SCRIPTS and min(overlaps) >= _SAME_NAME_IN_SCRIPTS * 0.75


def _read_price(node: Node, *, page: Page, has_fractions: bool) -> Price | None:
    for key, value, currency in _list_amounts(node, keys=_PRICE_KEYS, depth=0):
        for price in page.read_prices(value, currency=currency):
            if key == "centamount":
                return read_minor_units(value, currency=price.currency)
            is_plain = has_fractions or price.currency in WITHOUT_CENTS or not str(value).isdigit()
            # A bare 4990 is 49.90 in one shop and 4,990 in the next.
            return price if is_plain or price.amount < _FEWEST_CENTS else None
    return None


def _list_amounts(
    node: Node, *, keys: tuple[str, ...], depth: int, currency: str = ""
) -> Iterator[tuple[str, Any, str]]:
    currency = dig_text(node, "currency") or dig_text(node, "currencycode") or currency
    for key in (*keys, "centamount"):
        if inner := list_objects(node.get(key)):
            if depth < _DEEPEST_PRICE:
                yield from _list_amounts(
                    _fold_keys(inner[0]), keys=_INNER_KEYS, depth=depth + 1, currency=currency
                )
        elif key in node:
            yield key, node[key], currency
