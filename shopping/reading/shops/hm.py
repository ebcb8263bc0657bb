"""H&M, which describes every colour on each colour's page, by article number."""

import re

from shopping.reading.findings import Claim
from shopping.reading.loose_json import dig, dig_text, parse_first_json
from shopping.reading.page import Page


def read_page(page: Page) -> Claim:
    """The red price is the reduced one, and the white price the ordinary one."""
    article = re.search(r"productpage\.(\d+)", page.address.path)
    details = parse_first_json(page.find_script('"productArticleDetails"'))
    variation = dig(details, "variations", article[1]) if article else None
    amounts = (dig(variation, key) for key in ("redPriceValue", "whitePriceValue"))
    return Claim(color=dig_text(variation, "name"), prices=page.read_prices(*amounts)[:1])
