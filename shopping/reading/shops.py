"""What general rules miss, shop by shop. To add one, write its reader and list it in `SHOPS`."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qs

from shopping.reading.loose_json import dig, dig_text, list_objects, parse_first_json
from shopping.reading.money import Price, read_minor_units
from shopping.reading.page import Claim, Page


def _read_aliexpress(page: Page) -> Claim:
    """AliExpress draws the whole page from one script.

    The "activity" price is the reduced one. Both are spelt as the shop spells them.
    """
    for key in ("formatedActivityPrice", "formatedPrice"):
        if found := re.match(r'\s*:\s*"([^"]+)"', page.find_script(f'"{key}"')):
            return Claim(prices=page.read_prices(found[1].replace(" $", "$")))
    return Claim()


_AMAZON_PRICES = (
    *("#priceblock_dealprice", "#priceblock_saleprice", "#priceblock_ourprice"),
    "#centerCol :is(.priceToPay, .apexPriceToPay) .a-offscreen",
    "#corePrice_feature_div .a-price:not([data-a-strike]) .a-offscreen",
    *("#price_inside_buybox", "#newBuyBoxPrice", "#buyNewSection .offer-price", "#buybox #price"),
    "#tmmSwatches .selected .a-color-price",
)
_AMAZON_BYLINE = re.compile(r"Visit the (.+) Store|(?:Brand|Marke|Marque|Marca) ?: (.+)")


def _read_amazon(page: Page) -> Claim:
    """Amazon's pages have no product markup at all."""
    byline = _AMAZON_BYLINE.fullmatch(page.find_text("#bylineInfo"))
    picture = "#landingImage, #imgBlkFront"
    images = (page.find_attribute(picture, key) for key in ("data-old-hires", "src"))
    return Claim(
        name=page.find_text("#productTitle", "#ebooksProductTitle"),
        brand=(byline[1] or byline[2]) if byline else "",
        color=page.find_text("#variation_color_name .selection"),
        image_url=next(filter(None, map(page.resolve, images)), ""),
        prices=page.read_prices(page.find_text(*_AMAZON_PRICES)),
    )


def _read_asos(page: Page) -> Claim:
    """ASOS leaves the offer out of its JSON-LD and keeps prices by product id in a script."""
    wanted = page.address.path.partition("/prd/")[2].strip("/")
    for entry in list_objects(parse_first_json(page.find_script("stockPriceResponse"))):
        if str(entry.get("productId")) == wanted:
            amount = dig(entry, "productPrice", "current", "value")
            currency = dig_text(entry, "productPrice", "currency")
            return Claim(prices=page.read_prices(amount, currency=currency))
    return Claim()


_EBAY_PRICES = (".x-price-primary", "#prcIsum", "#mm-saleDscPrc", "#prcIsum_bidPrice")


def _read_ebay(page: Page) -> Claim:
    """eBay shows a converted price and other listings beside the seller's own."""
    price = page.find_text(*_EBAY_PRICES).replace(" $", "$")
    return Claim(name=page.find_text(".x-item-title__mainTitle"), prices=page.read_prices(price))


def _read_hm(page: Page) -> Claim:
    """H&M describes every colour on each colour's page, by article number.

    The red price is the reduced one, and the white price the ordinary one.
    """
    article = re.search(r"productpage\.(\d+)", page.address.path)
    details = parse_first_json(page.find_script('"productArticleDetails"'))
    variation = dig(details, "variations", article[1]) if article else None
    amounts = (dig(variation, key) for key in ("redPriceValue", "whitePriceValue"))
    return Claim(color=dig_text(variation, "name"), prices=page.read_prices(*amounts)[:1])


_ZARA_PRICES = (
    ".product-detail-info .price-current__amount",
    "._product-price :is(.sale, .main-price)",
)


def _read_zara(page: Page) -> Claim:
    """Zara lists every colour and size as a product of its own, and shows only one."""
    return Claim(prices=page.read_prices(page.find_text(*_ZARA_PRICES)))


_HANDLE = re.compile(r"/products/[^/.]+(?=/?$)")


def _read_shopify_page(page: Page) -> Claim:
    """Whatever the theme, Shopify's analytics script holds the product."""
    if not _is_shopify(page):
        return Claim()
    return _read_shopify_feed(
        dig(parse_first_json(page.find_script("var meta =")), "product"), page
    )


def _locate_shopify_feed(page: Page) -> str:
    handle = _HANDLE.search(page.address.path)
    if handle is None or not _is_shopify(page):
        return ""
    return page.resolve(f"{page.address.path[: handle.end()]}.js")


def _read_shopify_feed(feed: Any, page: Page) -> Claim:
    """Its amounts are hundredths in every currency, the yen included."""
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


_WOOCOMMERCE_PRICES = (".summary p.price ins .amount", ".summary p.price .amount")
_MOST_DIGITS = 6


def _read_woocommerce_page(page: Page) -> Claim:
    if not _is_woocommerce(page):
        return Claim()
    return Claim(
        name=page.find_text("h1.product_title"),
        image_url=page.resolve(page.find_attribute("[data-large_image]", "data-large_image")),
        prices=page.read_prices(page.find_text(*_WOOCOMMERCE_PRICES)),
    )


def _locate_woocommerce_feed(page: Page) -> str:
    slug = page.address.path.rstrip("/").rpartition("/")[2]
    if not slug or not _is_woocommerce(page):
        return ""
    return page.resolve(f"/wp-json/wc/store/v1/products?slug={slug}")


def _read_woocommerce_feed(feed: Any, page: Page) -> Claim:
    price = read_woocommerce_price(feed)
    return Claim(
        name=dig_text(feed, "name"),
        image_url=page.resolve(dig_text(feed, "images", "src")),
        prices=(price,) if price else (),
    )


def read_woocommerce_price(feed: Any) -> Price | None:
    """Its feed gives amounts in each currency's own smallest unit."""
    digits = dig(feed, "prices", "currency_minor_unit")
    return read_minor_units(
        dig(feed, "prices", "price"),
        currency=dig_text(feed, "prices", "currency_code"),
        digits=digits if digits in range(_MOST_DIGITS) and isinstance(digits, int) else 2,
    )


def _is_woocommerce(page: Page) -> bool:
    return page.tree.css_first("body.single-product, body.woocommerce") is not None


class Platform(NamedTuple):
    """Software that many shops run, each with a theme of its own."""

    read_page: Callable[[Page], Claim]
    locate_feed: Callable[[Page], str]
    read_feed: Callable[[Any, Page], Claim]


# By the name in their domain. These are believed before the page's own markup.
SHOPS: Mapping[str, Callable[[Page], Claim]] = {
    "aliexpress": _read_aliexpress,
    "amazon": _read_amazon,
    "asos": _read_asos,
    "ebay": _read_ebay,
    "hm": _read_hm,
    "zara": _read_zara,
}
# These fill in what the markup leaves out.
PLATFORMS = (
    Platform(_read_shopify_page, _locate_shopify_feed, _read_shopify_feed),
    Platform(_read_woocommerce_page, _locate_woocommerce_feed, _read_woocommerce_feed),
)
