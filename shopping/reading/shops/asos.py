"""ASOS, which leaves the offer out of its JSON-LD and keeps prices by product id in a script."""

from shopping.reading.findings import Claim
from shopping.reading.loose_json import dig, dig_text, list_objects, parse_first_json
from shopping.reading.page import Page


def read_page(page: Page) -> Claim:
    wanted = page.address.path.partition("/prd/")[2].strip("/")
    for entry in list_objects(parse_first_json(page.find_script("stockPriceResponse"))):
        if str(entry.get("productId")) == wanted:
            amount = dig(entry, "productPrice", "current", "value")
            currency = dig_text(entry, "productPrice", "currency")
            return Claim(prices=page.read_prices(amount, currency=currency))
    return Claim()
