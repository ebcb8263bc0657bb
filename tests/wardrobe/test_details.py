"""Every detail of an item reaches every place, so a new one is tested here with no new line."""

import csv
import inspect
import io
import json
import re
from dataclasses import asdict
from html import unescape
from pathlib import Path

import pytest
from django import forms
from rest_framework import serializers

from offline.pages import SHELLS
from styling.engine.pieces import build_piece
from styling.today.queries.request import load_stock
from tests.clothes import add
from tests.offline.sync.devices import Device
from tests.people import connect
from tests.transfer.files import export, send_file, unpack
from wardrobe.details import DETAILS
from wardrobe.models import Item

# The columns that Wearly derives, links or keeps for itself, each by code of its own.
NO_DETAILS = {
    *("id", "closet", "uid", "created_at", "change", "name", "type", "kind", "colors"),
    *("formality", "season", "tags", "availability", "earlier_wears", "linked_id", "cover"),
    *("classification_status", "set_by_person", "last_edits", "is_demo", "binned_at"),
}
EXAMPLES = {
    "price": "49.90",
    "sold_for": "20.00",
    "currency": "CHF",
    "source_url": "https://shop.example/shirt",
    "fabric": "waterproof nylon",
    "comfort": "soft",
    "traits": "sparkly, not delicate",
    "sleeve": "three_quarter",
}


def invent(detail):
    if isinstance(detail.api, serializers.BooleanField):
        return True
    if isinstance(detail.form, forms.ChoiceField):
        return list(detail.form.choices)[-1][0]
    if isinstance(detail.api, serializers.IntegerField):
        return 3
    return "2024-03-25" if isinstance(detail.api, serializers.DateField) else f"my {detail.name}"


VALUES = {name: EXAMPLES.get(name) or invent(each) for name, each in DETAILS.items()}
IN_SHEETS = {name: value for name, value in VALUES.items() if DETAILS[name].in_sheets}


def read_details(closet, names=VALUES):
    (shown,) = connect(closet).get("/api/v1/items/").json()["results"]
    return {name: shown[name] for name in names}


def list_controls(html):
    return set(re.findall(r'<(?:input|select|textarea)[^>]* name="(\w+)"', html))


@pytest.fixture
def shirt(api):
    answer = api.post("/api/v1/items/", {"name": "Shirt", "type": "top", **VALUES})
    assert answer.status_code == 201, answer.json()
    return Item.objects.get()


def test_every_column_of_an_item_is_a_detail_or_known_to_be_none():
    columns = {field.name for field in Item._meta.concrete_fields}
    assert columns - NO_DETAILS == set(DETAILS), "Declare it in wardrobe/details.py."


def test_the_api_gives_back_every_detail(shirt, closet):
    assert read_details(closet) == VALUES


def test_the_item_page_shows_and_saves_every_detail(pages, closet):
    url = f"/closet/{add(closet, 'Blue shirt').uid}/edit/"
    assert set(VALUES) <= list_controls(pages.get(url).text)
    assert pages.post(url, VALUES).status_code == 302
    assert read_details(closet) == VALUES


@pytest.mark.parametrize("sent", [{}, {"shown": '{"size": "M", "brand": "Older"}'}])
def test_a_form_leaves_alone_what_it_did_not_show(shirt, pages, closet, sent):
    Item.objects.update(tags=["work", "favourite"], season=["winter"])
    assert pages.post(f"/closet/{shirt.uid}/edit/", sent | {"size": "L"}).status_code == 302
    assert read_details(closet) == VALUES | {"size": "L"}
    kept = Item.objects.values_list("name", "tags", "season").get()
    assert kept == ("Shirt", ["work", "favourite"], ["winter"])


def test_a_form_empties_what_it_showed_and_was_sent_empty(shirt, pages, closet):
    url = f"/closet/{shirt.uid}/edit/"
    shown = pages.get(url).context["form"]["shown"].value()
    pages.post(url, {"shown": shown, "brand": ""})
    assert read_details(closet, ["brand", "always_worn"]) == {"brand": None, "always_worn": False}


def test_a_sheet_has_a_column_for_every_detail_and_imports_again(shirt, closet, stranger):
    sheet = unpack(export(closet))["items.csv"]
    assert set(IN_SHEETS) <= set(next(csv.reader(io.StringIO(sheet.decode("utf-8-sig")))))
    send_file(connect(stranger), sheet)
    assert read_details(stranger, IN_SHEETS) == IN_SHEETS


def test_an_archive_restores_every_detail(shirt, closet, stranger):
    assert send_file(connect(stranger), export(closet), "wearly.zip")["problems"] == []
    assert read_details(stranger) == VALUES


def test_sync_takes_and_gives_every_detail(api, closet):
    item = add(closet, "Blue shirt")
    device = Device(api)
    assert device.edit(item, **VALUES) == "applied"
    device.pull()
    assert {name: device.records[str(item.uid)][name] for name in VALUES} == VALUES


def test_the_form_on_a_device_shows_and_reads_every_detail(db):
    html = next(shell for shell in SHELLS if shell.name == "edit_item").render()
    readers = json.loads(unescape(re.search(r'data-details="(.*?)"', html)[1]))
    assert set(readers) == set(VALUES) <= list_controls(html)
    assert {readers[name] for name in ("warmth", "wears_between_washes")} == {"number"}
    assert (readers["waterproof"], readers["always_worn"]) == ("flag", "tick")


@pytest.mark.parametrize("name", sorted(VALUES.keys() & inspect.signature(build_piece).parameters))
def test_a_detail_that_the_engine_takes_reaches_it_on_server_and_device(closet, name):
    add(closet, "Blue shirt")
    add(closet, "Blue shirt", **{name: VALUES[name]})
    plain, detailed = (asdict(piece) | {"id": ""} for piece in load_stock(closet).by_key.values())
    assert plain != detailed, "Pass it on in `load_stock`."
    stock = "static/offline/dressing/stock.js"
    assert f"item.{name}" in (Path(__file__).parents[2] / stock).read_text(), (
        f"Pass it on in {stock}."
    )
