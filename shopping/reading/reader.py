"""Asks every source about the product, and takes each fact from the best one that has it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from shopping.reading import markup, shown
from shopping.reading.loose_json import parse_first_json
from shopping.reading.money import Price
from shopping.reading.page import Claim, Page, decode_page, read_text, strip_markup
from shopping.reading.shops import PLATFORMS, SHOPS

# Markup in cents, and a mark of thousands that was taken for a decimal point or the reverse.
_SLIPS_OF_SCALE = (100, 1000, Decimal("0.001"))
_LONGEST_NAME = 200
_LONGEST_LABEL = 100
_LONGEST_LINK = 2000


@dataclass(frozen=True, kw_only=True)
class Findings:
    """`other_price` is what the page shows, where that differs from what its markup says.

    `feed_url` is where the shop's platform publishes the product as JSON, for `read_feed`.
    """

    name: str = ""
    brand: str = ""
    color: str = ""
    image_url: str = ""
    price: Price | None = None
    other_price: Price | None = None
    shop_name: str = ""
    feed_url: str = ""
    is_blocked: bool = False


def read_product(html: str | bytes, *, url: str, content_type: str = "") -> Findings:
    """Never raises for a bad page: what cannot be told is left empty."""
    page = _parse(html, url=url, content_type=content_type)
    headings = shown.find_headings(page)
    heading = read_text(headings[0]) if headings else ""
    shop = next((read(page) for name, read in SHOPS.items() if page.is_from(name)), Claim())
    social = markup.read_open_graph(page)
    declared = [
        markup.read_schema(markup.list_json_ld(page), page=page, heading=heading),
        markup.read_schema(markup.list_microdata(page), page=page, heading=heading),
        social,
        *(platform.read_page(page) for platform in PLATFORMS),
    ]
    stated_name = _pick(claim.name for claim in (shop, *declared))
    name = stated_name or strip_markup(shown.choose_name(page, heading=heading))
    state = Claim() if any(each.prices for each in declared) else markup.read_state(page, name=name)
    claims = [shop, *declared, state]
    seen = shown.find_shown_price(
        shown.read_passages(page.tree.body) if page.tree.body else [],
        headings=headings,
        likely=(*_list_currencies(claims)[:1], *page.likely_currencies),
        stated={price.amount for claim in claims for price in claim.prices},
    )
    price = _settle_price(declared, seen=seen)
    price = next(filter(None, (*shop.prices, price, *state.prices)), None)
    about_the_shop = Findings(
        shop_name=strip_markup(page.find_meta("og:site_name"))[:_LONGEST_LABEL],
        feed_url=next(filter(None, (each.locate_feed(page) for each in PLATFORMS)), ""),
    )
    if not (stated_name or price or seen.has_buy_button or _calls_itself_a_product(page)):
        return replace(about_the_shop, is_blocked=any(map(shown.BLOCKED_TITLE.search, page.titles)))
    # Open Graph's picture is of the colour on the page, unless it is the shop's logo.
    pictured = [shop, *([] if re.search("logo", social.image_url, re.I) else [social]), *claims]
    differs = seen.is_sure and seen.price and price and seen.price.amount != price.amount
    return replace(
        about_the_shop,
        name=name[:_LONGEST_NAME],
        brand=_pick(claim.brand for claim in claims)[:_LONGEST_LABEL],
        color=_pick(claim.color for claim in claims)[:_LONGEST_LABEL],
        image_url=_pick_link(each.image_url for each in pictured)
        or _pick_link([shown.find_picture(page, name=name)]),
        price=price,
        other_price=seen.price if differs else None,
    )


def read_feed(feed: bytes, *, findings: Findings, html: str | bytes, url: str) -> Findings:
    """Fill in what a page left out from what its `feed_url` answered."""
    page, data = _parse(html, url=url, content_type=""), parse_first_json(decode_page(feed))
    claims = [each.read_feed(data, page) for each in PLATFORMS if each.locate_feed(page)]
    return replace(
        findings,
        name=findings.name or _pick(claim.name for claim in claims)[:_LONGEST_NAME],
        brand=findings.brand or _pick(claim.brand for claim in claims)[:_LONGEST_LABEL],
        image_url=findings.image_url or _pick_link(claim.image_url for claim in claims),
        price=findings.price or next((price for each in claims for price in each.prices), None),
    )


def _settle_price(claims: Sequence[Claim], *, seen: shown.Shown) -> Price | None:
    """Markup is believed, in the order given, unless the page itself shows it to be wrong."""
    priced = [claim for claim in claims if claim.prices]
    if not priced:
        return seen.price
    declared, visible = priced[0].prices[0], seen.price
    if visible is None:
        return declared
    for claim in priced if not priced[0].has_variants else priced[:1]:
        for price in claim.prices:
            if price.amount == visible.amount and (seen.is_sure or claim is priced[0]):
                return Price(price.amount, price.currency or visible.currency)
    is_absent = declared.amount not in seen.amounts and not _is_misread(visible, declared=declared)
    if is_absent and declared.amount / visible.amount in _SLIPS_OF_SCALE:
        return Price(visible.amount, declared.currency or visible.currency)
    # Among variants, a reduction on the page may hold for one colour alone.
    is_outdated = declared.amount in seen.former and not priced[0].has_variants
    if seen.is_sure and (is_outdated or is_absent):
        return Price(visible.amount, visible.currency or declared.currency)
    return declared


def _is_misread(visible: Price, *, declared: Price) -> bool:
    """Cents set in smaller type can be lost, or run into the whole: 19 or 1999 for 19.99."""
    return visible.amount in (int(declared.amount), declared.amount * 100)


def _parse(html: str | bytes, *, url: str, content_type: str) -> Page:
    text = decode_page(html, content_type=content_type) if isinstance(html, bytes) else html
    return Page(text, url=url)


def _pick(texts: Iterable[str]) -> str:
    return next(filter(None, map(strip_markup, texts)), "")


def _pick_link(links: Iterable[str]) -> str:
    return next((link for link in links if 0 < len(link) <= _LONGEST_LINK), "")


def _list_currencies(claims: Sequence[Claim]) -> list[str]:
    return [price.currency for claim in claims for price in claim.prices if price.currency]


def _calls_itself_a_product(page: Page) -> bool:
    return "product" in page.find_meta("og:type").lower()
