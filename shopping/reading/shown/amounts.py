"""Lists every amount of money in a page's text, with the words on either side."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from selectolax.lexbor import LexborNode

from shopping.reading.money import NUMBER, Price, make_price, read_number
from shopping.reading.shown import words
from shopping.reading.shown.passages import Passage
from wearly_lib.currencies import SIGN, name_currency

_LETTER = r"[A-Za-zÀ-žА-я]"
_AMOUNT = re.compile(
    rf"(?P<euros>(?<![\d.,])\d{{1,4}})€(?P<cents>\d\d)(?![\d.,€])"
    rf"|(?<!{_LETTER})(?P<before>{SIGN})(?: ?\$|:)? ?(?P<first>{NUMBER})(?!{_LETTER}{{4}}| ?%)"
    rf"(?: ?(?P<code>[A-Z]{{3}})\b(?! ?\d))?"
    rf"|(?<!{_LETTER})(?<!^[.,])(?P<second>{NUMBER})(?:[.,][–-]{{1,2}})? ?(?P<after>{SIGN})"
    rf"(?!(?<![€₽]){_LETTER}|(?<=[$£])\d)"
    rf"|(?P<dashed>{NUMBER})[.,][–-]"
)
_BARE = re.compile(rf"(?:[^\d]{{0,20}}[: ])?(?P<number>{NUMBER})\W{{0,2}}")
# Also a model's name or a distance, so these count only where a page is likely to mean them.
_LOCAL_SIGNS = frozenset(
    {"R", "р", "Р", "KM", "kn", "SR", "DH", "DT", "QR", "KD", "din", "S/", "Ft"}
)
_LONGEST_LABEL = 45
_LONGEST_PASSAGE = 250
_MOST_PASSAGES = 6000
_MOST_AMOUNTS = 1500


@dataclass(frozen=True, kw_only=True)
class Amount:
    """`at` numbers its passage. `before` and `after` lie within it, `above` and `below` outside."""

    price: Price
    at: int
    element: LexborNode
    has_sign: bool
    before: str
    after: str
    above: str
    below: str
    passage_length: int


def list_amounts(passages: Sequence[Passage], *, likely: tuple[str, ...]) -> list[Amount]:
    amounts: list[Amount] = []
    numbered = (
        (at, passage)
        for at, passage in enumerate(passages)
        if len(passage.text) <= _LONGEST_PASSAGE and re.search(r"\d", passage.text)
    )
    for at, passage in islice(numbered, _MOST_PASSAGES):
        if len(amounts) > _MOST_AMOUNTS:
            break
        text = passage.text
        found = list(_find_prices(text, likely=likely))
        for index, (price, start, end, has_sign) in enumerate(found):
            left = found[index - 1][2] if index else 0
            right = found[index + 1][1] if index + 1 < len(found) else len(text)
            amounts.append(
                Amount(
                    price=price,
                    at=at,
                    element=passage.element,
                    has_sign=has_sign,
                    before=text[left:start][-_LONGEST_LABEL:],
                    # Words between two amounts belong to the second.
                    after=text[end:right][:_LONGEST_LABEL] if right == len(text) else "",
                    above="" if index else _read_label(passages, at - 1),
                    below=_read_label(passages, at + 1),
                    passage_length=len(text),
                )
            )
    return amounts


def _find_prices(text: str, *, likely: tuple[str, ...]) -> Iterator[tuple[Price, int, int, bool]]:
    matches = list(_AMOUNT.finditer(text))
    for match in matches:
        sign = "€" if match["euros"] else match["before"] or match["after"] or ""
        currency = name_currency(sign, likely=likely)
        if sign == "$" and match["code"] and re.fullmatch(SIGN, match["code"]):
            currency = match["code"]
        if sign in _LOCAL_SIGNS and currency not in likely and len(match[0]) < len(text):
            continue
        number = match["first"] or match["second"] or match["dashed"]
        number = number or f"{match['euros']}.{match['cents']}"
        if price := make_price(read_number(number, currency=currency), currency):
            yield price, match.start(), match.end(), True
    # A style sheet or an icon may draw the sign.
    if not matches and (bare := _BARE.fullmatch(text)) and "%" not in text and "(" not in text:
        label, currency = text[: bare.start("number")], name_currency("", likely=likely)
        price = make_price(read_number(bare["number"], currency=currency), currency)
        if price and (not label or words.PRICE_LABEL.search(label)):
            yield price, *bare.span("number"), False


def _read_label(passages: Sequence[Passage], at: int) -> str:
    """A neighbour that is short and has no amount of its own may be about this one."""
    text = passages[at].text if 0 <= at < len(passages) else ""
    return text if len(text) <= _LONGEST_LABEL and not _AMOUNT.search(text) else ""
