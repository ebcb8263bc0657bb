"""Finds the product's name, where it stands on the page, and its picture."""

import re
from collections.abc import Sequence

from selectolax.lexbor import LexborNode

from shopping.reading.page import Page, measure_overlap, read_text

_HEADINGS = (
    'h1, h2, h3, [itemprop="name"], [class*="title" i], [class*="name" i], [id*="title" i], '
    '[id*="name" i]'
)
_NOT_THE_HEADING = (
    'nav *, footer *, [class*="breadcrumb" i] *, [id*="breadcrumb" i] *, [class*="logo" i]'
)
_PICTURES = (
    'img[itemprop="image"], img[id*="main" i], img[class*="product-image" i], '
    '[class*="gallery" i] img, [class*="product-im" i] img, [id*="product" i][id*="im" i] img'
)
_TAG_POINTS = {"h1": 0.6, "h2": 0.1}
_TITLE_SEPARATOR = re.compile(r" [|»•–—-] | :: ")
_LONGEST_NAME = 250
_MOST_HEADINGS = 1500
_LEAST_FIT = 0.6


def find_heading(page: Page) -> LexborNode | None:
    """The element that best repeats the page's title. Some shops keep `h1` for their logo."""
    excluded = {node.mem_id for node in page.tree.css(_NOT_THE_HEADING)}
    titles = [_trim_title(title, page) for title in page.titles]
    best, best_fit = None, _LEAST_FIT - 0.01
    for node in (*page.tree.css("h1")[:20], *page.tree.css(_HEADINGS)[:_MOST_HEADINGS]):
        if node.tag in ("html", "body", "meta") or (node.mem_id in excluded and node.tag != "h1"):
            continue
        text = read_text(node)
        if 1 < len(text) <= _LONGEST_NAME and not _is_shop_name(text, page):
            fit = _TAG_POINTS.get(node.tag or "", 0) + _measure_fit(text, titles)
            if fit > best_fit:
                best, best_fit = node, fit
    return best


def choose_name(page: Page, *, heading: str) -> str:
    """Open Graph's title is the cleaner of the two, as long as it is about the heading."""
    social = _trim_title(page.find_meta("og:title", "twitter:title"), page)
    if social and (not heading or _measure_fit(heading, [social]) >= _LEAST_FIT):
        return social
    return heading or _trim_title(page.find_text("title"), page)


def find_picture(page: Page, *, name: str) -> str:
    described = (
        node
        for node in page.tree.css("img[alt]")[:_MOST_HEADINGS]
        if measure_overlap(name, node.attributes["alt"] or "") >= _LEAST_FIT
    )
    for node in (*described, *page.tree.css(_PICTURES)):
        for key in ("data-zoom-image", "data-src", "src"):
            link = page.resolve(node.attributes.get(key) or "")
            if link and not re.search(r"\.(svg|gif)\b|logo|placeholder", link):
                return link
    return ""


def _measure_fit(text: str, titles: Sequence[str]) -> float:
    fits = (measure_overlap(text, title) + measure_overlap(title, text) for title in titles)
    return max(fits, default=0) / 2


def _trim_title(title: str, page: Page) -> str:
    """Take the shop's name off either end."""
    parts = _TITLE_SEPARATOR.split(title)
    if _is_shop_name(parts[-1], page):
        title = title.removesuffix(parts[-1])
    elif _is_shop_name(parts[0], page):
        title = title.removeprefix(parts[0])
    return title.strip(" |»•–—-:")


def _is_shop_name(text: str, page: Page) -> bool:
    known = f"{page.find_meta('og:site_name')} {page.address.hostname or ''}"
    return measure_overlap(text, known) >= _LEAST_FIT
