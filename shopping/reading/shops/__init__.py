"""Adapters for what general rules miss. To add one, write a module here and list it below."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from shopping.reading.findings import Claim
from shopping.reading.page import Page
from shopping.reading.shops import aliexpress, amazon, asos, ebay, hm, shopify, woocommerce, zara


class Platform(Protocol):
    """Software that many shops run, each with a theme of its own."""

    def read_page(self, page: Page) -> Claim: ...
    def locate_feed(self, page: Page) -> str: ...
    def read_feed(self, feed: Any, page: Page) -> Claim: ...


# By the name in their domain. These are believed before the page's own markup.
SHOPS: Mapping[str, Callable[[Page], Claim]] = {
    "aliexpress": aliexpress.read_page,
    "amazon": amazon.read_page,
    "asos": asos.read_page,
    "ebay": ebay.read_page,
    "hm": hm.read_page,
    "zara": zara.read_page,
}
# These fill in what the markup leaves out.
PLATFORMS: tuple[Platform, ...] = (shopify, woocommerce)
