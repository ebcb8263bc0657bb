"""Collects the objects of a page's JSON-LD."""

import re

from shopping.reading.loose_json import Node, parse_first_json, walk_objects
from shopping.reading.page import Page

_VALUE = r'"{key}"\s*+:\s*+(?:"([^"]{{1,2000}}+)"|([\d.]++))'


def list_json_ld(page: Page) -> list[Node]:
    """Keys come in lower case, since shops write `lowprice` and `Price` too."""
    nodes: list[Node] = []
    for script in page.tree.css('script[type*="ld+json" i]'):
        text = script.text()
        for node in walk_objects(parse_first_json(text) or _salvage(text)):
            lowered = {key.lower(): value for key, value in node.items()}
            node.clear()
            node.update(lowered)
            nodes.append(node)
    return nodes


def _salvage(text: str) -> Node | None:
    """An unescaped quote in a description spoils the JSON, but not the lines that matter."""
    product = re.search(r'"@type"\s*:\s*"Product"', text, re.IGNORECASE)
    if product is None:
        return None

    def find(key: str) -> str | None:
        found = re.search(_VALUE.format(key=key), text[product.end() :])
        return (found[1] or found[2]) if found else None

    offer = {key: find(key) for key in ("price", "lowPrice", "priceCurrency")}
    return {"@type": "Product", "name": find("name"), "image": find("image"), "offers": offer}
