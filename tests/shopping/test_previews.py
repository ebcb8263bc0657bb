import pytest

from shopping.models import Wish
from shopping.queries import previews
from tests.shopping.things import favor, write_product_page


def preview(api, url, **fields):
    return api.post("/api/v1/product-previews/", {"url": url, **fields})


def test_a_link_is_fetched_and_read_and_nothing_is_stored(api, closet, shop):
    favor(closet, "Corner shop", url=shop.url)

    answer = preview(api, f"Look at this! {shop.url}/coat.")

    assert answer.json() == {
        "url": f"{shop.url}/coat",
        "name": "Navy wool coat",
        "brand": "Alder",
        "price": "89.90",
        "currency": "EUR",
        "image_url": f"{shop.url}/coat.jpg",
        "kind": "wool coat",
        "color": "navy",
        "store": "Corner shop",
        "detail": None,
    }
    assert not Wish.objects.exists()


def test_a_page_that_is_sent_along_is_not_fetched(api, shop):
    answer = preview(api, f"{shop.url}/coat", html=write_product_page(name="Scarf") + "\0")

    assert answer.json()["name"] == "Scarf"
    assert shop.received == []


def test_a_picture_is_found_relative_to_where_a_redirect_led(api, shop):
    shop.answer("/en/coat", write_product_page(image="front.jpg"))
    link = shop.answer("/short", status=302, headers={"Location": "/en/coat"})

    answer = preview(api, link).json()

    assert (answer["url"], answer["image_url"]) == (link, f"{shop.url}/en/front.jpg")


@pytest.mark.parametrize(
    ("behaviour", "status", "words"),
    [
        ({"status": 403}, 422, "bookmarklet"),
        ({"status": 404}, 422, "taken down"),
        ({"stalls": True}, 422, "too long"),
        ({"body": "<title>Just a moment...</title><h1>Checking</h1>"}, 200, "bookmarklet"),
        ({"body": "<title>About us</title><h1>About us</h1>"}, 200, "no product"),
        ({"body": bytes(range(256))}, 200, "no product"),
    ],
)
def test_a_shop_that_fails_gets_a_sentence_and_the_link_is_kept(
    api, shop, monkeypatch, behaviour, status, words
):
    if "stalls" in behaviour:
        monkeypatch.setattr(previews, "PAGE_SECONDS", 0.05)
    link = shop.answer("/boots", **behaviour)

    answer = preview(api, link)

    assert answer.status_code == status
    assert words in answer.json()["detail"]
    assert (answer.json()["url"], answer.json()["name"]) == (link, None)


def test_a_private_address_is_refused_unless_it_is_allowed(api, shop, settings):
    settings.FETCH_ALLOWED_HOSTS = []

    answer = preview(api, f"{shop.url}/coat")

    assert (answer.status_code, list(answer.json()), shop.received) == (400, ["url"], [])


@pytest.mark.parametrize("url", ["", "boots", "javascript:void(0)", "http://["])
def test_what_is_no_link_is_refused_by_name(api, url):
    answer = preview(api, url, html="<p>")

    assert (answer.status_code, list(answer.json())) == (400, ["url"])


def test_shopify_is_asked_for_the_variant_that_its_page_leaves_out(api, shop):
    page = '<script>Shopify.currency = {"active":"JPY"};</script><div id="app"></div>'
    variants = [{"id": 1, "price": 100000}, {"id": 2, "price": 120000}]
    shop.answer("/products/tee.js", {"title": "Tee", "vendor": "Alder", "variants": variants})

    answer = preview(api, shop.answer("/products/tee", page) + "?variant=2").json()

    assert [answer[key] for key in ("name", "price", "currency")] == ["Tee", "1200.00", "JPY"]


def test_woocommerce_is_asked_in_the_smallest_unit_of_its_currency(api, shop):
    prices = {"price": "1025", "currency_code": "JPY", "currency_minor_unit": 0}
    shop.answer("/wp-json/wc/store/v1/products", [{"name": "Cap &#038; bells", "prices": prices}])

    answer = preview(api, shop.answer("/product/cap/", '<body class="single-product">')).json()

    assert (answer["name"], answer["price"]) == ("Cap & bells", "1025.00")
    assert shop.received[-1].query == {"slug": "cap"}


def test_a_feed_that_is_switched_off_leaves_what_the_page_said(api, shop):
    link = shop.answer("/products/coat", "<script>Shopify.x = 1</script>" + write_product_page())

    assert preview(api, link).json()["price"] == "89.90"
