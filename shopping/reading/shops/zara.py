"""Zara, which lists every colour and size as a product of its own, and shows only one."""

from shopping.reading.findings import Claim
from shopping.reading.page import Page

_PRICES = (
    ".product-detail-info .price-current__amount",
    "._product-price :is(.sale, .main-price)",
)


def read_page(page: Page) -> Claim:
    return Claim(prices=page.read_prices(page.find_text(*_PRICES)))
