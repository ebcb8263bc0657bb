"""AliExpress, which draws the whole page from one script."""

import re

from shopping.reading.findings import Claim
from shopping.reading.page import Page


def read_page(page: Page) -> Claim:
    """The "activity" price is the reduced one. Both are spelt as the shop spells them."""
    for key in ("formatedActivityPrice", "formatedPrice"):
        if found := re.match(r'\s*:\s*"([^"]+)"', page.find_script(f'"{key}"')):
            return Claim(prices=page.read_prices(found[1].replace(" $", "$")))
    return Claim()
