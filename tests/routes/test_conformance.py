"""Schemathesis against the OpenAPI schema, signed in to a furnished closet."""

import json
from dataclasses import replace

import pytest
from django.core import signals
from django.db import close_old_connections

from accounts.services.secrets import create_token
from tests.days import FRIDAY, MONDAY, THURSDAY, TUESDAY
from tests.feeds import write_event, write_feed
from tests.forecasts import LEEDS, write_forecast
from tests.routes.furnishing import ID, find_scouted_id
from tests.routes.fuzzing import list_cases, make_case, send
from tests.routes.walking import API, is_in_schema
from tests.shopping.things import write_product_page
from tests.transfer.files import CLEAN_SHEET, send_file
from transfer.models import Import
from wearly_lib import outbound
from wearly_lib.outbound import Failure, FetchError
from wearly_site.rate_limits import Rate

pytestmark = pytest.mark.slow

_FETCHED = {
    "/v1/search": json.dumps({"results": [LEEDS]}).encode(),
    "/v1/forecast": json.dumps(write_forecast(MONDAY)).encode(),
    "/shirt": write_product_page().encode(),
    "/diary.ics": write_feed(write_event("Lunch", f"DTSTART:{MONDAY:%Y%m%d}T120000Z")),
}


def _pretend_to_fetch(*, target, **_):
    if target.path not in _FETCHED:
        raise FetchError(Failure.UNREACHABLE)
    return outbound.Download(url=str(target), content_type="", body=_FETCHED[target.path])


@pytest.fixture
def samples(calls, closet, api, settings, monkeypatch):
    """For each operation, a case that succeeds."""
    settings.RATE_LIMITS = dict.fromkeys(settings.RATE_LIMITS)
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "localhost"]
    monkeypatch.setattr(outbound, "_follow", _pretend_to_fetch)
    Import.objects.all().delete()
    send_file(api, CLEAN_SHEET, preview=True)
    Import.objects.update(uid=ID)
    api.patch(f"/{API}profile/", {"place": {"name": "Leeds", "latitude": 53.8, "longitude": -1.5}})
    api.post(f"/{API}plan/", {"start": TUESDAY})
    # With nothing but a shirt, today's outfit has something to mend.
    api.post(f"/{API}today/start-over/")
    api.post(f"/{API}today/choose/", {"item_ids": [ID]})
    bodies = {
        "account/deletion/": {"confirmation": closet.owner.email},
        "calendars/": {"url": "http://127.0.0.1:1/diary.ics"},
        "photos/<uuid:id>/same-garment/": {"is_same": False},
        "plan/another/": {"date": str(THURSDAY)},
        "plan/mend/": {"date": str(MONDAY)},
        "today/swap/": {"item_id": str(ID)},
        "plan/exchange/": {"date": str(FRIDAY), "with_date": str(THURSDAY)},
        "scoutings/<uuid:id>/wish/": {"find_id": find_scouted_id(closet)},
    }
    # A pin leads to a side path, where nothing is settled and so nothing needs mending.
    calls = [replace(e, query={}) if e.route.endswith("today/mend/") else e for e in calls]
    # As Django's test client does, or a request would close the test's transaction.
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield [
        make_case(call, body=bodies.get(call.route.removeprefix(API), call.body))
        for call in calls
        if is_in_schema(call.route)
    ]
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def authorize(closet, **options):
    return {"Authorization": f"Bearer {create_token(user=closet.owner, name='Test', **options)}"}


def test_no_request_gets_a_500_or_an_answer_that_the_schema_lacks(samples, closet):
    headers, faults, unreached = authorize(closet), {}, []
    for sample in samples:
        statuses = []
        for case in list_cases(sample):
            status, found = send(case, headers=headers)
            statuses.append(status)
            faults = found | faults
        if min(statuses) >= 300:
            unreached.append(sample.operation.label)
    assert not faults, "\n\n".join(faults.values())
    assert not unreached, "No request succeeded, so the usual answer went unchecked."


def test_each_refusal_is_answered_as_the_schema_says(samples, closet, settings, monkeypatch):
    full, read_only = authorize(closet), authorize(closet, read_only=True)
    writes = [case for case in samples if case.method != "GET"]
    with_bodies = [case for case in writes if case.media_type == "application/json"]

    def expect(status, cases, headers):
        assert cases
        for case in cases:
            assert send(case, headers=headers) == (status, {}), case.operation.label

    expect(401, samples, {})
    expect(403, writes, read_only)
    in_json = [case for case in samples if not case.path.endswith(("/export/", "/photo/"))]
    expect(406, in_json, full | {"Accept": "a/b"})
    expect(415, with_bodies, full | {"Content-Type": "a/b"})
    with monkeypatch.context() as patch:
        patch.setattr("wearly_site.wsgi.application._max_bytes", 1)
        expect(413, with_bodies, full)
    monkeypatch.delitem(_FETCHED, "/v1/search")
    expect(503, [case for case in samples if "places" in case.path], full)
    settings.RATE_LIMITS |= {"api": Rate(most=0, seconds=3600)}
    expect(429, samples, full)


def test_an_answer_that_strays_from_the_schema_is_noticed(samples, closet, monkeypatch):
    (case,) = (each for each in samples if each.operation.label == f"GET /{API}sync/outlook/")
    usual = {"forecast_at": None, "days": []}
    for outlook, is_faulty in [
        (usual, False),
        (usual | {"days": None}, True),
        (usual | {"extra": 1}, True),
        (None, True),
    ]:
        monkeypatch.setattr("offline.api.load_outlook", lambda _, o=outlook: o)
        assert bool(send(case, headers=authorize(closet))[1]) == is_faulty, outlook
