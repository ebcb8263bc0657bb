from decimal import Decimal

import pytest

from shopping.reading.money import Price
from shopping.reading.reader import read_product

FRAME = """<title>Harbour linen shirt | Alder</title>
<header><h1 class="logo">Alder</h1><p>Free shipping over $50</p>
<div class="minicart"><span class="price">$12.00</span></div></header>
<main><h1>Harbour linen shirt</h1>{}<button>Add to basket</button></main>
<section><h2>You may also like</h2>
<div><a href="/a"><img src="a.jpg"></a><span class="price">$11.00</span></div>
<div><a href="/b"><img src="b.jpg"></a><span class="price">$13.00</span></div></section>"""


def read_price(body, *, domain="com"):
    return read_product(FRAME.format(body), url=f"https://alder.{domain}/shirt").price


@pytest.mark.parametrize(
    ("text", "domain", "amount", "currency"),
    [
        ("$1,299.50", "com", "1299.5", "USD"),
        ("$2.449", "com.ar", "2449", "ARS"),
        ("$49.00 CAD", "com", "49", "CAD"),
        ("1.299,50 €", "de", "1299.5", "EUR"),
        ("1\u202f299,50\xa0€", "fr", "1299.5", "EUR"),
        ("29€99", "fr", "29.99", "EUR"),
        ("CHF 1’299.–", "ch", "1299", "CHF"),
        ("499,- kr", "no", "499", "NOK"),
        ("499:-", "se", "499", "SEK"),
        ("R$ 189,90", "com.br", "189.9", "BRL"),
        ("Rs. 1,24,999", "in", "124999", "INR"),
        ("12 990 руб.", "ru", "12990", "RUB"),
        ("税込３，９９０円", "jp", "3990", "JPY"),
        ("KD 12.500", "com.kw", "12.5", "KWD"),
        ("۲۵۰٬۰۰۰ تومان", "ir", "250000", "IRT"),
        ("Now $24<sup>95</sup> each", "com", "24.95", "USD"),
        ("<b>£</b>19<sup>99</sup>", "co.uk", "19.99", "GBP"),
        ("<b>1.019</b><i>,99</i> <i>zł</i>", "pl", "1019.99", "PLN"),
        ("<i>$</i><b>19<i>.</i></b><i>99</i>", "com", "19.99", "USD"),
    ],
)
def test_a_price_is_read_as_its_country_writes_it(text, domain, amount, currency):
    assert read_price(f"<p>{text}</p>", domain=domain) == Price(Decimal(amount), currency)


@pytest.mark.parametrize(
    "body",
    [
        "<del>$80</del> <b>$60</b>",
        "<b data-struck>$40</b> <b>$60</b>",
        '<span class="oldPrice">$80</span><span>$60</span>',
        "<span>$80</span><span>$60</span>",
        "<p><span>€80</span><span>€60</span></p>",
        "<p>Was $80, now $60</p>",
        "<dl><dt>RRP:</dt><dd>$80</dd><dt>Price:</dt><dd>$60</dd><dt>You save:</dt><dd>$20</dd>",
        "<p>$20 off</p><p>$60</p>",
        "<p>4 payments of $15.00</p><p>$60</p><p>or $20/month</p>",
        "<p>3x de $20,00</p><p>$60</p>",
        "<p>$60</p><p>+ $19.99 shipping</p>",
        "<p>Free shipping</p><p>$60</p>",
        "<p>$50 excl. VAT</p><p>$60 incl. VAT</p>",
        "<p>$60</p><p>($30.00 / kg)</p>",
        "<p>$60 – $90</p>",
        '<p style="display: none">$45</p><p>$60</p>',
        "<p><span>4.5</span><span><i>$</i>60</span></p>",
        '<span class="price">60</span>',
        '<span class="price" data-price="60.00"></span>',
        "<p>Discount price: $60 + shipping</p>",
        '<p class="product-card__price">$60</p>',
        """<div><div class="col"><a href="/zoom"><img src="1.jpg"></a></div>
        <div class="col">$60<a href="/pay"><img src="visa.png"></a></div></div>""",
    ],
)
def test_what_is_paid_is_told_from_the_amounts_beside_it(body):
    assert read_price(body).amount == 60


@pytest.mark.parametrize(
    "body",
    [
        "<p>Sold out</p>",
        "<article><h3>Harbour shorts</h3><p>$35</p></article>",
        '<p class="price">$0.00</p>',
        "<p>Delivery from $4.95</p>",
        "<p>Model R50, 100 % linen, 4.5 stars</p>",
        "<p>Our founders began in 1990 with a sewing machine, a van and $300 between them.</p>",
    ],
)
def test_no_price_is_given_rather_than_anothers(body):
    assert read_price(body) is None


def test_a_list_of_products_is_no_product():
    card = '<li><a href="/{0}"><img src="{0}.jpg">Shirt</a><span class="price">${0}</span></li>'
    page = f"<title>Shirts</title><h1>Shirts</h1><ul>{''.join(map(card.format, (20, 30, 40)))}</ul>"

    found = read_product(page, url="https://alder.example/shirts")

    assert (found.name, found.price) == ("", None)


def test_name_and_picture_come_from_the_visible_page():
    body = '<img src="logo.png" alt="Alder"><img src="/1.jpg" alt="Harbour linen shirt"><p>$60</p>'

    found = read_product(FRAME.format(body), url="https://alder.example/shirt")

    assert (found.name, found.image_url) == ("Harbour linen shirt", "https://alder.example/1.jpg")
