"""Reads the meta tags that a page offers to social networks."""

from shopping.reading.findings import Claim
from shopping.reading.page import Page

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
