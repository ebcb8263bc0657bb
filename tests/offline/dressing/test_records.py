"""From what sync really sends, the device shows the Today that the server shows."""

from datetime import timedelta
from random import Random

import pytest
from django.http import QueryDict
from django.utils import timezone

from accounts.models import Closet
from styling.agenda.models import StoredForecast
from styling.engine.request import WeatherPick, WeatherSource
from styling.today.queries.dressing import dress, find_swapped_outfit, read_ask
from styling.today.services import choices
from tests.clothes import add
from tests.days import MONDAY, move_to
from tests.feeds import add_feed, write_event
from tests.forecasts import write_forecast
from tests.offline.dressing.cases import REASONS, draw_kind, draw_name, maybe, some
from tests.offline.dressing.device import ask_device, pull, write_result
from wardrobe.models import Item
from wardrobe.vocabulary import terms

pytestmark = pytest.mark.device

DAYS_LIVED = 9
SENTENCES = [
    *("sentence=a+funeral", "sentence=Dinner,+no+heels", "sentence=broomsticks,+something+warm"),
    *("sentence=xyzzy&occasion=hike", "sentence=no+jeans&occasion=work", "occasion=Quidditch"),
]
PROFILES = [
    {"tracks_laundry": True, "wash_day": 5},
    {
        "skin_tone": "warm olive",
        "modesty_preference": "moderate",
        "dress_code": "casual",
        "units": "metric",
        "customs": [
            {"name": "funeral", "wishes": "white, no black"},
            {"name": "Quidditch", "like": "hike", "phrases": ["broomsticks"], "wishes": "no jeans"},
        ],
    },
    {
        "palette": {"best": ["navy", "red"]},
        "highlight_features": ["waist"],
        "runs": "cold",
        "place": {"name": "Leeds", "latitude": 53.8, "longitude": -1.5},
    },
]


def send(api, method, path, body):
    answer = getattr(api, method)(f"/api/v1/{path}", body)
    assert answer.status_code < 300, answer.content
    return answer.json()


def fill_closet(closet, chance):
    for _ in range(70):
        kind = draw_kind(chance)
        stated = {
            "kind": maybe(chance, 0.5, [kind.name]),
            "formality": maybe(chance, 0.1, terms.Formality),
            "tags": [*some(chance, 0.2, terms.Occasion, 4)],
            "season": [*some(chance, 0.1, terms.Season)],
            "availability": maybe(chance, 0.1, terms.Availability),
            "pattern": maybe(chance, 0.15, ("Stripes", "plain", "herringbone")),
            "fit": maybe(chance, 0.15, ("Slim", "relaxed", "boxy")),
            "comfort": maybe(chance, 0.1, ["soft"]),
            "warmth": maybe(chance, 0.1, range(1, 6)),
            "traits": maybe(chance, 0.15, ("sparkly", "not delicate, sheer")),
        }
        fields = {name: value for name, value in stated.items() if value}
        add(closet, draw_name(chance, kind), type=kind.type, **fields)
    add(closet, "Wrap", kind="kanga", type="bottom", slot="lower")


def ask(closet, query):
    closet = Closet.objects.get(pk=closet.pk)
    return dress(closet, ask=read_ask(QueryDict(query), closet=closet))


def decide(closet, query, chance, *, wears):
    """Turn a piece down, perhaps swap another, and perhaps wear the rest."""
    for step in ("reject", maybe(chance, 0.5, ["swap"]), "wear" if wears else None):
        dressed = ask(closet, query)
        if not (ids := dressed.result.item_ids):
            return
        about = {"closet": closet, "dressed": dressed}
        if step == "reject":
            reason, is_permanent = chance.choice(("", *REASONS)), chance.random() < 0.1
            choices.reject_piece(
                **about, item_id=chance.choice(ids), reason=reason, is_permanent=is_permanent
            )
        elif step == "swap" and find_swapped_outfit(dressed, item_id=ids[0]):
            choices.swap_piece(**about, item_id=ids[0])
        elif step == "wear":
            choices.wear_outfit(**about, item_ids=ids)


