"""Wishes, stores, pictures and shop pages for tests."""

import json
from io import BytesIO

from PIL import Image

from shopping.services.stores import add_store
from shopping.services.wishes import add_wish


def wish_for(closet, name, *, picture=None, **fields):
    return add_wish(closet=closet, changes={"name": name, **fields}, picture=picture)[0]


def favor(closet, name, **fields):
    return add_store(closet=closet, changes={"name": name, **fields})[0]


def draw_picture(color="navy"):
    file = BytesIO()
    Image.new("RGB", (60, 80), color).save(file, "JPEG")
    return file.getvalue()


def write_json_ld(data):
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


def write_product_page(**fields):
    offer = {"@type": "Offer", "price": "89.90", "priceCurrency": "EUR"}
    product = {"@type": "Product", "name": "Navy wool coat", "brand": "Alder", "offers": offer}
    return write_json_ld(product | fields)
