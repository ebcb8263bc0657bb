"""Amazon, whose pages have no product markup at all."""

import re

from shopping.reading.findings import Claim
from shopping.reading.page import Page

_PRICES = (
    *("#priceblock_dealprice", "#priceblock_saleprice", "#priceblock_ourprice"),
    "#centerCol :is(.priceToPay, .apexPriceToPay) .a-offscreen",
    "#corePrice_feature_div .a-price:not([data-a-strike]) .a-offscreen",
    *("#price_inside_buybox", "#newBuyBoxPrice", "#buyNewSection .offer-price", "#buybox #price"),
    "#tmmSwatches .selected .a-color-price",
)
_BYLINE = re.compile(r"Visit the (.+) Store|(?:Brand|Marke|Marque|Marca) ?: (.+)")


def read_page(page: Page) -> Claim:
    byline = _BYLINE.fullmatch(page.find_text("#bylineInfo"))
    picture = "#landingImage, #imgBlkFront"
    images = (page.find_attribute(picture, key) for key in ("data-old-hires", "src"))
    return Claim(
        name=page.find_text("#productTitle", "#ebooksProductTitle"),
        brand=(byline[1] or byline[2]) if byline else "",
        color=page.find_text("#variation_color_name .selection"),
        image_url=next(filter(None, map(page.resolve, images)), ""),
        prices=page.read_prices(page.find_text(*_PRICES)),
    )
