"""Without pictures to go by, the device finds what the server finds, in the same order."""

import csv
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlencode

import pytest

from lab.evaluation import searches
from tests.offline.dressing.device import ask_device, pull
from wardrobe.models import Item
from wardrobe.queries.search import SORTS, Filters, find_cards
from wardrobe.services.items import update_item
from wardrobe.services.starters import load_demo
from wardrobe.services.wears import record_wear

pytestmark = pytest.mark.device


def test_the_device_searches_filters_and_sorts_as_the_server_does(closet, api):
    load_demo(closet=closet)
    items, today = list(Item.objects.order_by("pk")), closet.profile.today
    for number, item in enumerate(items[:12]):
        changes = {"price": 7 * number % 40, "size": "SML"[number % 3], "favorite": number < 3}
        update_item(item=item, changes=changes | {"place": "Loft" * (number % 2)})
        record_wear(closet=closet, items=items[number:14], on=today - timedelta(days=number))
    with (Path(searches.__file__).parent / "data/searches/tuning.csv").open() as file:
        texts = [row["search"] for row in csv.DictReader(file)]
    texts += [word for text in texts for word in text.split()]
    asked = [{"q": text} for text in dict.fromkeys([*texts, "constructor", "the", "my faves"])]
    asked += [{"sort": sort} for sort in SORTS]
    asked += [
        {"size": "m"},
        {"place": "loft", "q": "whte"},
        {"favorite": True},
        {"season": "winter"},
    ]

    case = {"records": pull(api), "today": today, "queries": list(map(urlencode, asked))}
    (theirs,) = ask_device(api.get("/api/v1/device/tables/").text, "search", [case])

    ours = [[card.name for card in find_cards(closet, Filters(**each))] for each in asked]
    assert dict(zip(case["queries"], theirs, strict=True)) == dict(
        zip(case["queries"], ours, strict=True)
    )
    assert sum(map(bool, ours)) > len(asked) / 3
