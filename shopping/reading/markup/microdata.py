"""Turns a page's microdata and RDFa into objects shaped like JSON-LD."""

import re

from selectolax.lexbor import LexborNode

from shopping.reading.loose_json import Node
from shopping.reading.page import Page, read_text
from shopping.reading.shown.passages import read_passages

_SCOPES = "[itemscope], [itemtype], [typeof]"
_LINKS = {"image": ("src", "href", "data-src"), "url": ("href",), "contenturl": ("src", "href")}
_PRICES = frozenset({"price", "lowprice", "highprice"})
_TEXTS = frozenset({"name", "brand", "color", "pricecurrency", "pricetype", "sku"})
_NODES_IN_PRICE = 60
_MOST_PROPERTIES = 3000


def list_microdata(page: Page) -> list[Node]:
    scopes: dict[int, Node] = {}
    for element in page.tree.css(_SCOPES):
        attributes = element.attributes
        scopes[element.mem_id] = {"@type": attributes.get("itemtype") or attributes.get("typeof")}
    for element in page.tree.css("[itemprop], [typeof] [property]")[:_MOST_PROPERTIES]:
        owner = element.parent
        while owner is not None and owner.mem_id not in scopes:
            owner = owner.parent
        if owner is None:
            continue
        attributes = element.attributes
        for word in (attributes.get("itemprop") or attributes.get("property") or "").split():
            name = re.split("[:/]", word.lower())[-1]
            if scope := scopes.get(element.mem_id):
                scope.setdefault("@text", _read_value(element, name))
            if value := scope or _read_value(element, name):
                values = scopes[owner.mem_id].setdefault(name.lstrip("@"), [])
                values.append(value)
    return list(scopes.values())


def _read_value(element: LexborNode, name: str) -> str:
    attributes = element.attributes
    stated = (attributes.get(key) or "" for key in ("content", "value", *_LINKS.get(name, ())))
    if value := next((each for each in stated if each and not each.startswith("data:")), ""):
        return value
    if name in _PRICES:
        # Its cents may stand in an element of their own.
        return " ".join(each.text for each in read_passages(element, most_nodes=_NODES_IN_PRICE))
    return read_text(element) if name in _TEXTS else ""
