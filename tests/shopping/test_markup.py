import json
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shopping.reading.money import Price
from shopping.reading.page import limit_nesting
from shopping.reading.reader import read_product
from tests.shopping.things import write_json_ld, write_product_page

URL = "https://alder.example/coat"
HEADING = "<title>Navy wool coat</title><h1>Navy wool coat</h1>"


def read(html, url=URL, **options):
    return read_product(html, url=url, **options)


def offer(price, **fields):
    return {"@type": "Offer", "price": price, "priceCurrency": "EUR", **fields}


@pytest.mark.parametrize(
    "offers",
    [
        offer(60),
        offer("60,00 €"),
        [offer("0.00"), offer("60.000")],
        {"@type": "AggregateOffer", "lowprice": {"value": 60}, "priceCurrency": "eur"},
        {"priceSpecification": [offer(80, priceType="https://schema.org/ListPrice"), offer(60)]},
    ],
)
def test_an_offer_is_read_in_any_of_its_shapes(offers):
    assert read(write_product_page(offers=offers)).price == Price(Decimal(60), "EUR")


@pytest.mark.parametrize(
    "image", ["/1.jpg", [None, "//alder.example/1.jpg", "/2.jpg"], {"url": "1.jpg"}, {"@id": "#p"}]
)
def test_one_picture_is_chosen_however_it_is_given(image):
    page = write_product_page(image=image) + write_json_ld({"@id": "#p", "contentUrl": "/1.jpg"})

    assert read(page).image_url == "https://alder.example/1.jpg"


@pytest.mark.parametrize(
    "text",
    [
        '/*<![CDATA[*/{"@type":"product","name":"Coat","offers":{"price":60}}/*]]>*/',
        '{"@type":"Product","name":"Coat","text":"a\n\\\'b","offers":{"price":60,},}',
        '{"@type":"Product","name":"Coat","text":"a 40" chest","offers":{"price":"60"}}',
        '{"@type":"Review","itemReviewed":{"@type":"Product","name":"Coat","offers":{"price":60}}}',
    ],
)
def test_wrapped_nested_and_broken_json_ld_is_read(text):
    found = read(f'<script type="application/ld+json">{text}</script>')

    assert (found.name, found.price.amount) == ("Coat", 60)


def test_the_link_chooses_among_variants():
    variants = [
        {"@type": "Product", "color": color, "offers": offer(price, url=f"{URL}?color={color}")}
        for color, price in [("red", 50), ("blue", 60)]
    ]
    page = write_json_ld({"@type": "ProductGroup", "name": "Coat", "hasVariant": variants})

    chosen, plain = read(page, f"{URL}?color=blue"), read(page)

    assert (chosen.color, chosen.price.amount) == ("blue", 60)
    assert (plain.color, plain.price.amount) == ("", 50)


def test_microdata_of_other_products_is_passed_over():
    product = """<div itemscope itemtype="http://schema.org/Product"><b itemprop="name">{}</b>
        <p itemprop="brand" itemscope><meta itemprop="name" content="Alder"></p>
        <p itemprop="offers" itemscope><b itemprop="price">{}<sup>50</sup> €</b></p></div>"""

    found = read(HEADING + product.format("Red belt", 9) + product.format("Navy wool coat", 60))

    assert (found.brand, found.price) == ("Alder", Price(Decimal("60.5"), "EUR"))


def test_a_recommendation_with_a_like_name_does_not_lend_its_price():
    other = """<div class="related" itemscope itemtype="http://schema.org/Product">
        <b itemprop="name">Navy wool cap</b><b itemprop="price">€15</b></div>"""

    assert read(f'{HEADING}<p class="price">€60</p>{other}').price.amount == 60


def test_open_graph_is_read_without_the_shops_name():
    tags = {"og:title": "Coat | Alder", "og:price:amount": "1,060.00", "og:price:currency": "GBP"}

    found = read("".join(f'<meta property="{k}" content="{v}">' for k, v in tags.items()))

    assert (found.name, found.price) == ("Coat", Price(Decimal(1060), "GBP"))


@pytest.mark.parametrize(
    ("declared", "shown"),
    [
        (6000, "€60"),
        (80, "<s>€80</s> €60"),
        (50, "€60"),
        (60, "€60"),
        (60, "Loading"),
        (60, "€6000"),
    ],
)
def test_markup_gives_way_to_a_page_that_shows_it_to_be_wrong(declared, shown):
    page = f'{HEADING}<p class="price">{shown}</p>{write_product_page(offers=offer(declared))}'

    assert read(page).price.amount == 60


