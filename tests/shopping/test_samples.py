import json
from decimal import Decimal

from shopping.reading.money import Price
from shopping.reading.reader import read_product


def test_every_saved_page_gives_what_is_expected_of_it(shared):
    folder = shared / "samples" / "shops"
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    del expected["_about"]

    for name, truth in expected.items():
        found = read_product((folder / name).read_bytes(), url=truth["url"])

        assert found.name == truth["name"]
        assert found.price == Price(Decimal(truth["price"]), truth["currency"]), name
        # Null stands for "absent or not established".
        assert truth["brand"] in (found.brand, None), name
        assert truth["og_image"] in (found.image_url, None), name
