"""eBay, which shows a converted price and other listings beside the seller's own."""

from shopping.reading.findings import Claim
from shopping.reading.page import Page

_PRICES = (".x-price-primary", "#prcIsum", "#mm-saleDscPrc", "#prcIsum_bidPrice")


def read_page(page: Page) -> Claim:
    price = page.find_text(*_PRICES).replace(" $", "$")
    return Claim(name=page.find_text(".x-item-title__mainTitle"), prices=page.read_prices(price))