def test_a_second_price_is_reported_when_markup_and_page_both_stand():
    found = read(f'{HEADING}<p class="price">€20</p><p>89.90 AED</p>{write_product_page()}')

    assert (found.price.amount, found.other_price.amount) == (Decimal("89.9"), 20)


@pytest.mark.parametrize(
    ("script", "amount"),
    [
        ('s = [{"name":"Belt","price":9.5},{"name":"Navy wool coat","price":{"now":60}}]', 60),
        ("track({'name': 'Navy wool coat', price: '60.00'})", 60),
        (f"JSON.parse({json.dumps(json.dumps({'title': 'Navy wool coat', 'price': 60}))})", 60),
        ('{"name":"Navy wool coat","price":{"centAmount":6000}}', 60),
        ('{"name":"Navy wool coat","price":6000}', None),
        ('{"name":"Belt","price":"9.50"}', None),
    ],
)
def test_a_script_gives_the_price_only_of_this_product_and_in_a_clear_unit(script, amount):
    price = read(f"{HEADING}<script>{script}</script>").price

    assert (price and price.amount) == amount


@pytest.mark.parametrize(
    ("address", "html"),
    [
        ("amazon.de/dp/1", '<b id="priceblock_ourprice">80 €</b><b id="priceblock_dealprice">60 €'),
        ("ebay.com/itm/1", '<p class="price">£45</p><p class="x-price-primary">US $60.00</p>'),
        ("zara.com/a", '<p class="_product-price"><b class="main-price">60,00 EUR</b></p>'),
        ("aliexpress.com/1", '<script>{"formatedActivityPrice":"US $60.00 - 70.00"}</script>'),
        (
            "asos.com/coat/prd/2",
            """<script>stockPriceResponse = '[{"productId":1},
            {"productId":2,"productPrice":{"current":{"value":60}}}]';</script>""",
        ),
        (
            "hm.com/en/productpage.02.html",
            """<script>{"productArticleDetails":{"variations":
            {"02":{"redPriceValue":"60.00","whitePriceValue":"80.00"}}}}</script>""",
        ),
        ("alder.example/a", '<script>Shopify; var meta = {"product":{"price":6000}}</script>'),
        (
            "alder.example/a",
            """<body class="single-product"><div class="summary"><p class="price">
            <del><b class="amount">€80</b></del><ins><b class="amount">€60</b></ins>""",
        ),
    ],
)
def test_an_adapter_knows_where_its_shop_keeps_the_price(address, html):
    assert read(html, f"https://www.{address}").price.amount == 60


@pytest.mark.parametrize(
    ("name", "encoding", "label"),
    [
        ("Robe côtelée", "cp1252", ""),
        ("Robe côtelée – été", "cp1252", "iso-8859-1"),
        ("Robe côtelée", "cp1252", "utf-8"),
        ("Robe côtelée", "utf-8", "iso-8859-1"),
        ("Robe côtelée", "utf-16", "base64"),
        ("Льняная рубашка", "cp1251", "windows-1251"),
        ("Льняная рубашка", "cp1251", "utf-8"),
        ("Льняная рубашка", "cp1251", ""),
        ("リネンシャツ", "shift_jis", "Shift_JIS"),
    ],
)
def test_a_page_is_decoded_whatever_it_claims_to_be(name, encoding, label):
    page = f'<meta charset="{label}"><h1>{name}</h1><p>60 EUR</p>'.encode(encoding)

    assert read(page).name == name


def test_a_page_that_closes_nothing_is_flattened_and_still_read():
    page = "<div><b>" * 5000 + write_product_page()

    assert limit_nesting(page).count("<") < 600
    assert read(page).name == "Navy wool coat"


_KEYS = st.sampled_from(["@id", "@type", "name", "url", "price", "offers", "image", "hasVariant"])
_LEAVES = (
    st.none()
    | st.floats()
    | st.integers()
    | st.sampled_from(["", "\0", "\ud800", "//[", "9" * 400])
    | st.just("Product")
)
_VALUES = _LEAVES | st.lists(_LEAVES, max_size=2) | st.dictionaries(_KEYS, _LEAVES, max_size=3)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.dictionaries(_KEYS, _VALUES))
def test_markup_of_any_shape_gives_values_that_can_be_stored(fields):
    found = read(write_product_page(**fields))

    assert len(found.name.encode().decode()) <= 200
    assert "\0" not in found.name + found.image_url
    assert found.price is None or 0 < found.price.amount < 10**10
