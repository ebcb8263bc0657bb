"""What other programs send: models' replies, forecasts, requests and devices' changes."""

import json
import uuid
from random import Random

from lab.evaluation.closets import VOCABULARY
from offline.services.pushing import Sender, push_change
from styling import engine
from styling.agenda.open_meteo import read_forecast, read_places
from styling.assistant.client import CallError, read_reply
from styling.assistant.services.proposals import read_pick
from styling.engine.edge.fields import InvalidRequestError
from styling.engine.edge.requests import read_request
from tests.clothes import add
from tests.days import MONDAY, move_to
from tests.forecasts import LEEDS, write_forecast
from tests.parsers.damage import read_each, spoil_json, spoil_texts
from tests.routes.furnishing import ID
from tests.routes.inventing import invent, load_schema
from wardrobe.models import Item
from wearly_lib.outbound import FetchError

PICK = {"occasion": "work", "top": "A1", "shoes": "A2", "note": 'Neat {and} "warm", too.'}
REQUEST = {
    "user": {"name": "Ada", "skin_tone": "warm olive"},
    "wardrobe": [
        {"id": "1", "name": "Navy dress", "type": "dress", "tags": ["work"], "warmth": 2},
        {"id": "2", "name": "Loafers", "type": "shoes", "color": "tan", "season": ["all"]},
    ],
    "date": str(MONDAY),
    "calendar_event": {"title": "Review", "date": str(MONDAY), "time": "09:00"},
    "weather": {"temp_c": 9, "precip_chance_pct": 60, "wind_mph": 5},
    "fit_profile": {"modesty_preference": "high", "comfort_needs": ["soft"]},
    "wear_history": {"1": {"worn_count": 2, "last_worn_date": "2026-05-01"}},
    "rejection_reasons": [{"item_id": "3", "reason": "too formal"}],
    "pinned_ids": ["2"],
}


def wrap(content):
    return {"choices": [{"finish_reason": "stop", "message": {"content": content}}]}


def read_answer(answer):
    return read_reply(status=200, body=json.dumps(answer).encode())


def test_a_model_s_object_is_found_in_whatever_wraps_it():
    chance = Random(0)
    for _ in range(100):
        before = chance.choice(["", "Here it is:\n", "```json\n", "<think>hm</think>"])
        written = json.dumps(PICK, indent=chance.choice([None, 2]))
        after = chance.choice(["", "\n```", " Enjoy!"])
        assert read_answer(wrap(before + written + after)) == PICK


def test_a_spoilt_reply_is_refused_or_names_only_pieces_that_were_offered():
    answers = [
        *spoil_json(wrap(json.dumps(PICK)), count=200),
        *(wrap(json.dumps(each)) for each in spoil_json(PICK, count=200)),
        *map(wrap, spoil_texts([json.dumps(PICK)], count=400)),
    ]

    def read(answer):
        return read_pick(read_answer(answer), ids={"A1": "shirt", "A2": "boots"})

    for answer, pick in read_each(read, answers, refusal=CallError):
        assert pick is None or set(pick.item_ids) <= {"shirt", "boots", ""}, answer


def test_a_spoilt_forecast_or_place_is_refused_or_plausible():
    forecast = write_forecast(MONDAY, days=1, zone="Europe/London")
    forecast["hourly"] = {name: values[8:10] for name, values in forecast["hourly"].items()}
    forecast["hourly_units"] = {"temperature_2m": "°C", "wind_speed_10m": "km/h"}
    answers = spoil_json(forecast, count=500)
    for answer, read in read_each(read_forecast, answers, refusal=FetchError):
        assert all(abs(hour.temp_f) < 10_000 for hour in read.hours.values()), answer
    answers = spoil_json({"results": [LEEDS]}, count=300)
    for answer, places in read_each(read_places, answers, refusal=FetchError):
        assert all(abs(each.latitude) <= 90 and each.name for each in places), answer


def test_a_spoilt_request_is_refused_or_dressed_from_its_own_wardrobe():
    def dress(data):
        request = read_request(data, vocabulary=VOCABULARY, today=MONDAY).request
        return {each.id for each in request.closet}, engine.suggest(request)

    assert dress(REQUEST)[1].item_ids
    requests = spoil_json(REQUEST, count=800)
    for data, (owned, result) in read_each(dress, requests, refusal=InvalidRequestError):
        assert set(result.item_ids) <= owned, data


def test_a_spoilt_change_gets_a_receipt_and_changes_nothing_if_refused(closet, monkeypatch):
    move_to(monkeypatch, MONDAY)
    Item.objects.filter(pk=add(closet, "White shirt").pk).update(uid=ID)
    actions = load_schema()["components"]["schemas"]["SyncChangeRequest"]["discriminator"]
    more = {"made_at": f"{MONDAY}T09:00:00Z", "seen": 1}

    def push(change):
        closet.refresh_from_db()
        before = list(Item.objects.values())
        receipt = push_change(closet=closet, id=uuid.uuid4(), change=change, sender=Sender())
        return receipt, list(Item.objects.values()) == before

    outcomes = set()
    for action, shape in actions["mapping"].items():
        change = invent({"$ref": shape}) | more | {"action": action}
        for sent, (receipt, is_unchanged) in read_each(push, spoil_json(change, count=25)):
            assert receipt.outcome != "refused" or (receipt.errors and is_unchanged), sent
            outcomes.add(receipt.outcome)
    assert outcomes >= {"applied", "refused"}
