"""Turns what a shop sent into markup that is safe to parse: decoded, and of bounded depth."""

import codecs
import re
from collections import Counter

import charset_normalizer

_CHARSET = re.compile(rb"""charset\s*=\s*["']?([\w-]{2,30})""", re.IGNORECASE)
_HEAD_BYTES = 16_384
_GUESSING_BYTES = 200_000
# What browsers take these labels to mean.
_SUPERSETS = {"iso8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}
_UNBELIEVABLE = ("ascii", "utf-", "punycode", "idna", "unicode", "raw-", "undefined")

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
    if body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return body.decode("utf-16", "replace")
    text = body.decode("utf-8-sig", "replace")
    damaged = text.count("\ufffd")
    if damaged * 2 <= len(text) - len(text.encode("ascii", "ignore")):
        return text
    for label in _CHARSET.findall(content_type.encode() + b" " + body[:_HEAD_BYTES]):
        try:
            name = codecs.lookup(label.decode()).name
            if not name.startswith(_UNBELIEVABLE):
                return body.decode(_SUPERSETS.get(name, name), "replace")
        except LookupError:
            continue
    return body.decode(_guess_encoding(body), "replace")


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


def _guess_encoding(body: bytes) -> str:
    """Western text has its accents one at a time, and too few of them for a guess to go by."""
    sample = body[:_GUESSING_BYTES]
    if not re.search(rb"[\x80-\xff]{4}", sample):
        return "cp1252"
    guess = charset_normalizer.from_bytes(sample).best()
    return guess.encoding if guess else "cp1252"
