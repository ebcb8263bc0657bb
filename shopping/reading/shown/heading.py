"""Finds the product's name, where it stands on the page, and its picture."""

import re
from collections import defaultdict
from collections.abc import Sequence

from selectolax.lexbor import LexborNode

from shopping.reading.page import Page, measure_overlap, read_text
from shopping.reading.shown.surroundings import climb

_HEADINGS = (
    'h1, h2, h3, [itemprop="name"], [class*="title" i], [class*="name" i], [id*="title" i], '
    '[id*="name" i]'
)
_EMPHASES = "h4, h5, b, strong, font, td, p"
_SIGNPOSTS = 'nav, footer, [class*="breadcrumb" i], [id*="breadcrumb" i]'
_PICTURES = (
    'img[itemprop="image"], img[id*="main" i], img[class*="product-image" i], '
    '[class*="gallery" i] img, [class*="product-im" i] img, [id*="product" i][id*="im" i] img'
)
_TAG_POINTS = {"h1": 0.6, "h2": 0.1, "h3": 0.05}
_TITLE_SEPARATOR = re.compile(r" [|»•–—-] | :: ")
_LONGEST_NAME = 250
_MOST_HEADINGS = 1500
_MOST_COPIES = 4
_LEAST_FIT = 0.6
_SHOP_NAME_FIT = 0.7


def find_headings(page: Page) -> list[LexborNode]:
    """The element that best repeats the page's title, then its copies for other screen sizes.

    It need not be an `h1`, which some shops keep for their logo.
    """
    return _search(page, _HEADINGS) or _search(page, _EMPHASES)


def _search(page: Page, selector: str) -> list[LexborNode]:
    signposts = {node.mem_id for node in page.tree.css(_SIGNPOSTS)}
    titles = [_trim_title(title, page) for title in page.titles]
    copies: defaultdict[str, dict[int, LexborNode]] = defaultdict(dict)
    best, best_fit = "", _LEAST_FIT - 0.01
    for node in (*page.tree.css("h1")[:20], *page.tree.css(selector)[:_MOST_HEADINGS]):
        text = "" if node.tag in ("html", "body") else read_text(node)
        if not 1 < len(text) <= _LONGEST_NAME or _is_shop_name(text, page):
            continue
        fit = _TAG_POINTS.get(node.tag or "", 0) + _measure_fit(text, titles)
        if fit <= best_fit and (text != best or node.tag not in _TAG_POINTS):
            continue
        if node.tag == "h1" or not any(each.mem_id in signposts for each in climb(node)):
            best, best_fit = text, max(fit, best_fit)
            copies[text][node.mem_id] = node
    return list(copies[best].values())[:_MOST_COPIES]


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
    return measure_overlap(text, known) >= _SHOP_NAME_FIT