@pytest.mark.parametrize("seed", range(len(PROFILES)))
def test_a_lived_in_closet_is_dressed_alike(api, closet, monkeypatch, seed):
    chance = Random(seed)
    move_to(monkeypatch, MONDAY)
    send(api, "patch", "profile/", PROFILES[seed])
    send(api, "post", "wishes/", {"name": "Black dress shoes"})
    closet.refresh_from_db()
    fill_closet(closet, chance)
    send(api, "post", "outfits/", {"item_ids": ask(closet, "occasion=casual").result.item_ids})
    for days in range(DAYS_LIVED):
        move_to(monkeypatch, today := MONDAY + timedelta(days))
        decide(closet, "", chance, wears=True)
    tomorrow, pinned = today + timedelta(1), f"pin={ask(closet, 'occasion=gym').result.item_ids[0]}"
    for title, time in (("Board meeting", "09:00"), ("Gala", "19:30")):
        send(api, "post", "events/", {"title": title, "date": tomorrow, "time": time})
    send(api, "post", "events/", {"title": "Dinner", "date": today + timedelta(3), "time": "19:00"})
    away = {"start": today + timedelta(5), "end": today + timedelta(6)}
    send(
        api,
        "post",
        "trips/",
        {"place": {"name": "Rome", "latitude": 41.9, "longitude": 12.5}, **away},
    )
    send(api, "post", "plan/another/", {"date": today + timedelta(4)})
    party = write_event(
        "Party", f"DTSTART:{today + timedelta(2):%Y%m%d}T150000Z", "DESCRIPTION:Wear red."
    )
    add_feed(closet, party)
    forecast = write_forecast(today, apparent_temperature=lambda hour: hour - 4.5, weather_code=61)
    StoredForecast.objects.update(answer=forecast, fetched_at=timezone.now(), failure="")
    choices.pick_weather(closet=closet, on=today + timedelta(2), pick=WeatherPick.HOT)
    for query in ("occasion=dinner", "occasion=casual", pinned, *SENTENCES[:3]):
        decide(closet, query, chance, wears=False)
    for query in ("", "occasion=dinner", f"date={today + timedelta(4)}"):
        api.delete(f"/api/v1/items/{ask(closet, query).result.item_ids[0]}/")
    gala = ask(closet, f"date={tomorrow}").day.outfits[1].event_id
    queries = [
        *("", pinned, "sentence=a+picnic", "sentence=xyzzy", f"date={tomorrow}&event={gala}"),
        *(f"occasion={occasion}" for occasion in terms.Occasion),
        *SENTENCES,
        *(f"date={today + timedelta(days)}" for days in (-3, 1, 2, 3, 4, 5, 8, 40, 250)),
        f"date={today + timedelta(5)}&occasion=dinner",
    ]

    records, tables = pull(api), api.get("/api/v1/device/tables/").content.decode()
    cases = [{"records": records, "query": query, "today": today} for query in queries]

    sources = set()
    for query, answer in zip(queries, ask_device(tables, "today", cases), strict=True):
        dressed = ask(closet, query)
        sources.add(None if dressed.day.trip else dressed.result.weather.source)
        assert answer["result"] == write_result(dressed.result), query
        assert (answer["key"], answer["state"]) == (dressed.key, dressed.outfit.state), query
        assert answer["review"] == {
            "notes": [line.text for line in dressed.review.notes],
            "mended": [*dressed.review.mended],
            "losses": [line.text for line in dressed.review.losses],
        }, query
        assert (answer["carrying"] is None) == (not dressed.carrying), query
        assert answer["wear"] == (dressed.outfit.wear and str(dressed.outfit.wear.uid)), query
        assert answer["swapped"] == [
            [*find_swapped_outfit(dressed, item_id=id)] for id in dressed.result.item_ids
        ]
    assert (WeatherSource.FORECAST in sources) == ("place" in PROFILES[seed])


def test_records_from_before_there_were_traits_and_customs_are_dressed_alike(api, closet):
    fill_closet(closet, Random(0))
    Item.objects.update(traits="")
    records, today = pull(api), ask(closet, "").ask.on
    del records["profile"]["customs"]
    for item in records["items"]:
        del item["traits"]

    tables = api.get("/api/v1/device/tables/").content.decode()
    case = {"records": records, "query": SENTENCES[0], "today": today}
    (answer,) = ask_device(tables, "today", [case])

    assert answer["result"]["outfit"]
    assert answer["result"] == write_result(ask(closet, SENTENCES[0]).result)
