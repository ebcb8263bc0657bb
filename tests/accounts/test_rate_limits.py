import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.core.cache import caches
from django.test import Client

from tests.accounts.signing_in import enter, is_inside
from tests.people import connect
from tests.servers import serve
from tests.wardrobe.photos.conftest import nudges, store
from tests.wardrobe.photos.pictures import as_file, draw_photo
from wearly_lib.limits import rates
from wearly_lib.limits.counts import Counts
from wearly_lib.limits.rates import Activity, RateLimitError, count_activity
from wearly_lib.outbound import fetch
from wearly_site.rate_limits import Rate, configure_caches, configure_sign_in_limits

__all__ = ["nudges", "store"]


@pytest.fixture
def allow(settings):
    def allow(**most):
        settings.RATE_LIMITS = settings.RATE_LIMITS | {
            name: count and Rate(count, 600) for name, count in most.items()
        }

    return allow


def is_paused(answer):
    return answer.status_code == 429 and 1 <= int(answer["Retry-After"]) <= 600


def is_allowed(_=None):
    try:
        count_activity(Activity.API, by=1)
    except RateLimitError:
        return False
    return True


def test_wrong_passwords_pause_one_account_under_every_name_of_the_site(user, stranger, client):
    for port in range(10):
        assert (
            enter(client, password="no", headers={"Host": f"localhost:{port}"}).status_code == 200
        )
    answer = enter(client, "OWNER@example.com", REMOTE_ADDR="127.0.0.2")

    assert is_paused(answer)
    assert "Try again in 5 minutes" in answer.text
    assert not is_inside(client)
    assert enter(client, stranger.owner.email).status_code == 200


def test_signing_in_rightly_is_not_counted(user):
    assert {enter(Client()).status_code for _ in range(12)} == {302}


def test_behind_a_proxy_each_visitor_s_address_has_its_own_count(closet, client, settings):
    settings.ACCOUNT_RATE_LIMITS = configure_sign_in_limits(Rate(1, 300))
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1

    def guess(number, address):
        return enter(client, f"{number}@example.com", headers={"X-Forwarded-For": address})

    assert {guess(n, f"127.0.1.{n}, 127.0.0.2").status_code for n in range(10)} == {200}
    assert is_paused(guess(10, "127.0.0.2"))
    assert [guess(11, "127.0.0.3").status_code, guess(12, "unknown").status_code] == [200, 200]


def test_signing_up_has_a_limit(closet, client, settings):
    settings.ACCOUNT_RATE_LIMITS = configure_sign_in_limits(Rate(1, 300))
    assert [is_paused(client.post("/accounts/signup/")) for _ in range(11)][-2:] == [False, True]


def test_the_api_pauses_an_account_until_the_time_it_names(
    closet, stranger, api, pages, allow, monkeypatch
):
    allow(api=2)
    assert {api.get("/api/v1/items/").status_code for _ in range(2)} == {200}
    answer = connect(closet).get("/api/v1/wears/")

    assert is_paused(answer)
    assert "too many requests" in answer.json()["detail"]
    assert connect(stranger).get("/api/v1/items/").status_code == 200
    assert is_inside(pages)

    later = SimpleNamespace(time=lambda: time.time() + int(answer["Retry-After"]))
    monkeypatch.setattr(rates, "time", later)
    monkeypatch.setattr("diskcache.core.time", later)
    assert api.get("/api/v1/items/").status_code == 200


def test_files_are_counted_together_on_pages_and_in_the_api(api, pages, allow):
    allow(uploads=3)
    files = [as_file(draw_photo(mark=mark)) for mark in range(5)]
    assert pages.post("/closet/add/", {"photos": files[:2]}).status_code == 302
    assert api.post("/api/v1/items/", {"photo": files[2]}, format="multipart").status_code == 201

    assert is_paused(api.post("/api/v1/items/", {"photo": files[3]}, format="multipart"))
    assert is_paused(pages.post("/closet/add/", {"photos": files[4]}))
    assert api.post("/api/v1/items/", {"name": "Tee", "type": "top"}).status_code == 201
    assert is_inside(pages)


def test_links_are_not_fetched_past_the_limit_except_by_the_site_itself(
    api, pages, allow, settings
):
    allow(links=1)
    with serve() as shop:
        settings.FETCH_ALLOWED_HOSTS = [shop.host]
        link = {"url": shop.answer("/coat", "<title>Coat</title>")}
        assert pages.post("/link/", link).status_code == 200

        assert is_paused(api.post("/api/v1/calendars/", link))
        toast = pages.post("/link/", link, headers={"HX-Request": "true"})
        assert is_paused(toast)
        assert toast.text.startswith("Wearly has fetched too many links")
        assert len(shop.received) == 1
        assert fetch(link["url"], max_bytes=100, seconds=60).body


def test_a_limit_can_be_off(allow):
    allow(api=None)
    assert is_allowed()


def test_counts_that_race_are_exact(allow):
    allow(api=50)
    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(is_allowed, range(120))) == 50


@pytest.mark.parametrize("folder", [".", "missing/file"])
def test_limits_hold_while_valkey_is_away_and_without_the_file_too(
    allow, settings, tmp_path, monkeypatch, folder, caplog
):
    (tmp_path / "missing").touch()
    monkeypatch.setattr(Counts, "_resting_until", {})
    settings.CACHES = configure_caches(
        data_dir=tmp_path / folder, broker_url="redis://127.0.0.1:1/0", database="wearly"
    )
    allow(api=2)
    assert [is_allowed() for _ in range(3)] == [True, True, False]
    assert "cannot use the valkey cache" in caplog.text
    assert (caches["memory"].get("rate:api:1") is None) == (folder == ".")
