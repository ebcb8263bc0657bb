"""A shop's page, decoded and parsed, with the few facts that every source needs."""

import html
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from urllib.parse import SplitResult, urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode
from w3lib.encoding import html_to_unicode

from shopping.reading.money import Price, read_price
from wearly_lib.currencies import CODES, name_local_currency

_UTF_8_LABEL = re.compile(rb"""(charset|encoding)[\s="']+utf-?8""", re.IGNORECASE)
_TAG = re.compile(
    r"<(script|style)\b.*?(?:</\1|\Z)|<(/?)([a-z][\w:-]*+)[^<>]*+>", re.IGNORECASE | re.DOTALL
)
_NEVER_DEEP = re.compile(r"a|br|hr|img|input|link|meta|source|wbr|p|li|option|t[dhr]|d[dt]|path")
_REOPENED = re.compile(r"[bisu]|big|code|em|font|nobr|small|strike|strong|tt")
_MOST_TAGS = 150_000
_MOST_OPEN = 1500
_MOST_OPEN_ALIKE = 500
_MOST_REOPENED_ALIKE = 6


def decode_page(body: bytes, *, content_type: str = "") -> str:
    """Valid UTF-8 is believed before any label, since other encodings never happen to be that."""
    text = body.decode("utf-8-sig", "replace")
    damaged = text.count("\ufffd")
    if damaged * 2 <= len(text) - len(text.encode("ascii", "ignore")):
        return text
    # It is not UTF-8, whatever it says, so another label or a guess must decide.
    header = _UTF_8_LABEL.sub(b"", content_type.encode()).decode()
    return html_to_unicode(header, _UTF_8_LABEL.sub(b"", body))[1]


def limit_nesting(html: str) -> str:
    """Drop the opening tags past a sane depth or number, and keep their text.

    An HTML parser searches its open elements at every tag and reopens unclosed formatting in
    every paragraph, so a page that closes nothing would take it minutes.
    """
    open_tags: Counter[str] = Counter()
    seen = depth = 0

    def check(tag: re.Match[str]) -> str:
        nonlocal seen, depth
        name = (tag[3] or "").lower()
        seen += 1
        if name and seen > _MOST_TAGS:
            return " "
        if not name or _NEVER_DEEP.fullmatch(name):
            return tag[0]
        if tag[2]:
            step = -1 if open_tags[name] else 0
        elif _REOPENED.fullmatch(name):
            step = 1
            if open_tags[name] >= _MOST_REOPENED_ALIKE:
                return " "
        elif depth >= _MOST_OPEN or open_tags[name] >= _MOST_OPEN_ALIKE:
            return " "
        else:
            # Only in SVG does a slash close a tag.
            step = 0 if tag[0].endswith("/>") and name not in ("div", "span") else 1
        open_tags[name] += step
        depth += step
        return tag[0]

    return _TAG.sub(check, html)


_LONGEST_TEXT = 1000
_MOST_NODES_IN_TEXT = 60
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1f\xad\u200b\u200e\u200f\u202a-\u202e\ud800-\udfff\ufeff]")
_STATED_CURRENCY = re.compile(r"""urrency(?:_?[cC]ode|Iso)?\\?["']?\s?[:=]\s?\\?["']([A-Z]{3})\b""")


@dataclass(frozen=True, kw_only=True)
class Claim:
    """`prices` starts with the likeliest. Any others are those of its sizes and colours."""

    name: str = ""
    brand: str = ""
    color: str = ""
    image_url: str = ""
    prices: tuple[Price, ...] = ()
    has_variants: bool = False


