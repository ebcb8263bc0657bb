"""Prices, dates, cursors and rates: what is written is read back, and the rest is refused."""

import uuid
from datetime import date, timedelta
from decimal import Decimal
from random import Random

from django.core.exceptions import ImproperlyConfigured, ValidationError

from offline.queries.pulling import Cursor, read_cursor
from shopping.reading import money
from styling.planning.queries.journal import read_month
from tests.days import MONDAY
from tests.parsers.damage import read_each, spoil_texts
from transfer.reading.sheets.dates import DateOrder, read_date
from wearly_lib.prices import read_price
from wearly_site.rate_limits import Rate, read_rates

PRICES = ("49,90 €", "$1,299.00", "1.299,- kr", "CHF 1'299.50", "¥12,800", "1.5E+02", "26.00")
DATES = (
    "2024-03-25",
    "25/03/24 10:00",
    "25 March 2024",
    "Mar 25th, 2024",
    "45376",
    "2024年3月25日",
)


def test_a_price_is_read_back_in_every_country_s_spelling():
    chance = Random(0)
    for _ in range(500):
        amount = Decimal(chance.randrange(1, 10 ** chance.randint(1, 9))).scaleb(-2)
        marks = chance.choice([",.", ".,", " ,", "'."])
        number = f"{amount:,}".translate(str.maketrans(",.", marks))
        text = chance.choice(["€{}", "{} €", "EUR {}", "{} EUR"]).format(number)
        assert read_price(text) == (amount, "EUR"), text
        assert money.read_price(text) == money.Price(amount, "EUR"), text


def test_a_spoilt_price_is_refused_or_is_whole_cents():
    texts = list(spoil_texts(PRICES, count=3000))
    for text, (amount, _) in read_each(read_price, texts, refusal=ValidationError):
        assert (amount >= 0, amount.as_tuple().exponent >= -2) == (True, True), text
    for text, price in read_each(money.read_price, texts):
        assert price is None or 0 < price.amount < 10**10, text


def test_a_date_is_read_back_in_every_spelling():
    chance = Random(0)
    for _ in range(200):
        day = date(1970, 1, 1) + timedelta(chance.randrange(35_000))
        for layout in ("%Y-%m-%d", "%Y%m%d", "%d.%m.%Y", "%d/%m/%y", "%d %B %Y", "%b %d, %Y"):
            assert read_date(day.strftime(layout), order=DateOrder.DAY_FIRST) == day, layout
        assert read_date(f"{day:%m/%d/%Y} 09:30", order=DateOrder.MONTH_FIRST) == day
        assert read_date(str((day - date(1899, 12, 30)).days)) == day


def test_a_spoilt_date_is_refused_or_is_of_our_time():
    for text, day in read_each(read_date, spoil_texts(DATES, count=3000), refusal=ValidationError):
        assert 1900 <= day.year <= 2100, text
    months = spoil_texts(["2026-05", "2025-12"], count=500)
    for text, first in read_each(
        lambda text: read_month(text, today=MONDAY), months, refusal=ValidationError
    ):
        assert (first - timedelta(days=1)).month != (first + timedelta(days=31)).month, text


def test_a_cursor_is_read_back_and_a_spoilt_one_fits_the_database():
    chance = Random(0)
    cursors = [
        Cursor(
            position=chance.getrandbits(bits),
            checkpoint_id=uuid.UUID(int=chance.getrandbits(128)),
            defaults=chance.randbytes(4).hex(),
        )
        for bits in range(54)
    ]
    assert [read_cursor(str(each)) for each in cursors] == cursors
    texts = spoil_texts(map(str, cursors), count=1000)
    for text, cursor in read_each(read_cursor, texts, refusal=ValidationError):
        assert 0 <= cursor.position < 2**63, text


def test_a_rate_is_read_back_and_a_spoilt_one_never_shuts_everyone_out(monkeypatch):
    def read(text):
        monkeypatch.setenv("WEARLY_RATE_API", text.replace("\0", ""))
        return read_rates()["api"]

    chance = Random(0)
    for unit, seconds in {"s": 1, "m": 60, "H": 3600, "d": 86400}.items():
        most, periods = chance.randrange(1, 10**9), chance.randrange(1, 10**4)
        assert read(f"{most}/{periods}{unit}") == Rate(most, periods * seconds)
    texts = spoil_texts(["600/10m", "5/h", "off"], count=500)
    for text, rate in read_each(read, texts, refusal=ImproperlyConfigured):
        assert rate is None or min(rate) >= 1, text
