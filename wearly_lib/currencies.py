"""The signs of currencies, and which currency a page means by an ambiguous one."""

import re
from collections.abc import Mapping

# Each currency's code, its countries' domains, and the signs that mean it and no other.
_TABLE = """
EUR at,be,de,ee,es,eu,fi,fr,gr,ie,it,lt,lu,lv,nl,pt,si,sk € euro euros eur EURO Euros
GBP uk,gb £
USD us US$ U$S U$
CAD ca C$ CA$ CDN$ CAD$
AUD au A$ AU$ AUD$
NZD nz NZ$
SGD sg S$ SG$
HKD hk HK$
TWD tw NT$
MXN mx MX$ MXN$
ARS ar AR$
CLP cl CLP$
COP - COL$
UYU uy $U
BRL br R$
PEN pe S/ S/.
CHF ch Fr. SFr.
SEK se :-
NOK no
DKK dk
ISK is
PLN pl zł zl pln
CZK cz Kč
HUF hu Ft
RON ro lei
BGN bg лв лв.
HRK hr kn
RSD rs дин дин. din Din dinara Dinara
BAM ba KM
MKD mk ден
MDL md
RUB ru ₽ руб руб. рублей рубля р. р Р
BYN by
UAH ua ₴ грн грн.
KZT kz ₸ тг тг. тенге
GEL ge ₾
AZN az ₼
TRY tr ₺ TL
ILS il ₪ ש"ח
AED ae د.إ درهم Dhs
SAR sa ر.س ريال SR
QAR qa ر.ق QR
KWD kw د.ك KD
BHD bh
OMR om
JOD jo
EGP eg ج.م جنيه E£
MAD ma DH
TND tn DT
IRR ir ریال
IRT - تومان
ZAR za R
NGN ng ₦
KES ke KSh
GHS gh GH₵ ₵
INR in ₹
PKR pk
LKR lk
NPR np
BDT bd ৳ Tk
JPY jp 円
CNY cn RMB
KRW kr ₩ 원
THB th ฿ บาท
VND vn ₫ đ VNĐ
IDR id Rp Rp.
MYR my RM
PHP ph ₱
"""
_ROWS = [line.split() for line in _TABLE.strip().splitlines()]
_DOLLARS = ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN", "ARS", "CLP", "COP", "UYU")
_CROWNS = ("", "SEK", "NOK", "DKK", "ISK")
_RUPEES = ("INR", "PKR", "LKR", "NPR")
# The first is what the sign means on a page that gives no clue.
_MEANINGS: Mapping[str, tuple[str, ...]] = {
    **{sign.casefold(): (code,) for code, _, *signs in _ROWS for sign in (code, *signs)},
    "$": _DOLLARS,
    "kr": _CROWNS,
    "kr.": _CROWNS,
    "rs": _RUPEES,
    "rs.": _RUPEES,
    "¥": ("JPY", "CNY"),
    "元": ("CNY", "TWD"),
    "руб.": ("RUB", "BYN"),
    "р.": ("RUB", "BYN"),
}
_BY_COUNTRY = {country: code for code, countries, *_ in _ROWS for country in countries.split(",")}
_SIGNS = {
    *(sign for code, _, *signs in _ROWS for sign in (code, *signs)),
    *("$", "¥", "元", "kr", "kr.", "Kr", "Kr.", "Rs", "Rs.", "Euro", "Eur", "Lei", "LEI", "Руб"),
}

CODES = frozenset(code for code, *_ in _ROWS)
SIGN = "|".join(map(re.escape, sorted(_SIGNS, key=lambda sign: (-len(sign), sign))))
WITHOUT_CENTS = frozenset({"CLP", "COP", "HUF", "IDR", "IRR", "IRT", "ISK", "JPY", "KRW", "VND"})
WITH_THREE_DECIMALS = frozenset({"BHD", "JOD", "KWD", "OMR", "TND"})


def name_currency(sign: str, *, likely: tuple[str, ...] = ()) -> str:
    """The code for a sign, helped by the page's `likely` currencies. Empty if it is unknown."""
    sign = sign.strip()
    meanings = _MEANINGS.get(sign.casefold())
    if meanings is None:
        return sign if re.fullmatch("[A-Z]{3}", sign) else next(iter(likely), "")
    return next((code for code in likely if code in meanings), meanings[0])


def name_local_currency(country: str) -> str:
    return _BY_COUNTRY.get(country.lower(), "")