class Page:
    def __init__(self, markup: str, *, url: str) -> None:
        self.url = url
        self.tree = LexborHTMLParser(limit_nesting(markup).encode("utf-8", "replace"))

    @cached_property
    def address(self) -> SplitResult:
        return split_link(self.url)

    @cached_property
    def scripts(self) -> list[str]:
        """The inline scripts, apart from JSON-LD."""
        nodes = self.tree.css('script:not([src]):not([type*="ld+json" i])')
        return [node.text() for node in nodes]

    @cached_property
    def titles(self) -> list[str]:
        """What the page calls itself, which often includes the shop's name."""
        titles = (self.find_meta("og:title", "twitter:title"), self.find_text("title"))
        return [title for title in titles if title]

    @cached_property
    def likely_currencies(self) -> tuple[str, ...]:
        """What the page states, then the currency of its domain, its path and its language."""
        stated = Counter(code for each in self.scripts for code in _STATED_CURRENCY.findall(each))
        language = self.find_attribute("html", "lang") or self.find_meta("og:locale")
        host, path = self.address.hostname or "", self.address.path
        in_path = re.match(r"/(?:[a-z]{2}[-_])([a-z]{2})/|/(au|ca|nz|uk|us)/", path, re.IGNORECASE)
        codes = (
            self.find_meta("product:price:currency", "og:price:currency", "pricecurrency").upper(),
            *(code for code, _ in stated.most_common(1)),
            "COP" if host.endswith(".com.co") else name_local_currency(host.rpartition(".")[2]),
            name_local_currency(in_path[1] or in_path[2]) if in_path else "",
            # Themes say en-US and en-GB wherever the shop is.
            name_local_currency(language[3:5]) if language[3:].upper() not in ("US", "GB") else "",
        )
        return tuple(code for code in codes if code in CODES)

    def is_from(self, shop: str) -> bool:
        """Whether this is a page of `shop` in any country: amazon.com, amazon.co.jp…"""
        return bool(re.search(rf"(^|\.){shop}(\.\w{{2,3}}){{1,2}}$", self.address.hostname or ""))

    def find_meta(self, *names: str) -> str:
        return next((self._meta[name] for name in names if name in self._meta), "")

    def find_text(self, *selectors: str) -> str:
        """The first text there is, trying the selectors in the order given."""
        nodes = (node for selector in selectors for node in self.tree.css(selector)[:20])
        return next(filter(None, map(read_text, nodes)), "")

    def find_attribute(self, selector: str, name: str) -> str:
        node = self.tree.css_first(selector)
        return (node.attributes.get(name) or "").strip() if node else ""

    def find_script(self, mark: str) -> str:
        """The rest of the first script that has `mark` in it."""
        return next((each.partition(mark)[2] for each in self.scripts if mark in each), "")

    def read_prices(self, *values: object, currency: str = "") -> tuple[Price, ...]:
        prices = (read_price(v, currency=currency, likely=self.likely_currencies) for v in values)
        return tuple(dict.fromkeys(price for price in prices if price))

    def resolve(self, link: str) -> str:
        """A whole web address, or nothing."""
        try:
            whole = urljoin(self.url, link.strip()) if link.strip() else ""
        except ValueError:
            return ""
        return _UNSEEN.sub("", whole) if whole.startswith(("http://", "https://")) else ""

    @cached_property
    def _meta(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for node in self.tree.css("meta[content]"):
            attributes = node.attributes
            content = " ".join((attributes["content"] or "").split())
            for key in ("property", "name", "itemprop"):
                if content and (name := attributes.get(key)):
                    found.setdefault(name.lower(), content)
        return found


def split_link(link: str) -> SplitResult:
    try:
        return urlsplit(link)
    except ValueError:
        return urlsplit("")


def read_text(node: LexborNode) -> str:
    """Only its start, since an element that was never closed holds the rest of the page."""
    texts = (
        (each.text_content or "")[: _LONGEST_TEXT * 5]
        for each in islice(node.traverse(include_text=True), _MOST_NODES_IN_TEXT)
        if each.is_text_node and each.parent and each.parent.tag not in ("script", "style")
    )
    return tidy_text(" ".join(texts))


def tidy_text(text: str) -> str:
    return " ".join(_UNSEEN.sub("", text).split())[:_LONGEST_TEXT]


def strip_markup(text: str) -> str:
    """Shops put tags and entities in their JSON, some of them escaped twice."""
    return tidy_text(re.sub(r"</?[a-z][^<>]*>", " ", html.unescape(html.unescape(text[:5000]))))


def measure_overlap(name: str, title: str) -> float:
    """The share of a name that a title repeats. Letter triples work in scripts without spaces."""
    wanted, present = _split_triples(name), _split_triples(title)
    return len(wanted & present) / len(wanted) if wanted else 0


def _split_triples(text: str) -> set[str]:
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text[:300].casefold()))
    return {letters[at : at + 3] for at in range(len(letters) - 2)}
