"""What one source says of a product, and what the reader concludes from them all."""

from dataclasses import dataclass

from shopping.reading.money import Price


@dataclass(frozen=True, kw_only=True)
class Claim:
    """`prices` starts with the likeliest. Any others are those of its sizes and colours."""

    name: str = ""
    brand: str = ""
    color: str = ""
    image_url: str = ""
    prices: tuple[Price, ...] = ()
    has_variants: bool = False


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
