"""Reads a shop's product page: HTML and its address in, findings out. No Django and no network."""

from shopping.reading.findings import Findings
from shopping.reading.money import Price
from shopping.reading.reader import read_feed, read_product

__all__ = ["Findings", "Price", "read_feed", "read_product"]
